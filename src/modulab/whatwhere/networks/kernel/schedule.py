"""When each input is on. It depends only on the order of patterns, so all networks share it.

A *stretch* is the patterns from one test to the next: an epoch, or several.
"""

import math
from typing import Any, NamedTuple

import numpy as np

from modulab.simd.compile import inline, subroutine
from modulab.simd.vector import at, scalars
from modulab.whatwhere.networks.kernel.layout import Layout, Patterns


class Moves(NamedTuple):
    """Pointers into a schedule, which has a move for each row that is on in each pattern in turn.

    Before those, every row has one that opens the stretch; after them, one that closes it.
    """

    copy: Any  # of the row's weights, the one that is current
    since: Any  # steps since the row's last move
    until: Any  # steps until its next


MOVE_FIELDS = len(Moves._fields)


@subroutine
def schedule(layout: Layout, patterns: Patterns, orders: np.ndarray) -> np.ndarray:
    """Return the moves [stretch, field of Moves, move] for orders[stretch, step] -> pattern.

    No epoch of an order may repeat a pattern.
    """
    epochs = math.ceil(orders.shape[1] / layout.patterns)
    moves_per_epoch = patterns.starts[layout.patterns]
    length = layout.rows + epochs * moves_per_epoch + layout.rows
    schedules = np.empty((len(orders), MOVE_FIELDS, length), np.int32)
    latest_move = np.empty(layout.rows, np.int64)
    latest_step = np.empty(layout.rows, np.int64)
    for stretch, order in enumerate(orders):
        moves = moves_of(schedules, stretch)
        for row in range(layout.rows):
            # The opening move counts as from the second copy to the first, one step ago.
            moves.copy[row] = 2 * row + 1
            latest_move[row] = row
            latest_step[row] = -1
        move = layout.rows
        for step, pattern in enumerate(order):
            for entry in range(patterns.starts[pattern], patterns.starts[pattern + 1]):
                row = patterns.active[entry] // 2
                _link(moves, latest_move[row], move, step - latest_step[row])
                latest_move[row] = move
                latest_step[row] = step
                move += 1
        for row in range(layout.rows):
            # Only a row that is never on waits longer, and it has no velocity.
            steps = min(len(order) - latest_step[row], layout.longest_coast)
            _link(moves, latest_move[row], move + row, steps)
    return schedules


@inline
def _link(moves: Moves, earlier: int, later: int, steps: int) -> None:
    """Record that two moves of one row follow each other, `steps` apart."""
    moves.copy[later] = other_copy(moves.copy[earlier])
    moves.until[earlier] = steps
    moves.since[later] = steps


@inline
def other_copy(copy: int) -> int:
    """Return 2r + 1 for 2r, and 2r for 2r + 1."""
    return copy ^ 1


@inline
def moves_of(schedules: np.ndarray, stretch: int) -> Moves:
    """Point to the first move of one stretch."""
    length = schedules.shape[2]
    first = at(scalars(schedules), stretch * MOVE_FIELDS * length)
    return Moves(first, at(first, length), at(first, 2 * length))


@inline
def skip(moves: Moves, count: int) -> Moves:
    """Point `count` moves further on."""
    return Moves(at(moves.copy, count), at(moves.since, count), at(moves.until, count))
