"""Compiling kernels, once per machine and version of their code."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba

from modulab.imports import dependencies, digest
from modulab.simd.vector import VECTOR_BYTES

# Pieces of a kernel: those on its hot path, and those that are better compiled once.
inline = numba.njit(
    forceinline=True, error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True
)
subroutine = numba.njit(error_model="numpy", no_cpython_wrapper=True, no_cfunc_wrapper=True)


def kernel(function: Callable[..., Any]) -> Any:
    """`njit`, cached under a digest of the function's module and all that it imports.

    Numba's own cache notices edits only in the function's file.
    """
    version = digest(repr((dependencies([function.__module__]), VECTOR_BYTES)).encode())
    configured = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    root = configured or Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache", "modulab")
    numba.config.CACHE_DIR = str(Path(root, version))  # type: ignore[attr-defined]
    try:
        return numba.njit(cache=True, nogil=True, error_model="numpy")(function)
    finally:
        numba.config.CACHE_DIR = configured  # type: ignore[attr-defined]
