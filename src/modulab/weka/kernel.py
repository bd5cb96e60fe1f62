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
MOST_LANES = 16

# Columns of an entry: a row of first-layer weights, as one sample uses it.
ENTRY_COLUMNS = 4
FORWARD, PUSH, DISTANCE, DECAY = range(ENTRY_COLUMNS)
# Columns of the table of layers. All but UNITS count vectors.
LAYER_COLUMNS = 4
UNITS, START, END, WEIGHTS = range(LAYER_COLUMNS)
# Rows of the scratch space, which has a place for each unit.
SCRATCH_ROWS = 4
ACTIVITY, DELTA, IS_REAL, IS_BIAS = range(SCRATCH_ROWS)


@inline
def _squash(net: Any, scratch: Any, vector: int) -> None:
    """Store one vector of units' sigmoids. Padding stays 0, and a bias unit 1."""
    odds = exp_of_negative(net, SATURATION)
    scratch[ACTIVITY][vector] = scratch[IS_REAL][vector] / (1 + odds) + scratch[IS_BIAS][vector]


@inline
def _feed_first(
    weights: Any, rows: Any, entries: Any, count: int, scratch: Any, vector: int
) -> None:
    """Activate the first layer's tile that starts at `vector`, from a sample's `count` entries."""
    net = registers(TILE, weights[0])
    for k in range(TILE):
        net[k] = splat(0, weights[0])
    for entry in range(count):
        row = at(weights, 2 * TILE * rows[entry])
        value = entries[ENTRY_COLUMNS * entry + FORWARD]
        for k in range(TILE):
            net[k] = fma(value, row[k], net[k])
    for k in range(TILE):
        _squash(net[k], scratch, vector + k)


@inline
def _update_first(weights: Any, rows: Any, entries: Any, count: int, deltas: Any) -> None:
    """Update one tile. Each row at once makes all its momentum's moves until its next use."""
    delta = registers(TILE, weights[0])
    for k in range(TILE):
        delta[k] = deltas[k]
    for entry in range(count):
        row = at(weights, 2 * TILE * rows[entry])
        columns = at(entries, ENTRY_COLUMNS * entry)
        push, distance, decay = columns[PUSH], columns[DISTANCE], columns[DECAY]
        for k in range(TILE):
            velocity = fma(push, delta[k], row[TILE + k])
            row[k] = fma(distance, velocity, row[k])
            row[TILE + k] = decay * velocity


@inline
def _tile_of(later: Any, below: Any, layer: Any, source: int) -> Any:
    """A layer's weights from the tile of units below that starts at the vector `source`."""
    return at(later, layer[WEIGHTS] + 2 * (source - below[START]) * layer[UNITS])


@inline
def _feed_later(later: Any, below: Any, layer: Any, scratch: Any, lanes: int) -> None:
    """Activate a later layer. Each unit's sum runs along a vector, which is added up at the end."""
    sums = registers(MOST_LANES, later[0])
    for vector in range(layer[END] - layer[START]):
        for lane in range(lanes):
            sums[lane] = splat(0, later[0])
        for source in range(below[START], below[END], TILE):
            activity = at(scratch[ACTIVITY], source)
            tile = _tile_of(later, below, layer, source)
            for lane in range(lanes):
                unit = vector * lanes + lane
                if unit < layer[UNITS]:
                    row = at(tile, 2 * TILE * unit)
                    for k in range(TILE):
                        sums[lane] = fma(row[k], activity[k], sums[lane])
        _squash(sum_each(sums), scratch, layer[START] + vector)


@inline
def _output_deltas(top: Any, label: int, lane_numbers: Any, scratch: Any, lanes: int) -> None:
    """Fill the outputs' deltas, for a target of 1 at the unit `label` and 0 at the others."""
    for vector in range(top[START], top[END]):
        output = scratch[ACTIVITY][vector]
        label_lane = label - (vector - top[START]) * lanes
        target = if_at_most(lane_numbers - label_lane, 0, 1, 0)
        scratch[DELTA][vector] = fma(target - output, output * (1 - output), TINY)


@inline
def _update_later(
    later: Any, below: Any, layer: Any, scratch: Any, rate: float, momentum: float
) -> None:
    """Update a later layer, and fill the deltas of the one below from the weights as they were."""
    deltas = scalars(at(scratch[DELTA], layer[START]))
    errors = registers(TILE, later[0])  # of the units below
    for source in range(below[START], below[END], TILE):
        activity = at(scratch[ACTIVITY], source)
        tile = _tile_of(later, below, layer, source)
        for k in range(TILE):
            errors[k] = splat(0, later[0])
        for unit in range(layer[UNITS]):
            row = at(tile, 2 * TILE * unit)
            delta = deltas[unit]
            for k in range(TILE):
                weight = row[k]
                errors[k] = fma(delta, weight, errors[k])
                velocity = fma(rate * delta, activity[k], momentum * row[TILE + k])
                row[k] = weight + velocity
                row[TILE + k] = velocity
        for k in range(TILE):
            scratch[DELTA][source + k] = fma(errors[k], activity[k] * (1 - activity[k]), TINY)


@kernel
def train(
    first: np.ndarray,
    later: np.ndarray,
    layers: np.ndarray,
    scratch_rows: np.ndarray,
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
    later: each lane's number, then per layer [tile below, unit, weight|velocity, unit below]
    layers: [layer, LAYER_COLUMNS]
    scratch_rows: [SCRATCH_ROWS, unit]
    rows: [entry], its row of `first`
    entries: [entry, ENTRY_COLUMNS]
    labels: [sample]
    """
    lanes = 8 * VECTOR_BYTES // np.finfo(first.dtype).bits  # a constant, unlike `itemsize`
    width = scratch_rows.shape[1] // lanes
    origin = vectors(scratch_rows)
    scratch = (origin, at(origin, width), at(origin, 2 * width), at(origin, 3 * width))
    table = scalars(layers)
    depth = len(layers)
    top = at(table, LAYER_COLUMNS * (depth - 1))
    first_end = table[END]
    row_count = first.shape[1]
    lane_numbers = vectors(later)[0]
    for _ in range(epochs):
        for sample in range(len(labels)):
            start = starts[sample]
            count = starts[sample + 1] - start
            own_rows = at(scalars(rows), start)
            own_entries = at(scalars(entries), ENTRY_COLUMNS * start)
            for vector in range(0, first_end, TILE):
                weights = at(vectors(first), 2 * vector * row_count)
                _feed_first(weights, own_rows, own_entries, count, scratch, vector)
            for number in range(1, depth):
                layer = at(table, LAYER_COLUMNS * number)
                below = at(table, LAYER_COLUMNS * (number - 1))
                _feed_later(vectors(later), below, layer, scratch, lanes)
            _output_deltas(top, labels[sample], lane_numbers, scratch, lanes)
            for number in range(depth - 1, 0, -1):
                layer = at(table, LAYER_COLUMNS * number)
                below = at(table, LAYER_COLUMNS * (number - 1))
                _update_later(vectors(later), below, layer, scratch, rate, momentum)
            for vector in range(0, first_end, TILE):
                weights = at(vectors(first), 2 * vector * row_count)
                _update_first(weights, own_rows, own_entries, count, at(scratch[DELTA], vector))
