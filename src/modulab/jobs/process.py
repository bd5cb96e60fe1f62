"""A fresh process for each job, forked from one that has already imported the libraries."""

import multiprocessing
import os
import traceback
from collections.abc import Callable
from multiprocessing import forkserver
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from modulab.errors import InputError, one_line
from modulab.jobs.garbage import collect_seldom

PRELOADED = (
    "numpy",
    "numba",
    "pandas",
    "scipy.stats",
    "sklearn.base",
    "pydantic.main",
    "filelock",
    "matplotlib.figure",
    "matplotlib.backends.backend_agg",
    "matplotlib.backends.backend_pdf",
    "fontTools.subset",
)
THREAD_LIMITS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "NUMEXPR_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)
# Keeps the working folder off a new Python's path, where a user's random.py would hide Python's.
SAFE_PATH = "PYTHONSAFEPATH"
LONGEST_FAULT = 4000  # characters

_context = multiprocessing.get_context("forkserver")


def prepare(*also: str, preload: bool) -> None:
    """Call it before the first job.

    With `preload`, the process that jobs fork from starts now, and imports the common libraries and
    the modules in `also` while the workflow plans.
    """
    collect_seldom()
    os.environ.update(dict.fromkeys([*THREAD_LIMITS, SAFE_PATH], "1"))
    _context.set_forkserver_preload(["modulab.jobs.preloaded", *also] if preload else [])
    if preload:
        forkserver.ensure_running()


def _child(log: Path, answer: Connection, work: Callable[..., None], arguments: tuple) -> None:
    """Do the work, and send back its fault in one line, or else empty text."""
    os.environ.pop(SAFE_PATH, None)  # a user's code may start scripts of its own
    with log.open("w") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    try:
        work(*arguments)
    except BaseException as error:
        if not isinstance(error, InputError | KeyboardInterrupt):
            traceback.print_exc()
        answer.send(one_line(error)[:LONGEST_FAULT])
    else:
        answer.send("")


def isolated(log: Path, work: Callable[..., None], *arguments: Any) -> None:
    """Call `work` in a process of its own. Its output goes to the log; a fault is raised."""
    log.parent.mkdir(parents=True, exist_ok=True)
    listener, answer = _context.Pipe(duplex=False)
    process = _context.Process(target=_child, args=(log, answer, work, arguments))
    process.start()
    answer.close()
    try:  # the exit code will not do: threads that start other jobs can take it first
        fault = listener.recv()
    except EOFError:
        fault = f"the job was killed, perhaps for want of memory; see {log}"
    process.join()
    if fault:
        raise InputError(fault)
