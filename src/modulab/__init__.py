"""Reproductions of two papers on modularity in neural networks, and a lab for the next one."""

import importlib

TYPE_CHECKING = False  # as in `typing`, without the wait for it
if TYPE_CHECKING:
    from modulab.api.mazes import make_mazes, run_mazes
    from modulab.api.saved import load
    from modulab.api.whatwhere import evolve, landscape, train
    from modulab.errors import InputError
    from modulab.weka.classifier import WekaMLPClassifier

__all__ = [
    "InputError",
    "WekaMLPClassifier",
    "evolve",
    "landscape",
    "load",
    "make_mazes",
    "run_mazes",
    "train",
]

_HOMES = {
    "InputError": "errors",
    "WekaMLPClassifier": "weka.classifier",
    "load": "api.saved",
    **dict.fromkeys(["make_mazes", "run_mazes"], "api.mazes"),
    **dict.fromkeys(["train", "evolve", "landscape"], "api.whatwhere"),
}


def __getattr__(name: str) -> object:
    # Lazy, so that `import modulab` loads no library.
    if name not in _HOMES:
        raise AttributeError(f"module 'modulab' has no attribute {name!r}")
    return getattr(importlib.import_module(f"modulab.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
