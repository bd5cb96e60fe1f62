"""The weight changes after each pattern, and a stretch of them."""

from typing import Any

import numpy as np

from modulab.simd.compile import inline
from modulab.simd.exponential import exp_of_negative
from modulab.simd.vector import at, fma, registers, splat
from modulab.whatwhere.networks.kernel.forward import forward
from modulab.whatwhere.networks.kernel.group import (
    SATURATION,
    Group,
    input_weights,
    learning_rates,
    output_weights,
    task_gates,
    task_of,
)
from modulab.whatwhere.networks.kernel.layout import (
    END_UNIT,
    ETA_BH,
    ETA_BO,
    ETA_HO,
    ETA_IH,
    FIRST_UNIT,
    HIDDEN,
    MOMENTUM,
    TASKS,
    TILE,
)
from modulab.whatwhere.networks.kernel.momentum import close_stretch, coasting, moved, open_stretch
from modulab.whatwhere.networks.kernel.schedule import Moves, skip


@inline
def _share_out_errors(g: Group, task: int, tile: int, expert: int, deltas: Any) -> None:
    """Fill `deltas`: minus the cost's slope against the net inputs of the expert's outputs."""
    gate, first = task_gates(g, task)[expert], (tile * g.layout.experts + expert) * TILE
    for k in range(TILE):
        deltas[k] = gate * g.signal[tile * TILE + k]
    if g.mode.post_sigmoid:
        for k in range(TILE):
            deltas[k] *= fma(
                g.given[first + k], g.complement[first + k], g.mode.sigmoid_prime_offset
            )


@inline
def _update_outputs(g: Group, pattern: int, tile: int, expert: int, now: Any, before: Any) -> None:
    """Write the next weights over those in `before`, and add to `unit_errors`."""
    spec, task = at(g.experts, 4 * expert), task_of(g, pattern, tile)
    activity, errors = at(g.activity, spec[FIRST_UNIT]), at(g.unit_errors, spec[FIRST_UNIT])
    rates = learning_rates(g, expert)
    momentum = rates[MOMENTUM]
    deltas = registers(TILE, momentum)
    _share_out_errors(g, task, tile, expert, deltas)
    if not spec[HIDDEN]:
        for k in range(TILE):
            errors[tile * TILE + k] = deltas[k]
        return
    unit_rates = at(g.unit_rates, task * g.layout.units + spec[FIRST_UNIT])
    weights, older = output_weights(spec, tile, now), output_weights(spec, tile, before)
    back = registers(2, momentum)  # two sums, so that each waits for half as many steps
    so_far = g.zeros if tile == g.layout.tiles - 1 else errors
    for j in range(spec[HIDDEN]):
        step, back[0] = activity[j] * unit_rates[j], so_far[j]
        for k in range(TILE):
            weight = weights[k]
            back[k % 2] = weight * deltas[k] if k == 1 else fma(weight, deltas[k], back[k % 2])
            older[k] = moved(weight, older[k], momentum, step, deltas[k])
        errors[j] = back[0] + back[1]
        weights, older = at(weights, TILE), at(older, TILE)
    step = rates[ETA_BO]
    for k in range(TILE):
        older[k] = moved(weights[k], older[k], momentum, step, deltas[k])


@inline
def _update_inputs(g: Group, moves: Moves, count: int, expert: int) -> None:
    spec, rates = at(g.experts, 4 * expert), learning_rates(g, expert)
    weight_gene, bias_gene = (ETA_IH, ETA_BH) if spec[HIDDEN] else (ETA_HO, ETA_BO)
    momentum = rates[MOMENTUM]
    errors = registers(TILE, momentum)
    for unit in range(spec[FIRST_UNIT], spec[END_UNIT], TILE):
        for k in range(TILE):
            errors[k] = g.unit_errors[unit + k]
        if spec[HIDDEN]:
            for k in range(TILE):
                activity = g.activity[unit + k]
                errors[k] *= (1 - activity) * activity
        for entry in range(count):
            distance = coasting(g, expert, moves.until[entry])[0]
            kept = distance * momentum * coasting(g, expert, moves.since[entry])[1]
            step = distance * rates[bias_gene if entry == count - 1 else weight_gene]
            now = input_weights(g, unit, moves.copy[entry])
            before = input_weights(g, unit, moves.copy[entry] ^ 1)
            for k in range(TILE):
                before[k] = moved(now[k], before[k], kept, step, errors[k])


@inline
def _update_gates(g: Group, pattern: int) -> None:
    """Gradient descent on each task's softmax, applied as a factor on the gates themselves."""
    layout = g.layout
    rate = learning_rates(g, layout.experts)[0]
    for index in range(TASKS * layout.experts):
        g.gate_pull[index] = splat(0, rate)
    for tile in range(layout.tiles):
        pulls = at(g.gate_pull, task_of(g, pattern, tile) * layout.experts)
        for expert in range(layout.experts):
            given = at(g.given, (tile * layout.experts + expert) * TILE)
            for k in range(TILE):
                pulls[expert] += g.signal[tile * TILE + k] * given[k]
    for task in range(TASKS):
        gates, pulls = task_gates(g, task), at(g.gate_pull, task * layout.experts)
        mean = total = splat(0, rate)
        for expert in range(layout.experts):
            mean += gates[expert] * pulls[expert]
        for expert in range(layout.experts):
            gates[expert] *= exp_of_negative(
                rate * gates[expert] * (mean - pulls[expert]), SATURATION
            )
            total += gates[expert]
        for expert in range(layout.experts):
            gates[expert] /= total


@inline
def train_stretch(g: Group, order: np.ndarray, moves: Moves) -> None:
    now, before = at(g.network, g.layout.second), at(g.network, g.layout.second_before)
    open_stretch(g, moves)
    moves = skip(moves, g.layout.rows)
    for pattern in order:
        count = g.patterns.starts[pattern + 1] - g.patterns.starts[pattern]
        forward(g, pattern, moves.copy, now)
        # Backwards, so as to start with what the cache saw last.
        for expert in range(g.layout.experts - 1, -1, -1):
            for tile in range(g.layout.tiles - 1, -1, -1):
                _update_outputs(g, pattern, tile, expert, now, before)
            _update_inputs(g, moves, count, expert)
        if g.mode.learns_gates:
            _update_gates(g, pattern)
        now, before, moves = before, now, skip(moves, count)
    close_stretch(g, moves, len(order))
