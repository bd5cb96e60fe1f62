"""When each input is on. It depends only on the order of patterns, so all networks share it.

A stretch is the patterns from one test to the next: an epoch, or several.
"""

from typing import Any, NamedTuple

import numpy as np

from modulab.simd.compile import inline, subroutine
from modulab.simd.vector import at, scalars
from modulab.whatwhere.networks.kernel.layout import Layout, Patterns


class Moves(NamedTuple):
    """Pointers into a schedule, which has a move for each active input of each pattern in turn.

    Before those, every row has one that opens the stretch; after them, one that closes it.
    """

    copy: Any  # of the row's weights, the one that is current
    since: Any  # steps since the row's last move
    until: Any  # steps until its next


@subroutine
def schedule(layout: Layout, patterns: Patterns, orders: np.ndarray) -> np.ndarray:
    """[stretch, field of Moves, move]. In orders[stretch, step], no epoch repeats a pattern."""
    epochs = -(-orders.shape[1] // layout.patterns)
    length = epochs * patterns.starts[layout.patterns] + 2 * layout.rows
    plans = np.empty((len(orders), 3, length), np.int32)
    latest, latest_step = np.empty((2, layout.rows), np.int64)
    for stretch, order in enumerate(orders):
        moves = moves_of(plans, stretch)
        for row in range(layout.rows):
            latest[row], latest_step[row], moves.copy[row] = row, -1, 2 * row + 1
        move = layout.rows
        for step, pattern in enumerate(order):
            for entry in range(patterns.starts[pattern], patterns.starts[pattern + 1]):
                row = patterns.active[entry] >> 1
                _link(moves, latest[row], move, step - latest_step[row])
                latest[row], latest_step[row] = move, step
                move += 1
        for row in range(layout.rows):
            # Only a row that is never on waits longer, and it has no velocity.
            steps = min(len(order) - latest_step[row], layout.longest_coast)
            _link(moves, latest[row], move + row, steps)
    return plans


@inline
def _link(moves: Moves, earlier: int, later: int, steps: int) -> None:
    moves.copy[later] = moves.copy[earlier] ^ 1
    moves.since[later] = moves.until[earlier] = steps


@inline
def moves_of(plans: np.ndarray, stretch: int) -> Moves:
    length = plans.shape[2]
    first = at(scalars(plans), 3 * stretch * length)
    return Moves(first, at(first, length), at(first, 2 * length))


@inline
def skip(moves: Moves, count: int) -> Moves:
    return Moves(at(moves.copy, count), at(moves.since, count), at(moves.until, count))
