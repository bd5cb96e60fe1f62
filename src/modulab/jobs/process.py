"""A fresh process for each job, forked from one that has already imported the libraries."""

import multiprocessing
import os
import traceback
from collections.abc import Callable
from functools import cache
from multiprocessing import forkserver
from pathlib import Path
from typing import Any

from modulab.errors import InputError, one_line
from modulab.jobs.digests import library_version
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
THREADS = ("OMP", "OPENBLAS", "MKL", "NUMEXPR")

_context = multiprocessing.get_context("forkserver")


def prepare(many_jobs: bool, *also: str) -> None:
    collect_seldom()
    os.environ.update({f"{library}_NUM_THREADS": "1" for library in THREADS})
    _context.set_forkserver_preload(["modulab.jobs.preloaded", *also] if many_jobs else [])
    if many_jobs:
        forkserver.ensure_running()  # it imports while the workflow plans


@cache
def preloaded_versions() -> list[str]:
    return [library_version(module.partition(".")[0]) for module in PRELOADED]


def _child(log: Path, answer: Any, work: Callable[..., None], arguments: tuple) -> None:
    with log.open("w") as file:
        for stream in (1, 2):
            os.dup2(file.fileno(), stream)
    try:
        work(*arguments)
    except BaseException as error:
        if not isinstance(error, InputError | KeyboardInterrupt):
            traceback.print_exc()
        answer.send(one_line(error)[:4000])
    else:
        answer.send("")


def isolated(log: Path, work: Callable[..., None], *arguments: Any) -> None:
    """Its output goes to the log, and its failure comes back as one line."""
    log.parent.mkdir(parents=True, exist_ok=True)
    cause, answer = _context.Pipe(duplex=False)
    process = _context.Process(target=_child, args=(log, answer, work, arguments))
    process.start()
    answer.close()
    try:  # the exit code will not do: threads that start other jobs can take it first
        fault = cause.recv()
    except EOFError:
        fault = f"the job was killed, perhaps for want of memory; see {log}"
    process.join()
    if fault:
        raise InputError(fault)
