"""Moving networks between their rows and the lanes of a group.

`networks` is [network, slice then number], and `members` is [place in the group] -> network.
"""

from typing import Any

import numpy as np

from modulab.simd.compile import inline
from modulab.simd.vector import at, registers, scalars, transpose
from modulab.whatwhere.networks.kernel.group import Group, expert_sizes, learning_parameters
from modulab.whatwhere.networks.kernel.layout import ETA_HO, LANES, TASKS, Layout
from modulab.whatwhere.networks.kernel.momentum import tabulate_coasting


@inline
def _slice_for_lane(layout: Layout, networks: np.ndarray, members: np.ndarray, lane: int) -> Any:
    """Point to the slice that belongs in a lane. Spare lanes repeat the last member."""
    place = min(lane // layout.slices, len(members) - 1)
    slices_before = members[place] * layout.slices + lane % layout.slices
    return at(scalars(networks), slices_before * layout.size)


@inline
def _fill_unit_rates(group: Group) -> None:
    """Where a hidden unit does not feed a task, its weights start at 0 and must stay there."""
    layout = group.layout
    feeds = at(group.network, layout.feeds)
    for expert in range(layout.experts):
        sizes = expert_sizes(group, expert)
        rate = learning_parameters(group, expert)[ETA_HO]
        for task in range(TASKS):
            for unit in range(sizes.first_unit, sizes.end_unit):
                index = task * layout.units + unit
                group.unit_rates[index] = rate * feeds[index]


@inline
def load(group: Group, networks: np.ndarray, members: np.ndarray) -> None:
    """Copy the members into the lanes, a square of numbers at a time, and ready them to learn."""
    square = registers(LANES, group.network[0])
    for start in range(0, group.layout.size, LANES):
        for lane in range(LANES):
            numbers = _slice_for_lane(group.layout, networks, members, lane)
            for k in range(LANES):
                scalars(square)[lane * LANES + k] = numbers[start + k]
        transpose(square)
        for k in range(LANES):
            group.network[start + k] = square[k]
    _fill_unit_rates(group)
    tabulate_coasting(group)


@inline
def store(group: Group, networks: np.ndarray, members: np.ndarray, chosen: np.ndarray) -> None:
    """Copy the members for which chosen[place] is true back into their rows."""
    layout = group.layout
    square = registers(LANES, group.network[0])
    for start in range(0, layout.size, LANES):
        for k in range(LANES):
            square[k] = group.network[start + k]
        transpose(square)
        for lane in range(len(members) * layout.slices):
            if chosen[lane // layout.slices]:
                numbers = _slice_for_lane(layout, networks, members, lane)
                for k in range(LANES):
                    numbers[start + k] = scalars(square)[lane * LANES + k]
