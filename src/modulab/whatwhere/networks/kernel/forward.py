"""One pattern's way from the retina to the outputs."""

from typing import Any

from modulab.simd.compile import inline
from modulab.simd.exponential import sigmoid
from modulab.simd.vector import at, fma, registers, swap_lanes
from modulab.whatwhere.networks.kernel.group import (
    SATURATION,
    Group,
    active_rows,
    expert_sizes,
    first_expert_output,
    for_each_expert,
    input_weights,
    output_weights,
    task_gates,
    task_of,
)
from modulab.whatwhere.networks.kernel.layout import TILE


@for_each_expert
def _feed_inputs(group: Group, expert: int, pattern: int, copies: Any) -> None:
    """Fill the expert's `activity`. With no hidden layer, that is its outputs' net input."""
    sizes = expert_sizes(group, expert)
    inputs_on = active_rows(group, pattern) - 1  # the last row is the bias
    net = registers(TILE, group.network[0])
    for unit in range(sizes.first_unit, sizes.end_unit, TILE):
        biases = input_weights(group, copies[inputs_on], unit)
        for k in range(TILE):
            net[k] = biases[k]
        for entry in range(inputs_on):
            weights = input_weights(group, copies[entry], unit)
            for k in range(TILE):
                net[k] += weights[k]
        for k in range(TILE):
            group.activity[unit + k] = net[k]
    for unit in range(sizes.first_unit, sizes.first_unit + sizes.hidden):
        group.activity[unit], _ = sigmoid(group.activity[unit], SATURATION)


@inline
def _sum_over_slices(group: Group, value: Any) -> Any:
    """Give each of a network's lanes the sum of all of them."""
    if group.layout.slices > 1:
        value += swap_lanes(value, 1)
    if group.layout.slices > 2:
        value += swap_lanes(value, 2)
    return value


@for_each_expert
def _feed_outputs(group: Group, expert: int, tile: int, output_layer: Any) -> None:
    """Fill a tile of the expert's `expert_outputs` with their net inputs."""
    sizes = expert_sizes(group, expert)
    activity = at(group.activity, sizes.first_unit)
    weights = output_weights(output_layer, sizes, tile)
    # Start from the biases; or, with no hidden layer, from all that the inputs gave.
    start = at(weights, sizes.hidden * TILE) if sizes.hidden > 0 else at(activity, tile * TILE)
    net = registers(TILE, group.network[0])
    for k in range(TILE):
        net[k] = start[k]
    for unit in range(sizes.hidden):
        for k in range(TILE):
            net[k] = fma(activity[unit], weights[unit * TILE + k], net[k])
    expert_outputs = at(group.expert_outputs, first_expert_output(group, tile, expert))
    for k in range(TILE):
        expert_outputs[k] = _sum_over_slices(group, net[k])


@inline
def _mix(group: Group, gates: Any, values: Any, mixture: Any) -> None:
    """Fill mixture[output] with the sum of values[expert, output], weighted by gates[expert]."""
    is_gated = group.layout.experts > 1  # a lone expert's gate is 1
    for k in range(TILE):
        mixture[k] = gates[0] * values[k] if is_gated else values[k]
    for expert in range(1, group.layout.experts):
        for k in range(TILE):
            mixture[k] = fma(gates[expert], values[expert * TILE + k], mixture[k])


@inline
def _gate_before_sigmoid(group: Group, tile: int, gates: Any, targets: Any) -> None:
    """Fill a tile of `outputs` with the sigmoid of the mixed net inputs, and `mixture_deltas`."""
    outputs = at(group.outputs, tile * TILE)
    deltas = at(group.mixture_deltas, tile * TILE)
    counted = at(group.patterns.counted, tile * TILE)
    net = registers(TILE, group.network[0])
    _mix(group, gates, at(group.expert_outputs, first_expert_output(group, tile, 0)), net)
    for k in range(TILE):
        output, _ = sigmoid(net[k], SATURATION)
        outputs[k] = output
        deltas[k] = (targets[k] - output) * counted[k]
    # Under cross-entropy, the sigmoid's slope cancels.
    if not group.mode.cross_entropy:
        for k in range(TILE):
            deltas[k] *= fma(1 - outputs[k], outputs[k], group.mode.sigmoid_prime_offset)


@inline
def _gate_after_sigmoid(group: Group, tile: int, gates: Any, targets: Any) -> None:
    """Fill a tile of `outputs` with the mixture of the experts' sigmoids, and `mixture_deltas`."""
    outputs = at(group.outputs, tile * TILE)
    deltas = at(group.mixture_deltas, tile * TILE)
    counted = at(group.patterns.counted, tile * TILE)
    expert_outputs = at(group.expert_outputs, first_expert_output(group, tile, 0))
    complements = at(group.complements, first_expert_output(group, tile, 0))
    for index in range(group.layout.experts * TILE):
        expert_outputs[index], complements[index] = sigmoid(expert_outputs[index], SATURATION)
    mixture = registers(TILE, group.network[0])
    _mix(group, gates, expert_outputs, mixture)
    for k in range(TILE):
        outputs[k] = mixture[k]
        deltas[k] = (targets[k] - mixture[k]) * counted[k]
    if group.mode.cross_entropy:
        # The delta is (t - y) / (y (1 - y)). Near y = 1, both t - y and 1 - y would round to 0,
        # so 1 - y is mixed from the complements, and t - y is taken as t (1 - y) + (t y - y).
        complement = registers(TILE, group.network[0])
        _mix(group, gates, complements, complement)
        for k in range(TILE):
            output = outputs[k]
            error = fma(targets[k], complement[k], fma(targets[k], output, 0 - output))
            deltas[k] = error * counted[k] / (output * complement[k])


@inline
def forward(group: Group, pattern: int, copies: Any, output_layer: Any) -> None:
    """Fill `outputs` and `mixture_deltas` for one pattern.

    copies: [row that is on], the copy of its weights that is current
    output_layer: the current copy of the weights from the hidden units
    """
    layout = group.layout
    _feed_inputs(group, pattern, copies)
    for tile in range(layout.tiles):
        gates = task_gates(group, task_of(group, pattern, tile))
        targets = at(group.patterns.targets, pattern * layout.outputs + tile * TILE)
        _feed_outputs(group, tile, output_layer)
        if group.mode.post_sigmoid:
            _gate_after_sigmoid(group, tile, gates, targets)
        else:
            _gate_before_sigmoid(group, tile, gates, targets)
