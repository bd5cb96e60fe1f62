"""Keeping compiled kernels, once per machine and version of their code."""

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
    """Under a digest of the function's module and all that it imports.

    Numba's own cache notices edits only in the function's file. Ours is a convenience: where it
    is damaged, or cannot be locked or written, the kernel is compiled all the same.
    """
    held = [np.asarray(cell.cell_contents).tolist() for cell in function.__closure__ or ()]
    # The name tells apart the symbols in one process, and the files if numba picks its own folder.
    name = digest_of(code_digest(function.__module__), function.__qualname__, held)
    function.__qualname__ += name
    compiled, configured = jit(function), _config.CACHE_DIR
    _config.CACHE_DIR = folder = str(cache_folder(name))
    try:
        compiled.enable_caching()
    except RuntimeError:  # there is nowhere to write
        return compiled
    finally:
        _config.CACHE_DIR = configured

    store, unguarded = compiled._cache, compiled.compile
    load, save = store.load_overload, store.save_overload

    def load_if_whole(*arguments: Any) -> Any:
        try:
            return load(*arguments)
        except Exception:  # a damaged pickle can raise anything
            shutil.rmtree(folder, ignore_errors=True)
            return None

    def save_if_possible(*arguments: Any) -> None:
        with suppress(Exception):
            save(*arguments)

    def in_turn(signature: Any) -> Any:
        """Of jobs that start together, the first compiles and the rest load its work."""
        with ExitStack() as turn:
            with suppress(OSError, NotImplementedError):
                lock = FileLock(f"{folder}.lock", timeout=LONGEST_WAIT, fallback_to_soft=False)
                turn.enter_context(lock)
            return unguarded(signature)

    store.load_overload, store.save_overload = load_if_whole, save_if_possible
    compiled.compile = in_turn
    return compiled
