"""Keeping compiled kernels, once per machine and version of their code.

This is a convenience: where the cache is damaged, or cannot be locked or written, the kernel is
compiled all the same. It wraps private parts of numba's dispatcher, so numba's version is bounded.
"""

import shutil
from collections.abc import Callable
from contextlib import ExitStack, suppress
from typing import Any

import numba
import numpy as np
from filelock import FileLock

from modulab.errors import InputError
from modulab.jobs.caches import cache_folder
from modulab.jobs.digests import code_digest, digest_of

_config: Any = numba.config  # its hints leave out the settings
if _config.DISABLE_JIT:
    raise InputError(
        "NUMBA_DISABLE_JIT is set, but modulab's kernels exist only compiled: unset it"
    )

LONGEST_WAIT = 120  # seconds, for another job's compilation


def cached(function: Callable[..., Any], jit: Callable[..., Any]) -> Any:
    """Return `jit(function)`, kept on disk under a digest of all the code that it imports.

    Numba's own cache notices edits only in the function's file.
    """
    name = _digest(function)
    # The name tells apart the symbols in one process, and the files if numba picks its own folder.
    function.__qualname__ += name
    dispatcher = jit(function)
    folder = str(cache_folder(name))
    if _enable_caching(dispatcher, folder):
        _survive_faults(dispatcher._cache, folder)
        _compile_in_turn(dispatcher, f"{folder}.lock")
    return dispatcher


def _digest(function: Callable[..., Any]) -> str:
    """Of the function's module and imports, its name, and the values that a closure holds."""
    cells = function.__closure__ or ()
    constants = [np.asarray(cell.cell_contents).tolist() for cell in cells]
    return digest_of(code_digest(function.__module__), function.__qualname__, constants)


def _enable_caching(dispatcher: Any, folder: str) -> bool:
    """Have numba cache this function in the folder. Return whether it found a place to write."""
    configured = _config.CACHE_DIR
    _config.CACHE_DIR = folder
    try:
        dispatcher.enable_caching()
    except RuntimeError:
        return False
    finally:
        _config.CACHE_DIR = configured
    return True


def _survive_faults(cache: Any, folder: str) -> None:
    """Make numba's cache discard what it cannot load, and skip what it cannot save."""
    load = cache.load_overload
    save = cache.save_overload

    def load_if_whole(*arguments: Any) -> Any:
        try:
            return load(*arguments)
        except Exception:  # a damaged pickle can raise anything
            shutil.rmtree(folder, ignore_errors=True)
            return None

    def save_if_possible(*arguments: Any) -> None:
        with suppress(Exception):
            save(*arguments)

    cache.load_overload = load_if_whole
    cache.save_overload = save_if_possible


def _compile_in_turn(dispatcher: Any, lock_file: str) -> None:
    """Of jobs that start together, let the first compile and the rest load its work."""
    load_or_compile = dispatcher.compile

    def in_turn(signature: Any) -> Any:
        with ExitStack() as turn:
            with suppress(OSError, NotImplementedError):  # no locks here, or too long a wait
                lock = FileLock(lock_file, timeout=LONGEST_WAIT, fallback_to_soft=False)
                turn.enter_context(lock)
            return load_or_compile(signature)

    dispatcher.compile = in_turn
