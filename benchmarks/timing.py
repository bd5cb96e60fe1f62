"""Timing by the slope between two epoch counts, so that start-up flatters neither side."""

import time


class Unavailable(Exception):
    """A peer that is not installed. The message says how to get it."""


def seconds(work, *arguments):
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def per_epoch(work, few, many, repeats=3):
    """`work(epochs)` is called once beforehand, so that compilation is left out."""
    work(few)
    short, long = (min(seconds(work, epochs) for _ in range(repeats)) for epochs in (few, many))
    return (long - short) / (many - few)
