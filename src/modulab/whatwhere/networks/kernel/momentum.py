"""Momentum with one store per weight, and without touching the weights of inputs that are off.

A weight is kept twice: as it is, and as it was before its last move. The difference gives its
velocity, and each move overwrites the older copy.

An input's weights only coast while it is off. The order of patterns is known, so each move takes
them straight to where they will be when the input is next on.
"""

from typing import Any

from modulab.simd.compile import inline
from modulab.simd.vector import at, fma, if_at_most, splat
from modulab.whatwhere.networks.kernel.group import Group, input_weights, learning_rates
from modulab.whatwhere.networks.kernel.layout import END_UNIT, FIRST_UNIT, MOMENTUM, TILE
from modulab.whatwhere.networks.kernel.schedule import Moves

NEGLIGIBLE = 1e-12


@inline
def moved(now: Any, before: Any, kept: Any, step: Any, error: Any) -> Any:
    """A weight's next value: `kept` of its last move again, and a step down the gradient."""
    return fma(step, error, fma(kept, now - before, now))


@inline
def coasting(g: Group, expert: int, steps: int) -> Any:
    """A move of `steps` steps is [0] times its first step, and its last step is [1] of it."""
    return at(g.coasting, 2 * (expert * g.layout.longest_coast + steps - 1))


@inline
def tabulate_coasting(g: Group) -> None:
    for expert in range(g.layout.experts):
        momentum = learning_rates(g, expert)[MOMENTUM]
        distance = speed = splat(1, momentum)
        for steps in range(1, g.layout.longest_coast + 1):
            entry = coasting(g, expert, steps)
            entry[0], entry[1] = distance, speed / distance
            speed = if_at_most(speed * momentum, NEGLIGIBLE, 0, speed * momentum)
            distance += speed


@inline
def open_stretch(g: Group, moves: Moves) -> None:
    """Let each input's weights coast on to its first pattern."""
    for expert in range(g.layout.experts):
        spec = at(g.experts, 4 * expert)
        for unit in range(spec[FIRST_UNIT], spec[END_UNIT], TILE):
            for row in range(g.layout.rows):
                now = input_weights(g, unit, 2 * row)
                further = coasting(g, expert, moves.until[row])[0] - 1
                for k in range(TILE):
                    now[k] = fma(further, now[k] - now[g.layout.units + k], now[k])


@inline
def close_stretch(g: Group, moves: Moves, steps: int) -> None:
    """Put every weight in its first copy, and its value of one step before in the second."""
    layout = g.layout
    for expert in range(layout.experts):
        spec = at(g.experts, 4 * expert)
        for unit in range(spec[FIRST_UNIT], spec[END_UNIT], TILE):
            for row in range(layout.rows):
                now = input_weights(g, unit, moves.copy[row])
                before = input_weights(g, unit, moves.copy[row] ^ 1)
                settled = input_weights(g, unit, 2 * row)
                last_step = coasting(g, expert, moves.since[row])[1]
                for k in range(TILE):
                    weight, earlier = now[k], before[k]
                    settled[k], settled[layout.units + k] = (
                        weight,
                        fma(last_step, earlier - weight, weight),
                    )
    if steps % 2:
        now, before = at(g.network, layout.second), at(g.network, layout.second_before)
        for index in range(layout.second_before - layout.second):
            now[index], before[index] = before[index], now[index]
