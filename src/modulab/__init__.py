"""Reproductions of two papers on modularity in neural networks."""

from typing import Any

__all__ = ["WekaMLPClassifier"]


def __getattr__(name: str) -> Any:
    # Lazy, so that importing any submodule does not load numba and scikit-learn.
    if name == "WekaMLPClassifier":
        from modulab.weka.classifier import WekaMLPClassifier

        return WekaMLPClassifier
    raise AttributeError(f"module 'modulab' has no attribute {name!r}")
