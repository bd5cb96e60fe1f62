"""Reproductions of two papers on modularity in neural networks, and a lab for the next one."""

import importlib

TYPE_CHECKING = False  # as in `typing`, without the wait for it
if TYPE_CHECKING:
    from modulab.api.functions import evolve, landscape, load, make_mazes, run_mazes, train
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

_CLASSES = {"InputError": "modulab.errors", "WekaMLPClassifier": "modulab.weka.classifier"}


def __getattr__(name: str) -> object:
    # Lazy, so that `import modulab` loads no library.
    if name not in __all__:
        raise AttributeError(f"module 'modulab' has no attribute {name!r}")
    module = _CLASSES.get(name, "modulab.api.functions")
    return getattr(importlib.import_module(module), name)


def __dir__() -> list[str]:
    return __all__
