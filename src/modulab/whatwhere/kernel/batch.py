"""The kernel's entry point: load networks into lanes, train them, test them, store them."""

import numpy as np

from modulab.simd.compile import inline, kernel, subroutine
from modulab.simd.vector import at, if_at_most, scalars, splat, vectors
from modulab.whatwhere.kernel.backward import train_epoch
from modulab.whatwhere.kernel.forward import forward
from modulab.whatwhere.kernel.group import Group, make_group, tabulate_coasting
from modulab.whatwhere.kernel.layout import LANES, TASKS, TILE, Layout, Patterns


@inline
def _count_wrong(g: Group, pattern: int, tolerance: float, counts: np.ndarray) -> None:
    """Add the outputs that miss their binary target to counts[task, lane]. NaN misses."""
    layout = g.layout
    forward(g, pattern, 0, at(g.network, layout.second))
    for tile in range(layout.outputs // TILE):
        missed = splat(0, g.result[0])
        for output in range(tile * TILE, (tile + 1) * TILE):
            error = g.result[output] - g.patterns.binary[pattern * layout.outputs + output]
            missed += if_at_most(error, tolerance, 0, g.patterns.counted[output])
        vectors(counts)[g.patterns.tasks[pattern * (layout.outputs // TILE) + tile]] += missed


@inline
def _newly_mastered(counts: np.ndarray, lane: int, mastered_at: int) -> bool:
    return mastered_at == 0 and counts[0, lane] + counts[1, lane] == 0


@subroutine
def _test(
    g: Group,
    tolerance: float,
    counts: np.ndarray,
    members: np.ndarray,
    mastered_at: np.ndarray,
    outputs: np.ndarray,
    first: np.int64,
) -> np.int64:
    """Count wrong outputs, starting from pattern `first`.

    Given `mastered_at`, stop once no lane can newly master the task, and return the pattern that
    showed it: the likeliest to show it again.
    """
    counts[:] = 0
    for tried in range(g.layout.patterns):
        pattern = (first + tried) % g.layout.patterns
        _count_wrong(g, pattern, tolerance, counts)
        undecided = not len(mastered_at)
        for lane, member in enumerate(members):
            undecided = undecided or _newly_mastered(counts, lane, mastered_at[member])
            for output in range(outputs.shape[2]):
                outputs[member, pattern, output] = scalars(g.result)[output * LANES + lane]
        if not undecided:
            return pattern
    return first


@kernel
def run(
    layout_fields: tuple,
    pattern_fields: tuple,
    experts: np.ndarray,
    room: np.ndarray,
    tolerance: float,
    networks: np.ndarray,
    members: np.ndarray,
    orders: np.ndarray,
    epochs_done: int,
    mastered_at: np.ndarray,
    wrong: np.ndarray,
    outputs: np.ndarray,
) -> None:
    """Train the rows `members` of networks[network, size] for the epochs in orders[epoch, step].

    Each result is worked out only if its array is not empty:
    mastered_at[network], where still 0, gets the first epoch that ends with no wrong output;
    wrong[network, task] and outputs[network, pattern, output] describe the end of the last epoch.
    """
    layout, p = Layout(*layout_fields), Patterns(*pattern_fields)
    pointers = Patterns(
        scalars(p.starts),
        scalars(p.active),
        scalars(p.tasks),
        scalars(p.binary),
        scalars(p.targets),
        scalars(p.counted),
    )
    counts, last_step = room[:TASKS], np.zeros(layout.rows, np.int64)
    g = make_group(layout, pointers, scalars(experts), scalars(last_step), vectors(room[TASKS:]))
    cells = scalars(g.network)

    for start in range(0, len(members), LANES):
        group = members[start : start + LANES]
        for lane in range(LANES):
            source = scalars(networks[group[min(lane, len(group) - 1)]])
            for index in range(layout.size):
                cells[index * LANES + lane] = source[index]
        tabulate_coasting(g)

        telltale = np.int64(0)
        for epoch in range(len(orders)):
            train_epoch(g, orders[epoch])
            if len(mastered_at):
                telltale = _test(g, tolerance, counts, group, mastered_at, outputs, telltale)
                for lane, member in enumerate(group):
                    if _newly_mastered(counts, lane, mastered_at[member]):
                        mastered_at[member] = epochs_done + epoch + 1
        if len(wrong):
            _test(g, tolerance, counts, group, mastered_at[:0], outputs, telltale)
            for lane, member in enumerate(group):
                wrong[member, 0], wrong[member, 1] = counts[0, lane], counts[1, lane]

        for lane in range(len(group) if len(orders) else 0):
            target = scalars(networks[group[lane]])
            for index in range(layout.rates):
                target[index] = cells[index * LANES + lane]
    last_step[0] = 0  # keeps the array alive while `g` points into it
