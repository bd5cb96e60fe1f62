"""Loading the user's own code by import path."""

import importlib
import os
import sys
from typing import Any

from modulab.errors import InputError, blaming


def search_path() -> list[str]:
    """Where the user's modules are looked for: Python's path, then the working folder."""
    return sys.path if os.getcwd() in sys.path else [*sys.path, os.getcwd()]


def load(import_path: str) -> Any:
    """The module, or the object that `package.module:Name` names."""
    module, _, name = import_path.partition(":")
    sys.path[:] = search_path()
    with blaming(f"loading {import_path}"):
        try:
            found = importlib.import_module(module)
            return getattr(found, name) if name else found
        except (ImportError, AttributeError, SyntaxError) as error:
            raise InputError(f"cannot load {import_path}: {error}") from error
