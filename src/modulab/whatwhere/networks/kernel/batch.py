"""The kernel's entry point: load networks into lanes, train them, test them, store them."""

from functools import cache
from typing import Any, NamedTuple

import numpy as np

from modulab.simd.compile import inline, kernel, shared
from modulab.simd.vector import at, registers, scalars, transpose, vectors
from modulab.whatwhere.networks.kernel.backward import train_stretch
from modulab.whatwhere.networks.kernel.group import Group, learning_rates, make_group
from modulab.whatwhere.networks.kernel.layout import (
    END_UNIT,
    ETA_HO,
    FIRST_UNIT,
    LANES,
    TASKS,
    Layout,
    Mode,
    Patterns,
)
from modulab.whatwhere.networks.kernel.momentum import tabulate_coasting
from modulab.whatwhere.networks.kernel.schedule import moves_of, schedule
from modulab.whatwhere.networks.kernel.testing import count_wrong, newly_mastered


class Job(NamedTuple):
    """Train `members` on each stretch of patterns, and test them after it if a result is wanted.

    A result that is not wanted is an empty array. `mastered_at` excludes the other two.
    """

    networks: np.ndarray  # [network, size]
    members: np.ndarray
    orders: np.ndarray  # [stretch, step] -> pattern
    epochs_done: int
    mastered_at: np.ndarray  # [network]: where still 0, gets the first epoch with no wrong output
    wrong: np.ndarray  # [network, task]
    outputs: np.ndarray  # [network, pattern, output]


@inline
def _slice_in(layout: Layout, networks: np.ndarray, members: np.ndarray, lane: int) -> Any:
    """Spare lanes repeat the last member."""
    member = members[min(lane // layout.slices, len(members) - 1)]
    return at(scalars(networks), (member * layout.slices + lane % layout.slices) * layout.size)


@inline
def _load(g: Group, networks: np.ndarray, members: np.ndarray) -> None:
    layout, square = g.layout, registers(LANES, g.network[0])
    for start in range(0, layout.size, LANES):
        for lane in range(LANES):
            row = _slice_in(layout, networks, members, lane)
            for k in range(LANES):
                scalars(square)[lane * LANES + k] = row[start + k]
        transpose(square)
        for k in range(LANES):
            g.network[start + k] = square[k]
    # Where a hidden unit does not feed a task, its weights start at 0 and must stay there.
    for expert in range(layout.experts):
        spec, rate = at(g.experts, 4 * expert), learning_rates(g, expert)[ETA_HO]
        for task in range(TASKS):
            for unit in range(spec[FIRST_UNIT], spec[END_UNIT]):
                place = task * layout.units + unit
                g.unit_rates[place] = rate * g.network[layout.feeds + place]
    tabulate_coasting(g)


@inline
def _store(g: Group, networks: np.ndarray, members: np.ndarray) -> None:
    square = registers(LANES, g.network[0])
    for start in range(0, g.layout.size, LANES):
        for k in range(LANES):
            square[k] = g.network[start + k]
        transpose(square)
        for lane in range(len(members) * g.layout.slices):
            row = _slice_in(g.layout, networks, members, lane)
            for k in range(LANES):
                row[start + k] = scalars(square)[lane * LANES + k]


@shared
def _run(g: Group, counts: np.ndarray, job: Job) -> None:
    plans, trains = schedule(g.layout, g.patterns, job.orders), job.orders.size > 0
    at_once = LANES // g.layout.slices
    for start in range(0, len(job.members), at_once):
        members, telltale = job.members[start : start + at_once], np.int64(0)
        _load(g, job.networks, members)
        for stretch, order in enumerate(job.orders):
            if trains:
                train_stretch(g, order, moves_of(plans, stretch))
            if len(job.mastered_at) or len(job.wrong):
                telltale = count_wrong(g, counts, members, job.mastered_at, job.outputs, telltale)
            for place, member in enumerate(members):
                lane = place * g.layout.slices
                if len(job.mastered_at) and newly_mastered(counts, lane, job.mastered_at[member]):
                    job.mastered_at[member] = job.epochs_done + stretch + 1
                if len(job.wrong):
                    job.wrong[member, 0], job.wrong[member, 1] = counts[0, lane], counts[1, lane]
        if trains:
            _store(g, job.networks, members)


@cache
def kernel_for(layout: Layout, experts: tuple[int, ...]) -> Any:
    """With the sizes as constants, which saves a tenth of its time. Plain tuples pass fastest."""
    table = np.array(experts)

    @kernel
    def run(mode: tuple, p: tuple, room: np.ndarray, job: tuple) -> None:
        patterns = Patterns(
            scalars(p[0]), scalars(p[1]), scalars(p[2]), scalars(p[3]), scalars(p[4]), scalars(p[5])
        )
        g = make_group(layout, Mode(*mode), patterns, scalars(table), vectors(room[TASKS:]))
        _run(g, room[:TASKS], Job(*job))

    return run
