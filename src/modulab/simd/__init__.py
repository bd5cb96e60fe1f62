"""Explicit vector arithmetic for numba kernels, in portable LLVM."""
