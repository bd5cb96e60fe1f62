"""The weight changes after each pattern, and an epoch of them."""

from typing import Any

import numpy as np

from modulab.simd.compile import inline
from modulab.simd.exponential import exp_of_negative
from modulab.simd.vector import at, fma, registers, splat
from modulab.whatwhere.kernel.forward import forward, task_gates
from modulab.whatwhere.kernel.group import SATURATION, Group, coasting_after, input_weights
from modulab.whatwhere.kernel.layout import (
    END_UNIT,
    ETA_BH,
    ETA_BO,
    ETA_HO,
    ETA_IH,
    FIRST_UNIT,
    HIDDEN,
    MOMENTUM,
    RATES,
    SECOND,
    TASKS,
    TILE,
)


@inline
def _share_out_errors(g: Group, pattern: int, expert: int) -> None:
    """Fill the expert's `deltas`: minus the cost's slope against its outputs' net inputs."""
    for tile in range(g.layout.outputs // TILE):
        gate = g.network[g.layout.gates + task_gates(g, pattern, tile) + expert]
        signal, first = at(g.signal, tile * TILE), expert * g.layout.outputs + tile * TILE
        if g.layout.post_sigmoid:
            for k in range(TILE):
                slope = g.given[first + k] * g.complement[first + k]
                g.deltas[first + k] = gate * slope * signal[k]
        else:
            for k in range(TILE):
                g.deltas[first + k] = gate * signal[k]


@inline
def _update_outputs(g: Group, pattern: int, expert: int, now: Any, before: Any) -> None:
    """Write the next weights over those in `before`, and fill `unit_errors`.

    Taking the velocity as now - before halves the stores, which are what limits this loop.
    """
    spec = at(g.experts, 4 * expert)
    hidden, outputs = spec[HIDDEN], g.layout.outputs
    activity, errors = at(g.activity, spec[FIRST_UNIT]), at(g.unit_errors, spec[FIRST_UNIT])
    deltas = at(g.deltas, expert * outputs)
    if not hidden:
        for output in range(outputs):
            errors[output] = deltas[output]
        return
    rates = at(g.network, g.layout.rates + expert * RATES)
    momentum = rates[MOMENTUM]
    delta = registers(TILE, momentum)
    back = registers(2, momentum)  # two sums, so that each waits for half as many steps
    for j in range(hidden):
        errors[j] = splat(0, momentum)
    for tile in range(outputs // TILE - 1, -1, -1):  # first what the cache saw last
        task = g.patterns.tasks[pattern * (outputs // TILE) + tile]
        fed = at(g.fed, task * g.layout.units + spec[FIRST_UNIT])
        start = spec[SECOND] + tile * (hidden + 1) * TILE
        weights, older = at(now, start), at(before, start)
        for k in range(TILE):
            delta[k] = deltas[tile * TILE + k]
        for j in range(hidden):
            step = fed[j] * rates[ETA_HO]
            for k in range(TILE):
                weight = weights[k]
                back[k % 2] = fma(weight, delta[k], back[k % 2]) if k > 1 else weight * delta[k]
                older[k] = fma(step, delta[k], fma(momentum, weight - older[k], weight))
            errors[j] = fma(back[0] + back[1], fed[j], errors[j])
            weights, older = at(weights, TILE), at(older, TILE)
        step = rates[ETA_BO]
        for k in range(TILE):
            older[k] = fma(step, delta[k], fma(momentum, weights[k] - older[k], weights[k]))
    for j in range(hidden):
        errors[j] *= 1 - activity[j]


@inline
def _update_inputs(g: Group, pattern: int, step: int, expert: int) -> None:
    spec = at(g.experts, 4 * expert)
    rates = at(g.network, g.layout.rates + expert * RATES)
    weight_gene, bias_gene = (ETA_IH, ETA_BH) if spec[HIDDEN] else (ETA_HO, ETA_BO)
    momentum, weight_rate, bias_rate = rates[MOMENTUM], rates[weight_gene], rates[bias_gene]
    push = registers(TILE, momentum)
    for unit in range(spec[FIRST_UNIT], spec[END_UNIT], TILE):
        bias = input_weights(g, unit, g.layout.rows - 1)
        for k in range(TILE):
            error = g.unit_errors[unit + k]
            velocity = bias[TILE + k] = fma(momentum, bias[TILE + k], bias_rate * error)
            bias[k] += velocity
            push[k] = weight_rate * error
        for entry in range(g.patterns.starts[pattern], g.patterns.starts[pattern + 1] - 1):
            row = g.patterns.active[entry]
            weights = input_weights(g, unit, row)
            coasting = coasting_after(g, expert, step - g.last_step[row] + 1)
            distance, decay = coasting[0], coasting[1]
            for k in range(TILE):
                velocity = weights[TILE + k]
                weights[k] = fma(distance, velocity, weights[k] + push[k])
                weights[TILE + k] = fma(decay, velocity, push[k])


@inline
def _update_gates(g: Group, pattern: int) -> None:
    """Gradient descent on each task's softmax, applied as a factor on the gates themselves."""
    layout = g.layout
    rate = g.network[layout.rates + layout.experts * RATES]
    for index in range(TASKS * layout.experts):
        g.gate_pull[index] = splat(0, rate)
    for output in range(layout.outputs):
        pulls = at(g.gate_pull, task_gates(g, pattern, output // TILE))
        for expert in range(layout.experts):
            pulls[expert] += g.signal[output] * g.given[expert * layout.outputs + output]
    for task in range(TASKS):
        gates = at(g.network, layout.gates + task * layout.experts)
        pulls = at(g.gate_pull, task * layout.experts)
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
def _settle(g: Group, steps: int) -> None:
    """Bring every weight up to date and into its usual place."""
    layout = g.layout
    for expert in range(layout.experts):
        spec = at(g.experts, 4 * expert)
        for unit in range(spec[FIRST_UNIT], spec[END_UNIT], TILE):
            for row in range(layout.rows):
                weights = input_weights(g, unit, row)
                coasting = coasting_after(g, expert, steps - g.last_step[row])
                for k in range(TILE):
                    weights[k] = fma(coasting[0], weights[TILE + k], weights[k])
                    weights[TILE + k] *= coasting[1]
    for row in range(layout.rows):
        g.last_step[row] = 0
    if steps % 2:
        now, before = at(g.network, layout.second), at(g.network, layout.second_before)
        for index in range(layout.second_before - layout.second):
            now[index], before[index] = before[index], now[index]


@inline
def train_epoch(g: Group, order: np.ndarray) -> None:
    now, before = at(g.network, g.layout.second), at(g.network, g.layout.second_before)
    for step in range(len(order)):
        pattern = order[step]
        forward(g, pattern, step, now)
        for expert in range(g.layout.experts - 1, -1, -1):
            _share_out_errors(g, pattern, expert)
            _update_outputs(g, pattern, expert, now, before)
            _update_inputs(g, pattern, step, expert)
        if g.layout.learns_gates:
            _update_gates(g, pattern)
        for entry in range(g.patterns.starts[pattern], g.patterns.starts[pattern + 1]):
            g.last_step[g.patterns.active[entry]] = step + 1
        now, before = before, now
    _settle(g, len(order))
