"""The kernel's entry point: load networks into lanes, train them, test them, store them."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from modulab.simd.compile import cached_inline, inline, kernel
from modulab.simd.vector import scalars, vectors
from modulab.whatwhere.networks.kernel.backward import train_stretch
from modulab.whatwhere.networks.kernel.group import Group, make_group
from modulab.whatwhere.networks.kernel.lanes import load, store
from modulab.whatwhere.networks.kernel.layout import LANES, TASKS, Expert, Layout, Mode, Patterns
from modulab.whatwhere.networks.kernel.schedule import moves_of, schedule
from modulab.whatwhere.networks.kernel.testing import count_wrong, is_flawless

NO_FULL_TEST = -1


class Job(NamedTuple):
    """Train `members` on each stretch of patterns, and test them after it if a result is wanted.

    A *full test* counts every wrong output, where a test of mastery may end at the first. A result
    that is not wanted is an empty array. `mastered_at` needs each stretch to be one epoch, and
    `outputs` needs a full test.
    """

    networks: np.ndarray  # [network, size]
    members: np.ndarray  # the networks to train
    orders: np.ndarray  # [stretch, step] -> pattern; with no steps, the job only tests
    epochs_done: int
    stop_at_mastery: bool  # whether a network is left as it was in its epoch of mastery
    test_after: np.ndarray  # [stretch] -> its full test, an index into `wrong`, or NO_FULL_TEST
    mastered_at: np.ndarray  # [network]: where still 0, gets the first epoch with no wrong output
    wrong: np.ndarray  # [full test, network, task]
    outputs: np.ndarray  # [network, pattern, output]


@inline
def _test(
    group: Group, counts: np.ndarray, job: Job, members: np.ndarray, stretch: int, first: int
) -> int:
    """Fill the results that are wanted after a stretch, trying pattern `first` first.

    Returns the pattern to try first next time.
    """
    test = job.test_after[stretch]
    in_full = test != NO_FULL_TEST
    seeks_mastery = len(job.mastered_at) > 0
    if not in_full and not seeks_mastery:
        return first
    first = count_wrong(group, counts, members, job.mastered_at, job.outputs, in_full, first)
    for place, member in enumerate(members):
        if seeks_mastery and job.mastered_at[member] == 0 and is_flawless(group, counts, place):
            job.mastered_at[member] = job.epochs_done + stretch + 1
        if in_full:
            for task in range(TASKS):
                job.wrong[test, member, task] = counts[task, place * group.layout.slices]
    return first


@inline
def _choose_finished(job: Job, members: np.ndarray, stretch: int, finished: np.ndarray) -> bool:
    """Set finished[place] for the members whose training ends now. Return whether any does."""
    any_finished = False
    for place, member in enumerate(members):
        if job.stop_at_mastery and job.mastered_at[member] > 0:
            finished[place] = job.mastered_at[member] == job.epochs_done + stretch + 1
        else:
            finished[place] = stretch == len(job.orders) - 1
        any_finished |= finished[place]
    return any_finished


@cached_inline
def _run(group: Group, counts: np.ndarray, job: Job) -> None:
    """Do a job, one group of its members after another. counts[task, lane] is working memory."""
    trains = job.orders.size > 0
    schedules = schedule(group.layout, group.patterns, job.orders)
    places = LANES // group.layout.slices
    finished = np.empty(places, np.bool_)
    for start in range(0, len(job.members), places):
        members = job.members[start : start + places]
        load(group, job.networks, members)
        hard_pattern = np.int64(0)
        for stretch, order in enumerate(job.orders):
            if trains:
                train_stretch(group, order, moves_of(schedules, stretch))
            hard_pattern = _test(group, counts, job, members, stretch, hard_pattern)
            # A lane cannot stop alone. It trains on, but is not stored again.
            if trains and _choose_finished(job, members, stretch, finished):
                store(group, job.networks, members, finished)


@cache
def kernel_for(layout: Layout, experts: tuple[Expert, ...]) -> Callable[..., None]:
    """Return the kernel, with these sizes as constants, which saves a tenth of its time.

    It takes a Mode, Patterns, counts[task, lane], memory[`group_size`, lane] and a Job. The arrays
    are aligned and float32. Pass the named tuples as plain ones, which numba unpacks much faster.
    """
    table = np.array(experts)

    @kernel
    def run(
        mode: tuple, patterns: tuple, counts: np.ndarray, memory: np.ndarray, job: tuple
    ) -> None:
        arrays = Patterns(*patterns)
        pointers = Patterns(
            scalars(arrays.starts),
            scalars(arrays.active),
            scalars(arrays.tasks),
            scalars(arrays.binary),
            scalars(arrays.targets),
            scalars(arrays.counted),
        )
        group = make_group(layout, Mode(*mode), pointers, scalars(table), vectors(memory))
        _run(group, counts, Job(*job))

    return run
