"""Decorators that say how kernels and their pieces are compiled."""

from collections.abc import Callable
from typing import Any

import numba

from modulab.simd.cache import cached

_numba: Any = numba  # its hints leave out these options
# No check for division by zero, and no way in from Python, which would only slow compilation.
_INTERNAL = {"error_model": "numpy", "no_cpython_wrapper": True, "no_cfunc_wrapper": True}

# Pieces of a kernel: those on its hot path, and those that are better compiled once.
inline = _numba.njit(forceinline=True, **_INTERNAL)
subroutine = _numba.njit(**_INTERNAL)


def kernel(function: Callable[..., Any]) -> Any:
    """Compile a function that Python calls. A closure is compiled for the values that it holds."""
    return cached(function, _numba.njit(nogil=True, error_model="numpy"))


def cached_inline(function: Callable[..., Any]) -> Any:
    """Like `inline`, but kept on disk, so that further kernels made of it compile quickly."""
    return cached(function, inline)
