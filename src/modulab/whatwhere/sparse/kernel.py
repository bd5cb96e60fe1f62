"""Online back-propagation with momentum, through masked weights and from real inputs.

A vector holds a *block* of one network's hidden units. For each block, a network has a *cell* for
each input, for the bias and for each output. A cell is three vectors: two copies of its weights,
and a mask that is 1 where the connection exists. A weight whose mask is 0 is 0, and stays so.

One copy has the weights as they are `now`, and the other as they were a step before. Their
difference is the velocity, and each step overwrites the older copy. That takes one store for a
weight and not two, and stores set the speed. Between calls the first copy is the newer.

One small network would leave the processor waiting on its own chain of steps, so a *group* of
networks takes each step together. The group's outputs lie end to end along vectors, each in a
*slot*. No network's result depends on the rest of its group.
"""

from typing import Any, NamedTuple

import numpy as np

from modulab.simd.compile import inline, kernel
from modulab.simd.exponential import sigmoid
from modulab.simd.vector import at, fma, if_at_most, lanes, scalars, splat, sum_each, vectors
from modulab.whatwhere.networks.kernel.momentum import moved

LANES = lanes(np.float32)
FIRST_COPY, SECOND_COPY, MASK = range(3)  # the vectors of a cell
CELL = 3
ETA_IH, ETA_BH, ETA_HO, ETA_BO, MOMENTUM = range(5)  # a network's learning parameters
PARAMETERS = 5
# The rows of a group's `slots`.
BIAS, BIAS_BEFORE, BIAS_RATE, BIAS_MOMENTUM, OUTPUT, DELTA, MISSES = range(7)
SLOT_ROWS = 7

SATURATION = 30.0  # a sigmoid stops within 1e-13 of 0 and 1


class Layout(NamedTuple):
    """The sizes of a network, and where its parts start in its row of floats. Cells come first."""

    inputs: int
    outputs: int
    blocks: int
    cells: int  # in a block
    output_biases: int
    output_biases_before: int
    parameters: int
    size: int  # a whole number of vectors


class Mode(NamedTuple):
    cross_entropy: bool
    target_offset: float
    tolerance: float
    sigmoid_prime_offset: float


class Group(NamedTuple):
    """The task, and room for the networks that are in hand. From `targets` on, all are aligned."""

    inputs: np.ndarray  # [pattern, input]
    # The inputs that are not 0, each [pattern, entry]. Zeros pad them to one even number.
    active_places: np.ndarray  # of their cells in a block, in vectors
    active_values: np.ndarray
    targets: np.ndarray  # [pattern, slot]: 0 or 1
    networks: np.ndarray  # [member, size]
    activity: np.ndarray  # [member, block, lane]
    products: np.ndarray  # [slot, lane]: the terms of an output's net input
    slots: np.ndarray  # [row, slot]


