"""Momentum with one store per weight, and without touching the weights of inputs that are off.

A weight is kept twice: as it is, and as it was before its last move. The difference gives its
velocity, and each move overwrites the older copy.

While an input is off, its weights have no gradient and only *coast*: each step is the last one
times the momentum. The order of patterns is known, so each move takes them straight to where they
will be when the input is next on.
"""

from typing import Any

from modulab.simd.compile import inline
from modulab.simd.vector import at, fma, if_at_most, splat
from modulab.whatwhere.networks.kernel.group import (
    Group,
    expert_sizes,
    input_weights,
    learning_parameters,
)
from modulab.whatwhere.networks.kernel.layout import MOMENTUM, TILE
from modulab.whatwhere.networks.kernel.schedule import Moves, other_copy

NEGLIGIBLE = 1e-12  # of a first step; later ones count as 0, before they become denormal
DISTANCE, LAST_STEP_SHARE = range(2)  # the columns of a group's `coasting`


@inline
def moved(now: Any, before: Any, kept: Any, rate: Any, delta: Any) -> Any:
    """Return a weight's next value: now + kept * (now - before) + rate * delta."""
    return fma(rate, delta, fma(kept, now - before, now))


@inline
def _coasting_row(group: Group, expert: int, steps: int) -> Any:
    return at(group.coasting, 2 * (expert * group.layout.longest_coast + steps - 1))


@inline
def coasting_distance(group: Group, expert: int, steps: int) -> Any:
    """Return the length of a move of `steps` steps, as a multiple of its first step."""
    return _coasting_row(group, expert, steps)[DISTANCE]


@inline
def last_step_share(group: Group, expert: int, steps: int) -> Any:
    """Return the last step of a move of `steps` steps, as a share of the whole move."""
    return _coasting_row(group, expert, steps)[LAST_STEP_SHARE]


@inline
def tabulate_coasting(group: Group) -> None:
    """Fill `coasting` from each expert's momentum."""
    for expert in range(group.layout.experts):
        momentum = learning_parameters(group, expert)[MOMENTUM]
        step = splat(1, momentum)
        distance = step
        for steps in range(1, group.layout.longest_coast + 1):
            row = _coasting_row(group, expert, steps)
            row[DISTANCE] = distance
            row[LAST_STEP_SHARE] = step / distance
            step *= momentum
            step = if_at_most(step, NEGLIGIBLE, 0, step)
            distance += step


@inline
def open_stretch(group: Group, moves: Moves) -> None:
    """Let each row's weights coast on to the first pattern in which it is on."""
    for expert in range(group.layout.experts):
        sizes = expert_sizes(group, expert)
        for row in range(group.layout.rows):
            # The copies differ by the move's first step, which has been taken.
            further = coasting_distance(group, expert, moves.until[row]) - 1
            for unit in range(sizes.first_unit, sizes.end_unit, TILE):
                now = input_weights(group, 2 * row, unit)
                before = input_weights(group, 2 * row + 1, unit)
                for k in range(TILE):
                    now[k] = fma(further, now[k] - before[k], now[k])


@inline
def close_stretch(group: Group, moves: Moves, steps: int) -> None:
    """Put every weight in its first copy, and its value of one step before in the second."""
    layout = group.layout
    for expert in range(layout.experts):
        sizes = expert_sizes(group, expert)
        for row in range(layout.rows):
            share = last_step_share(group, expert, moves.since[row])
            current = moves.copy[row]
            for unit in range(sizes.first_unit, sizes.end_unit, TILE):
                now = input_weights(group, current, unit)
                before = input_weights(group, other_copy(current), unit)
                first_copy = input_weights(group, 2 * row, unit)
                second_copy = input_weights(group, 2 * row + 1, unit)
                for k in range(TILE):
                    weight = now[k]
                    a_step_before = fma(share, before[k] - weight, weight)
                    first_copy[k] = weight
                    second_copy[k] = a_step_before
    # The output layer's copies trade roles at every step.
    if steps % 2 == 1:
        first_copy = at(group.network, layout.output_layer)
        second_copy = at(group.network, layout.output_layer_before)
        for index in range(layout.output_layer_before - layout.output_layer):
            first_copy[index], second_copy[index] = second_copy[index], first_copy[index]
