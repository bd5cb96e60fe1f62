"""Timing by the slope between two epoch counts, so that start-up flatters neither side."""

import os
import resource
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import NamedTuple


class Unavailable(Exception):
    """A peer that is not installed. The message says how to get it."""


class Times(NamedTuple):
    """Seconds for the same work."""

    ours: float
    theirs: float


def processor_time() -> float:
    """A clock of the time that this process and its finished children have spent computing."""
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def seconds(work: Callable[[], object], clock: Callable[[], float] = time.perf_counter) -> float:
    start = clock()
    work()
    return clock() - start


def per_epoch(
    work: Callable[[int], object],
    few: int,
    many: int,
    repeats: int = 3,
    clock: Callable[[], float] = time.perf_counter,
) -> float:
    """Return the seconds that a further epoch adds to `work(epochs)`, from the fastest repeats."""
    work(few)  # so that compilation is left out
    short = []
    long = []
    for _ in range(repeats):
        short.append(seconds(partial(work, few), clock))
        long.append(seconds(partial(work, many), clock))
    return (min(long) - min(short)) / (many - few)


@contextmanager
def one_core() -> Iterator[None]:
    """Pin this process to a core, which its threads and children inherit. macOS cannot."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    try:
        yield
    finally:
        os.sched_setaffinity(0, cores)