@inline
def _cells(layout: Layout, group: Group, member: int, block: int) -> Any:
    """Point to the first cell of a block."""
    start = member * (layout.size // LANES) + block * layout.cells * CELL
    return at(vectors(group.networks), start)


@inline
def _other_copy(copy: int) -> int:
    return FIRST_COPY + SECOND_COPY - copy


@inline
def _slot_vectors(group: Group, row: int) -> Any:
    return at(vectors(group.slots), row * (group.slots.shape[1] // LANES))


@inline
def _target_vectors(group: Group, pattern: int) -> Any:
    return at(vectors(group.targets), pattern * (group.targets.shape[1] // LANES))


@inline
def _vectors_in_use(layout: Layout, count: int) -> int:
    """How many vectors of slots the outputs of `count` networks fill."""
    return (count * layout.outputs + LANES - 1) // LANES


@inline
def _load(layout: Layout, group: Group, networks: np.ndarray, members: np.ndarray) -> None:
    """Copy these rows of `networks` into the group."""
    for member in range(len(members)):
        row = networks[members[member]]
        for place in range(layout.size):
            group.networks[member, place] = row[place]
        for output in range(layout.outputs):
            slot = member * layout.outputs + output
            group.slots[BIAS, slot] = row[layout.output_biases + output]
            group.slots[BIAS_BEFORE, slot] = row[layout.output_biases_before + output]
            group.slots[BIAS_RATE, slot] = row[layout.parameters + ETA_BO]
            group.slots[BIAS_MOMENTUM, slot] = row[layout.parameters + MOMENTUM]


@inline
def _store(layout: Layout, group: Group, networks: np.ndarray, members: np.ndarray) -> None:
    """Copy the group back into those rows."""
    for member in range(len(members)):
        row = networks[members[member]]
        for place in range(layout.output_biases):
            row[place] = group.networks[member, place]
        for output in range(layout.outputs):
            slot = member * layout.outputs + output
            row[layout.output_biases + output] = group.slots[BIAS, slot]
            row[layout.output_biases_before + output] = group.slots[BIAS_BEFORE, slot]


@inline
def _net_input(layout: Layout, group: Group, weights: Any, pattern: int) -> Any:
    """Return a block's, given one copy of its first cell's weights.

    Even and odd entries are summed apart, so that each sum waits for half as many steps.
    """
    entries = group.active_places.shape[1]
    places = at(scalars(group.active_places), pattern * entries)
    values = at(scalars(group.active_values), pattern * entries)
    even = weights[layout.inputs * CELL]  # starting from the bias
    odd = splat(0, even)
    for pair in range(entries // 2):
        first, second = 2 * pair, 2 * pair + 1
        even = fma(values[first], weights[places[first]], even)
        odd = fma(values[second], weights[places[second]], odd)
    return even + odd


@inline
def _forward(layout: Layout, group: Group, count: int, pattern: int, now: int) -> None:
    """Fill `activity` and the slots' OUTPUT, for the group's first `count` networks."""
    activity = vectors(group.activity)
    for member in range(count):
        for block in range(layout.blocks):
            weights = at(_cells(layout, group, member, block), now)
            net = _net_input(layout, group, weights, pattern)
            activity[member * layout.blocks + block], _ = sigmoid(net, SATURATION)

    for member in range(count):
        products = at(vectors(group.products), member * layout.outputs)
        for block in range(layout.blocks):
            weights = at(_cells(layout, group, member, block), (layout.inputs + 1) * CELL + now)
            hidden = activity[member * layout.blocks + block]
            for output in range(layout.outputs):
                so_far = products[output] if block > 0 else splat(0, hidden)
                products[output] = fma(hidden, weights[output * CELL], so_far)

    biases = _slot_vectors(group, BIAS)
    outputs = _slot_vectors(group, OUTPUT)
    for index in range(_vectors_in_use(layout, count)):
        net = sum_each(at(vectors(group.products), index * LANES)) + biases[index]
        outputs[index], _ = sigmoid(net, SATURATION)


@inline
def _fill_deltas_and_move_biases(
    layout: Layout, mode: Mode, group: Group, count: int, pattern: int
) -> None:
    """Of the outputs. A delta is minus the cost's slope against a unit's net input."""
    binary_targets = _target_vectors(group, pattern)
    biases = _slot_vectors(group, BIAS)
    biases_before = _slot_vectors(group, BIAS_BEFORE)
    for index in range(_vectors_in_use(layout, count)):
        output = _slot_vectors(group, OUTPUT)[index]
        target = fma(binary_targets[index], 1 - 2 * mode.target_offset, mode.target_offset)
        delta = target - output
        if not mode.cross_entropy:  # under which the sigmoid's slope cancels
            delta *= fma(output, 1 - output, mode.sigmoid_prime_offset)
        _slot_vectors(group, DELTA)[index] = delta

        bias = biases[index]
        momentum = _slot_vectors(group, BIAS_MOMENTUM)[index]
        rate = _slot_vectors(group, BIAS_RATE)[index]
        biases[index] = moved(bias, biases_before[index], momentum, rate, delta)
        biases_before[index] = bias


@inline
def _move(cell: Any, now: int, momentum: Any, signal: Any, scaled_delta: Any) -> None:
    """Move a cell's weights by signal * scaled_delta, plus their momentum."""
    before = _other_copy(now)
    cell[before] = moved(cell[now], cell[before], momentum, signal, scaled_delta * cell[MASK])


@inline
def _move_block(
    layout: Layout, group: Group, member: int, block: int, pattern: int, now: int
) -> None:
    """Pass the outputs' deltas back to a block of hidden units, and move all its weights."""
    parameters = at(scalars(group.networks), member * layout.size + layout.parameters)
    hidden = vectors(group.activity)[member * layout.blocks + block]
    momentum = splat(parameters[MOMENTUM], hidden)
    cells = _cells(layout, group, member, block)

    output_deltas = at(scalars(_slot_vectors(group, DELTA)), member * layout.outputs)
    scaled_hidden = hidden * parameters[ETA_HO]
    delta = splat(0, hidden)
    for output in range(layout.outputs):
        cell = at(cells, (layout.inputs + 1 + output) * CELL)
        delta = fma(cell[now], output_deltas[output], delta)
        _move(cell, now, momentum, output_deltas[output], scaled_hidden)
    delta *= hidden * (1 - hidden)

    inputs = at(scalars(group.inputs), pattern * layout.inputs)
    scaled_delta = delta * parameters[ETA_IH]
    for source in range(layout.inputs):
        _move(at(cells, source * CELL), now, momentum, inputs[source], scaled_delta)
    _move(at(cells, layout.inputs * CELL), now, momentum, parameters[ETA_BH], delta)


@inline
def _swap_copies(layout: Layout, group: Group, member: int) -> None:
    cell = _cells(layout, group, member, 0)
    for _ in range(layout.blocks * layout.cells):
        cell[FIRST_COPY], cell[SECOND_COPY] = cell[SECOND_COPY], cell[FIRST_COPY]
        cell = at(cell, CELL)


@inline
def _train(layout: Layout, mode: Mode, group: Group, count: int, order: np.ndarray) -> None:
    """Let the group's first `count` networks learn from each pattern of order[step] in turn."""
    for step, pattern in enumerate(order):
        now = FIRST_COPY if step % 2 == 0 else SECOND_COPY
        _forward(layout, group, count, pattern, now)
        _fill_deltas_and_move_biases(layout, mode, group, count, pattern)
        for member in range(count):
            for block in range(layout.blocks):
                _move_block(layout, group, member, block, pattern, now)
    if len(order) % 2 == 1:
        for member in range(count):
            _swap_copies(layout, group, member)


@inline
def _test(
    layout: Layout, mode: Mode, group: Group, members: np.ndarray, outputs: np.ndarray
) -> None:
    """Count each slot's MISSES over all patterns, and fill `outputs` unless it is empty."""
    misses = _slot_vectors(group, MISSES)
    in_use = _vectors_in_use(layout, len(members))
    for index in range(in_use):
        misses[index] = splat(0, misses[index])
    for pattern in range(len(group.inputs)):
        _forward(layout, group, len(members), pattern, FIRST_COPY)
        for index in range(in_use):
            error = _slot_vectors(group, OUTPUT)[index] - _target_vectors(group, pattern)[index]
            misses[index] += if_at_most(error, mode.tolerance, 0, 1)
        if len(outputs) > 0:
            for member in range(len(members)):
                for output in range(layout.outputs):
                    slot = member * layout.outputs + output
                    outputs[members[member], pattern, output] = group.slots[OUTPUT, slot]


@kernel
def train_and_test(
    fields: tuple,
    networks: np.ndarray,
    members: np.ndarray,
    order: np.ndarray,
    misses: np.ndarray,
    outputs: np.ndarray,
) -> None:
    """Train networks[members] in place on the patterns order[step], and then test them.

    fields: those of a Layout, a Mode and a Group, as the plain tuples that pass to numba fastest
    misses: [network, output], to fill with the patterns beyond the tolerance; if empty, no test
    outputs: [network, pattern, output], to fill in that test; or empty
    """
    layout = Layout(*fields[0])
    mode = Mode(*fields[1])
    group = Group(*fields[2])
    for start in range(0, len(members), len(group.networks)):
        in_hand = members[start : start + len(group.networks)]
        _load(layout, group, networks, in_hand)
        _train(layout, mode, group, len(in_hand), order)
        _store(layout, group, networks, in_hand)

        if len(misses) > 0:
            _test(layout, mode, group, in_hand, outputs)
            for member in range(len(in_hand)):
                for output in range(layout.outputs):
                    slot = member * layout.outputs + output
                    misses[in_hand[member], output] = group.slots[MISSES, slot]
