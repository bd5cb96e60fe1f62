"""One pattern's way from the retina to the outputs."""

from typing import Any

from modulab.simd.compile import inline
from modulab.simd.exponential import sigmoid
from modulab.simd.vector import at, fma, neighbours, registers
from modulab.whatwhere.networks.kernel.group import (
    SATURATION,
    Group,
    input_weights,
    output_weights,
    task_gates,
    task_of,
)
from modulab.whatwhere.networks.kernel.layout import END_UNIT, FIRST_UNIT, HIDDEN, TILE


@inline
def _feed_inputs(g: Group, copies: Any, count: int, expert: int) -> None:
    spec = at(g.experts, 4 * expert)
    net = registers(TILE, g.network[0])
    for unit in range(spec[FIRST_UNIT], spec[END_UNIT], TILE):
        bias = input_weights(g, unit, copies[count - 1])
        for k in range(TILE):
            net[k] = bias[k]
        for entry in range(count - 1):
            weights = input_weights(g, unit, copies[entry])
            for k in range(TILE):
                net[k] += weights[k]
        for k in range(TILE):
            g.activity[unit + k] = net[k]
    for unit in range(spec[FIRST_UNIT], spec[FIRST_UNIT] + spec[HIDDEN]):
        g.activity[unit] = sigmoid(g.activity[unit], SATURATION)[0]


@inline
def _feed_outputs(g: Group, tile: int, expert: int, second: Any, given: Any) -> None:
    spec = at(g.experts, 4 * expert)
    hidden, activity = spec[HIDDEN], at(g.activity, spec[FIRST_UNIT])
    weights = output_weights(spec, tile, second)
    start = at(weights, hidden * TILE) if hidden else at(activity, tile * TILE)
    net = registers(TILE, g.network[0])
    for k in range(TILE):
        net[k] = start[k]
    for j in range(hidden):
        for k in range(TILE):
            net[k] = fma(activity[j], weights[j * TILE + k], net[k])
    for k in range(TILE):
        total = net[k]
        if g.layout.slices > 1:
            total += neighbours(total)[0]
        if g.layout.slices > 2:
            total += neighbours(total)[1]
        given[k] = total


@inline
def _mix(gates: Any, offered: Any, experts: int, total: Any) -> None:
    for k in range(TILE):
        total[k] = gates[0] * offered[k]
    for expert in range(1, experts):
        for k in range(TILE):
            total[k] = fma(gates[expert], offered[expert * TILE + k], total[k])


@inline
def _answer(g: Group, pattern: int, tile: int, second: Any) -> None:
    layout, first = g.layout, tile * TILE
    given, complement = (
        at(g.given, first * layout.experts),
        at(g.complement, first * layout.experts),
    )
    result, signal = at(g.result, first), at(g.signal, first)
    targets = at(g.patterns.targets, pattern * layout.outputs + first)
    counted, gates = at(g.patterns.counted, first), task_gates(g, task_of(g, pattern, tile))
    for expert in range(layout.experts):
        _feed_outputs(g, tile, expert, second, at(given, expert * TILE))

    mixed = registers(TILE, g.network[0])
    if not g.mode.post_sigmoid:
        _mix(gates, given, layout.experts, mixed)
        for k in range(TILE):
            result[k] = y = sigmoid(mixed[k], SATURATION)[0]
            signal[k] = (targets[k] - y) * counted[k]
        if not g.mode.cross_entropy:
            for k in range(TILE):
                signal[k] *= fma(1 - result[k], result[k], g.mode.sigmoid_prime_offset)
        return
    for index in range(layout.experts * TILE):
        given[index], complement[index] = sigmoid(given[index], SATURATION)
    _mix(gates, given, layout.experts, mixed)
    for k in range(TILE):
        result[k], signal[k] = mixed[k], (targets[k] - mixed[k]) * counted[k]
    if g.mode.cross_entropy:
        _mix(gates, complement, layout.experts, mixed)
        for k in range(TILE):
            y, rest = result[k], mixed[k]
            signal[k] = fma(targets[k], rest, fma(targets[k], y, 0 - y)) * counted[k] / (y * rest)


@inline
def forward(g: Group, pattern: int, copies: Any, second: Any) -> None:
    """Fill `result` and `signal`, using these copies of the active inputs' weights."""
    count = g.patterns.starts[pattern + 1] - g.patterns.starts[pattern]
    for expert in range(g.layout.experts):
        _feed_inputs(g, copies, count, expert)
    for tile in range(g.layout.tiles):
        _answer(g, pattern, tile, second)
