"""Counting the outputs that miss their targets."""

import numpy as np

from modulab.simd.compile import inline
from modulab.simd.vector import at, if_at_most, scalars, splat, vectors
from modulab.whatwhere.networks.kernel.forward import forward
from modulab.whatwhere.networks.kernel.group import Group, task_of
from modulab.whatwhere.networks.kernel.layout import LANES, TILE


@inline
def _test_pattern(group: Group, pattern: int, counts: np.ndarray) -> None:
    """Add the outputs that miss their binary target to counts[task, lane]. NaN misses."""
    layout = group.layout
    patterns = group.patterns
    first_copies = at(patterns.active, patterns.starts[pattern])
    forward(group, pattern, first_copies, at(group.network, layout.output_layer))
    targets = at(patterns.binary, pattern * layout.outputs)
    for tile in range(layout.tiles):
        missed = splat(0, group.outputs[0])
        for output in range(tile * TILE, (tile + 1) * TILE):
            error = group.outputs[output] - targets[output]
            missed += if_at_most(error, group.mode.tolerance, 0, patterns.counted[output])
        vectors(counts)[task_of(group, pattern, tile)] += missed


@inline
def _copy_outputs(group: Group, pattern: int, members: np.ndarray, outputs: np.ndarray) -> None:
    """From the lanes to outputs[network, pattern, output]."""
    for place, member in enumerate(members):
        lane = place * group.layout.slices
        for output in range(group.layout.outputs):
            outputs[member, pattern, output] = scalars(group.outputs)[output * LANES + lane]


@inline
def is_flawless(group: Group, counts: np.ndarray, place: int) -> bool:
    """Return whether counts[task, lane] has no wrong output for the network at this place."""
    lane = place * group.layout.slices
    return counts[0, lane] + counts[1, lane] == 0


@inline
def _any_may_newly_master(
    group: Group, counts: np.ndarray, members: np.ndarray, mastered_at: np.ndarray
) -> bool:
    for place, member in enumerate(members):
        if mastered_at[member] == 0 and is_flawless(group, counts, place):
            return True
    return False


@inline
def count_wrong(
    group: Group,
    counts: np.ndarray,
    members: np.ndarray,
    mastered_at: np.ndarray,
    outputs: np.ndarray,
    in_full: bool,
    first_pattern: int,
) -> int:
    """Fill counts[task, lane] with the wrong outputs, trying the patterns from `first_pattern` on.

    members: [place in the group] -> network
    mastered_at: [network], 0 for those that have yet to master the task
    outputs: [network, pattern, output] to fill, or empty
    in_full: if false, the count ends once every member that has yet to master has made an error

    Returns the pattern to try first next time: the one that ended the count, if any did.
    """
    counts[:] = 0
    pattern = first_pattern
    for tried in range(group.layout.patterns):
        if not in_full and not _any_may_newly_master(group, counts, members, mastered_at):
            return pattern
        pattern = (first_pattern + tried) % group.layout.patterns
        _test_pattern(group, pattern, counts)
        if len(outputs) > 0:
            _copy_outputs(group, pattern, members, outputs)
    return first_pattern
