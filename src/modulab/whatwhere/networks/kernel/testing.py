"""Counting the outputs that miss their targets."""

import numpy as np

from modulab.simd.compile import inline
from modulab.simd.vector import at, if_at_most, scalars, splat, vectors
from modulab.whatwhere.networks.kernel.forward import forward
from modulab.whatwhere.networks.kernel.group import Group, task_of
from modulab.whatwhere.networks.kernel.layout import LANES, TILE


@inline
def _count_wrong(g: Group, pattern: int, counts: np.ndarray) -> None:
    """Add the outputs that miss their binary target to counts[task, lane]. NaN misses."""
    layout, patterns = g.layout, g.patterns
    forward(g, pattern, at(patterns.active, patterns.starts[pattern]), at(g.network, layout.second))
    for tile in range(layout.tiles):
        missed = splat(0, g.result[0])
        for output in range(tile * TILE, (tile + 1) * TILE):
            error = g.result[output] - patterns.binary[pattern * layout.outputs + output]
            missed += if_at_most(error, g.mode.tolerance, 0, patterns.counted[output])
        vectors(counts)[task_of(g, pattern, tile)] += missed


@inline
def newly_mastered(counts: np.ndarray, lane: int, mastered_at: int) -> bool:
    return mastered_at == 0 and counts[0, lane] + counts[1, lane] == 0


@inline
def count_wrong(
    g: Group,
    counts: np.ndarray,
    members: np.ndarray,
    mastered_at: np.ndarray,
    outputs: np.ndarray,
    first: int,
) -> int:
    """Fill counts[task, lane], starting from pattern `first`.

    Given `mastered_at`, stop once no lane can newly master the task, and return the pattern that
    showed it: the likeliest to show it again.
    """
    counts[:] = 0
    for tried in range(g.layout.patterns):
        pattern = (first + tried) % g.layout.patterns
        _count_wrong(g, pattern, counts)
        for output in range(outputs.shape[2]):
            for place, member in enumerate(members):
                lane = place * g.layout.slices
                outputs[member, pattern, output] = scalars(g.result)[output * LANES + lane]
        if len(mastered_at):
            undecided = False
            for place, member in enumerate(members):
                undecided |= newly_mastered(counts, place * g.layout.slices, mastered_at[member])
            if not undecided:
                return pattern
    return first
