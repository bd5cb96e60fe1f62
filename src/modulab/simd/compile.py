"""Compiling kernels, once per machine and version of their code."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from filelock import FileLock

from modulab.imports import dependencies, digest
from modulab.simd.vector import VECTOR_BYTES

_numba: Any = numba  # its hints leave out these options and its configuration
_INTERNAL = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}

# Pieces of a kernel: those on its hot path, and those that are better compiled once.
inline = _numba.njit(forceinline=True, **_INTERNAL)
subroutine = _numba.njit(**_INTERNAL)


def kernel(function: Callable[..., Any]) -> Any:
    """`njit`, cached under a digest of the function's module and all that it imports.

    Numba's own cache notices edits only in the function's file. A closure is compiled for the
    values that it holds.
    """
    version = digest(repr((dependencies([function.__module__]), VECTOR_BYTES)).encode())
    held = [np.asarray(cell.cell_contents).tolist() for cell in function.__closure__ or ()]
    # The name tells apart the symbols in one process, and the files if numba picks its own folder.
    name = digest(repr((version, function.__qualname__, held)).encode())
    function.__qualname__ += name
    configured = _numba.config.CACHE_DIR
    root = configured or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "modulab")
    _numba.config.CACHE_DIR = str(Path(root, version))
    try:
        compiled = _numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    finally:
        _numba.config.CACHE_DIR = configured

    # Jobs that start together take turns: the first compiles, and the rest load its work.
    lock, unguarded = FileLock(Path(compiled.stats.cache_path, f"{name}.lock")), compiled.compile

    def in_turn(signature: Any) -> Any:
        with lock:
            return unguarded(signature)

    compiled.compile = in_turn
    return compiled
