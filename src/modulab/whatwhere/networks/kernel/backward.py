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
    active_rows,
    expert_sizes,
    first_expert_output,
    for_each_expert,
    input_weights,
    learning_parameters,
    output_weights,
    task_gates,
    task_of,
)
from modulab.whatwhere.networks.kernel.layout import (
    ETA_BH,
    ETA_BO,
    ETA_HO,
    ETA_IH,
    MOMENTUM,
    TASKS,
    TILE,
)
from modulab.whatwhere.networks.kernel.momentum import (
    close_stretch,
    coasting_distance,
    last_step_share,
    moved,
    open_stretch,
)
from modulab.whatwhere.networks.kernel.schedule import Moves, other_copy, skip


@inline
def _fill_output_deltas(group: Group, task: int, tile: int, expert: int, deltas: Any) -> None:
    """Fill deltas[output], those of the net inputs to a tile of the expert's outputs."""
    gate = task_gates(group, task)[expert]
    for k in range(TILE):
        deltas[k] = group.mixture_deltas[tile * TILE + k]
        if group.layout.experts > 1:  # a lone expert's gate is 1
            deltas[k] *= gate
    if group.mode.post_sigmoid:
        outputs = at(group.expert_outputs, first_expert_output(group, tile, expert))
        complements = at(group.complements, first_expert_output(group, tile, expert))
        for k in range(TILE):
            deltas[k] *= fma(outputs[k], complements[k], group.mode.sigmoid_prime_offset)


@for_each_expert
def _update_output_weights(
    group: Group, expert: int, pattern: int, tile: int, layer_now: Any, layer_before: Any
) -> None:
    """Pass a tile's deltas back to `unit_deltas`, and write its next weights over the older copy.

    The last tile starts the sums in `unit_deltas`, so it must come first.
    """
    sizes = expert_sizes(group, expert)
    task = task_of(group, pattern, tile)
    parameters = learning_parameters(group, expert)
    momentum = parameters[MOMENTUM]
    unit_deltas = at(group.unit_deltas, sizes.first_unit)
    deltas = registers(TILE, momentum)
    _fill_output_deltas(group, task, tile, expert, deltas)
    if sizes.hidden == 0:  # its units are its outputs
        for k in range(TILE):
            unit_deltas[tile * TILE + k] = deltas[k]
        return

    activity = at(group.activity, sizes.first_unit)
    unit_rates = at(group.unit_rates, task * group.layout.units + sizes.first_unit)
    from_other_tiles = group.zeros if tile == group.layout.tiles - 1 else unit_deltas
    now = output_weights(layer_now, sizes, tile)
    before = output_weights(layer_before, sizes, tile)
    # Even and odd outputs are summed apart, so that each sum waits for half as many steps.
    sums = registers(2, momentum)
    for unit in range(sizes.hidden):
        rate = activity[unit] * unit_rates[unit]
        sums[0] = from_other_tiles[unit]
        for k in range(TILE):
            weight = now[k]
            if k == 1:
                sums[1] = weight * deltas[k]
            else:
                sums[k % 2] = fma(weight, deltas[k], sums[k % 2])
            before[k] = moved(weight, before[k], momentum, rate, deltas[k])
        unit_deltas[unit] = sums[0] + sums[1]
        now = at(now, TILE)
        before = at(before, TILE)
    bias_rate = parameters[ETA_BO]
    for k in range(TILE):
        before[k] = moved(now[k], before[k], momentum, bias_rate, deltas[k])


@for_each_expert
def _update_input_weights(group: Group, expert: int, moves: Moves, rows_on: int) -> None:
    """Move the weights of each row that is on to where they will be when it is next on."""
    sizes = expert_sizes(group, expert)
    parameters = learning_parameters(group, expert)
    momentum = parameters[MOMENTUM]
    eta_weight = ETA_IH if sizes.hidden > 0 else ETA_HO
    eta_bias = ETA_BH if sizes.hidden > 0 else ETA_BO
    deltas = registers(TILE, momentum)  # of the units' net inputs
    for unit in range(sizes.first_unit, sizes.end_unit, TILE):
        for k in range(TILE):
            deltas[k] = group.unit_deltas[unit + k]
        if sizes.hidden > 0:
            for k in range(TILE):
                activity = group.activity[unit + k]
                deltas[k] *= (1 - activity) * activity
        for entry in range(rows_on):
            is_bias = entry == rows_on - 1
            distance = coasting_distance(group, expert, moves.until[entry])
            kept = distance * momentum * last_step_share(group, expert, moves.since[entry])
            rate = distance * parameters[eta_bias if is_bias else eta_weight]
            now = input_weights(group, moves.copy[entry], unit)
            before = input_weights(group, other_copy(moves.copy[entry]), unit)
            for k in range(TILE):
                before[k] = moved(now[k], before[k], kept, rate, deltas[k])


@inline
def _fill_gate_deltas(group: Group, pattern: int) -> None:
    """For each task and expert, sum the expert's outputs weighted by the mixture's deltas."""
    layout = group.layout
    for index in range(TASKS * layout.experts):
        group.gate_deltas[index] = splat(0, group.network[0])
    for tile in range(layout.tiles):
        deltas = at(group.gate_deltas, task_of(group, pattern, tile) * layout.experts)
        for expert in range(layout.experts):
            outputs = at(group.expert_outputs, first_expert_output(group, tile, expert))
            for k in range(TILE):
                deltas[expert] += group.mixture_deltas[tile * TILE + k] * outputs[k]


@inline
def _update_gates(group: Group, task: int) -> None:
    """Take a step of gradient descent on the logits of the task's softmax.

    The logits are not stored: adding to one multiplies its gate, and the gates then sum to 1 again.
    """
    experts = group.layout.experts
    rate = group.network[group.layout.gate_rate]
    gates = task_gates(group, task)
    deltas = at(group.gate_deltas, task * experts)
    mean_delta = splat(0, rate)
    for expert in range(experts):
        mean_delta += gates[expert] * deltas[expert]
    total = splat(0, rate)
    for expert in range(experts):
        fall_in_logit = rate * gates[expert] * (mean_delta - deltas[expert])
        gates[expert] *= exp_of_negative(fall_in_logit, SATURATION)
        total += gates[expert]
    for expert in range(experts):
        gates[expert] /= total


@inline
def train_stretch(group: Group, order: np.ndarray, moves: Moves) -> None:
    """Learn from each pattern of order[step] in turn. `moves` is the schedule of that order."""
    layout = group.layout
    now = at(group.network, layout.output_layer)
    before = at(group.network, layout.output_layer_before)
    open_stretch(group, moves)
    moves = skip(moves, layout.rows)
    for pattern in order:
        rows_on = active_rows(group, pattern)
        forward(group, pattern, moves.copy, now)
        # Backwards, so as to start with what the cache saw last.
        for tile in range(layout.tiles - 1, -1, -1):
            _update_output_weights(group, pattern, tile, now, before)
        _update_input_weights(group, moves, rows_on)
        if group.mode.learns_gates:
            _fill_gate_deltas(group, pattern)
            for task in range(TASKS):
                _update_gates(group, task)
        now, before = before, now
        moves = skip(moves, rows_on)
    close_stretch(group, moves, len(order))
