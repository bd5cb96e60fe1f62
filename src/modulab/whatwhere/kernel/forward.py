"""One pattern's way from the retina to the outputs."""

from typing import Any

from modulab.simd.compile import inline
from modulab.simd.exponential import exp_of_negative
from modulab.simd.vector import at, fma, registers
from modulab.whatwhere.kernel.group import SATURATION, Group, coasting_after, input_weights
from modulab.whatwhere.kernel.layout import (
    END_UNIT,
    FIRST_UNIT,
    HIDDEN,
    SECOND,
    TILE,
)


@inline
def _squash(values: Any, odds: Any, count: int) -> None:
    """Sigmoids in place, leaving exp(-x) in `odds`. Two short loops overlap better than one."""
    for k in range(count):
        odds[k] = exp_of_negative(values[k], SATURATION)
    for k in range(count):
        values[k] = 1 / (1 + odds[k])


@inline
def _feed_inputs(g: Group, pattern: int, step: int, expert: int) -> None:
    spec = at(g.experts, 4 * expert)
    net = registers(TILE, g.network[0])
    for unit in range(spec[FIRST_UNIT], spec[END_UNIT], TILE):
        bias = input_weights(g, unit, g.layout.rows - 1)
        for k in range(TILE):
            net[k] = bias[k]
        for entry in range(g.patterns.starts[pattern], g.patterns.starts[pattern + 1] - 1):
            row = g.patterns.active[entry]
            weights = input_weights(g, unit, row)
            distance = coasting_after(g, expert, step - g.last_step[row])[0]
            for k in range(TILE):
                net[k] += fma(distance, weights[TILE + k], weights[k])
        for k in range(TILE):
            g.activity[unit + k] = net[k]
    activity = at(g.activity, spec[FIRST_UNIT])
    _squash(activity, activity, spec[HIDDEN])


@inline
def _feed_outputs(g: Group, pattern: int, expert: int, second: Any) -> None:
    spec = at(g.experts, 4 * expert)
    hidden, outputs = spec[HIDDEN], g.layout.outputs
    activity, given = at(g.activity, spec[FIRST_UNIT]), at(g.given, expert * outputs)
    if not hidden:
        for output in range(outputs):
            given[output] = activity[output]
        return
    net = registers(TILE, g.network[0])
    for tile in range(outputs // TILE):
        task = g.patterns.tasks[pattern * (outputs // TILE) + tile]
        feeds = at(g.network, g.layout.feeds + task * g.layout.units + spec[FIRST_UNIT])
        passed = at(g.fed, task * g.layout.units + spec[FIRST_UNIT])
        weights = at(second, spec[SECOND] + tile * (hidden + 1) * TILE)
        for k in range(TILE):
            net[k] = weights[hidden * TILE + k]
        for j in range(hidden):
            fed = passed[j] = activity[j] * feeds[j]
            for k in range(TILE):
                net[k] = fma(fed, weights[j * TILE + k], net[k])
        for k in range(TILE):
            given[tile * TILE + k] = net[k]


@inline
def task_gates(g: Group, pattern: int, tile: int) -> int:
    """Where the gates of the task that this tile of outputs answers start, within `gates`."""
    return g.patterns.tasks[pattern * (g.layout.outputs // TILE) + tile] * g.layout.experts


@inline
def _mix(g: Group, pattern: int, mixed: Any, offered: Any) -> None:
    total = registers(TILE, g.network[0])
    for tile in range(g.layout.outputs // TILE):
        gates = at(g.network, g.layout.gates + task_gates(g, pattern, tile))
        for k in range(TILE):
            total[k] = gates[0] * offered[tile * TILE + k]
        for expert in range(1, g.layout.experts):
            first = expert * g.layout.outputs + tile * TILE
            for k in range(TILE):
                total[k] = fma(gates[expert], offered[first + k], total[k])
        for k in range(TILE):
            mixed[tile * TILE + k] = total[k]


@inline
def forward(g: Group, pattern: int, step: int, second: Any) -> None:
    """Fill `result` and `signal`."""
    layout = g.layout
    for expert in range(layout.experts):
        _feed_inputs(g, pattern, step, expert)
        _feed_outputs(g, pattern, expert, second)
    result, signal = g.result, g.signal
    if layout.post_sigmoid:
        _squash(g.given, g.complement, layout.experts * layout.outputs)
        for index in range(layout.experts * layout.outputs):
            g.complement[index] *= g.given[index]
    _mix(g, pattern, result, g.given)

    targets, counted = at(g.patterns.targets, pattern * layout.outputs), g.patterns.counted
    if layout.post_sigmoid and layout.cross_entropy:
        _mix(g, pattern, signal, g.complement)
        for k in range(layout.outputs):
            y, rest = result[k], signal[k]
            error = fma(targets[k], rest, fma(targets[k], y, 0 - y))
            signal[k] = error * counted[k] / (y * rest)
    elif layout.post_sigmoid or layout.cross_entropy:
        if layout.cross_entropy:
            _squash(result, signal, layout.outputs)
        for k in range(layout.outputs):
            signal[k] = (targets[k] - result[k]) * counted[k]
    else:
        _squash(result, signal, layout.outputs)
        for k in range(layout.outputs):
            y = result[k]
            signal[k] = (targets[k] - y) * counted[k] * (y * y * signal[k])
