"""Weka's online back-propagation, with a layer's units along the lanes of a vector.

Layers are cut into tiles that fit in registers. A tile of weights is followed by its velocities.
A hidden layer ends in a unit that is always 1, whose outgoing weights are the next biases.
"""

from typing import Any

import numpy as np

from modulab.simd.compile import inline, kernel
from modulab.simd.exponential import exp_of_negative
from modulab.simd.vector import (
    VECTOR_BYTES,
    at,
    fma,
    if_at_most,
    registers,
    scalars,
    splat,
    sum_each,
    vectors,
)

TILE = 7 if VECTOR_BYTES == 32 else 4  # vectors; the paper's 50 units just fit
SATURATION = 45.0  # as in Weka
TINY = 1e-16  # added to every delta: times the least activity, it is still no slow denormal

# Columns of an entry: a row of first-layer weights, as one sample uses it.
FORWARD, PUSH, DISTANCE, DECAY = range(4)
# Columns of the table of layers. All but UNITS count vectors.
UNITS, START, END, WEIGHTS = range(4)
# Rows of the room, which has a place for each unit.
ACTIVITY, DELTA, IS_REAL, IS_BIAS = range(4)


@inline
def _squash(net: Any, room: Any, unit: int) -> None:
    odds = exp_of_negative(net, SATURATION)
    room[ACTIVITY][unit] = room[IS_REAL][unit] / (1 + odds) + room[IS_BIAS][unit]


@inline
def _feed_first(weights: Any, rows: Any, entries: Any, count: int, room: Any, unit: int) -> None:
    net = registers(TILE, weights[0])
    for k in range(TILE):
        net[k] = splat(0, weights[0])
    for entry in range(count):
        row, value = at(weights, 2 * TILE * rows[entry]), entries[4 * entry + FORWARD]
        for k in range(TILE):
            net[k] = fma(value, row[k], net[k])
    for k in range(TILE):
        _squash(net[k], room, unit + k)


@inline
def _update_first(weights: Any, rows: Any, entries: Any, count: int, deltas: Any) -> None:
    """Each row at once makes all the moves that its momentum would before its next use."""
    delta = registers(TILE, weights[0])
    for k in range(TILE):
        delta[k] = deltas[k]
    for entry in range(count):
        row, of = at(weights, 2 * TILE * rows[entry]), at(entries, 4 * entry)
        push, distance, decay = of[PUSH], of[DISTANCE], of[DECAY]
        for k in range(TILE):
            velocity = fma(push, delta[k], row[TILE + k])
            row[k] = fma(distance, velocity, row[k])
            row[TILE + k] = decay * velocity


@inline
def _feed_later(later: Any, below: Any, layer: Any, room: Any, lanes: int) -> None:
    sums = registers(16, later[0])
    for vector in range(layer[END] - layer[START]):
        for lane in range(lanes):
            sums[lane] = splat(0, later[0])
        for source in range(below[START], below[END], TILE):
            activity = at(room[ACTIVITY], source)
            tile = at(later, layer[WEIGHTS] + 2 * (source - below[START]) * layer[UNITS])
            for lane in range(lanes):
                if vector * lanes + lane < layer[UNITS]:
                    row = at(tile, 2 * TILE * (vector * lanes + lane))
                    for k in range(TILE):
                        sums[lane] = fma(row[k], activity[k], sums[lane])
        _squash(sum_each(sums), room, layer[START] + vector)


@inline
def _update_later(
    later: Any, below: Any, layer: Any, room: Any, rate: float, momentum: float
) -> None:
    """Also fills the deltas of the layer below, from the weights as they were."""
    deltas = scalars(at(room[DELTA], layer[START]))
    back = registers(TILE, later[0])
    for source in range(below[START], below[END], TILE):
        activity = at(room[ACTIVITY], source)
        tile = at(later, layer[WEIGHTS] + 2 * (source - below[START]) * layer[UNITS])
        for k in range(TILE):
            back[k] = splat(0, later[0])
        for unit in range(layer[UNITS]):
            row, delta = at(tile, 2 * TILE * unit), deltas[unit]
            for k in range(TILE):
                weight = row[k]
                back[k] = fma(delta, weight, back[k])
                velocity = fma(rate * delta, activity[k], momentum * row[TILE + k])
                row[k], row[TILE + k] = weight + velocity, velocity
        for k in range(TILE):
            room[DELTA][source + k] = fma(back[k], activity[k] * (1 - activity[k]), TINY)


@kernel
def train(
    first: np.ndarray,
    later: np.ndarray,
    layers: np.ndarray,
    unit_room: np.ndarray,
    starts: np.ndarray,
    rows: np.ndarray,
    entries: np.ndarray,
    labels: np.ndarray,
    rate: float,
    momentum: float,
    epochs: int,
) -> None:
    """Train in place on the samples in order. Sample s has entries starts[s] to starts[s + 1].

    first: [tile, row, weight|velocity, unit]
    later: per layer, [tile below, unit, weight|velocity, unit below]
    """
    lanes = 8 * VECTOR_BYTES // np.finfo(first.dtype).bits  # a constant, unlike `itemsize`
    all_room, width = vectors(unit_room), unit_room.shape[1] // lanes
    room = (all_room, at(all_room, width), at(all_room, 2 * width), at(all_room, 3 * width))
    table, depth, row_count = scalars(layers), len(layers), first.shape[1]
    top, first_end = at(table, 4 * (depth - 1)), table[END]
    place = vectors(later)[0]  # the start of `later` holds each lane's number
    for _ in range(epochs):
        for sample in range(len(labels)):
            start, count = starts[sample], starts[sample + 1] - starts[sample]
            used, values = at(scalars(rows), start), at(scalars(entries), 4 * start)
            for unit in range(0, first_end, TILE):
                weights = at(vectors(first), 2 * unit * row_count)
                _feed_first(weights, used, values, count, room, unit)
            for layer in range(4, 4 * depth, 4):
                _feed_later(vectors(later), at(table, layer - 4), at(table, layer), room, lanes)
            for unit in range(top[START], top[END]):
                output = room[ACTIVITY][unit]
                label = labels[sample] - (unit - top[START]) * lanes
                error = if_at_most(place - label, 0, 1, 0) - output
                room[DELTA][unit] = fma(error, output * (1 - output), TINY)
            for layer in range(4 * depth - 4, 0, -4):
                below, above = at(table, layer - 4), at(table, layer)
                _update_later(vectors(later), below, above, room, rate, momentum)
            for unit in range(0, first_end, TILE):
                weights = at(vectors(first), 2 * unit * row_count)
                _update_first(weights, used, values, count, at(room[DELTA], unit))
