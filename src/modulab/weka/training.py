"""Arranging weights and samples for the kernel, and reading the trained weights back.

A sample is a baseline plus sparse departures from it, and only the weights of attributes that
depart are touched. The baseline's share, which is exact, lives in two extra rows of weights: the
net input at the baseline, and a change common to all rows in proportion to their baseline.
"""

import numpy as np
from scipy import sparse

from modulab.simd.vector import aligned_zeros, lanes
from modulab.weka import kernel

MOVES_PER_CALL = 500_000_000  # a fraction of a second, so that Ctrl-C is heard


def _steps_until(rows: np.ndarray, samples: np.ndarray, count: int) -> np.ndarray:
    """For each entry, the samples until its row is next used, going round into the next epoch."""
    by_row = np.argsort(rows, kind="stable")
    firsts = np.flatnonzero(np.diff(rows[by_row], prepend=-1))
    following = np.roll(samples[by_row], -1)
    following[np.roll(firsts, -1) - 1] = samples[by_row[firsts]] + count
    steps = np.empty_like(samples)
    steps[by_row] = following - samples[by_row]
    return steps


class Samples:
    """The training set, as the kernel's entries."""

    def __init__(self, departures: sparse.csr_array, baseline: np.ndarray, dtype: np.dtype) -> None:
        self.count, attributes = departures.shape
        ones = np.ones(self.count)
        table = sparse.hstack([departures, sparse.csr_array(np.c_[ones, ones])], format="csr")
        self.starts, self.rows = table.indptr.astype(np.int64), table.indices.astype(np.int64)
        self.entries = np.zeros((table.nnz, 4), dtype)
        forward, self._inputs = self.entries[:, kernel.FORWARD], table.data
        forward[:] = self._inputs
        overlap = departures @ baseline
        self._inputs[self.rows == attributes] = 1 + baseline @ baseline + overlap
        forward[self.rows == attributes + 1] = overlap
        self._sample = np.repeat(np.arange(self.count), np.diff(self.starts))
        self._steps = _steps_until(self.rows, self._sample, self.count)

    def prepare(self, rate: float, momentum: float, last_epoch: bool) -> None:
        steps = np.minimum(self._steps, self.count - self._sample) if last_epoch else self._steps
        powers = momentum ** np.arange(self.count + 1.0)
        powers[powers < np.finfo(self.entries.dtype).eps ** 1.5] = 0
        self.entries[:, kernel.PUSH] = rate * self._inputs
        self.entries[:, kernel.DISTANCE] = np.cumsum(powers)[steps - 1]
        self.entries[:, kernel.DECAY] = powers[steps]


class Tiles:
    """A network in the kernel's layout: the first layer by input, the later ones by unit."""

    def __init__(self, rows: int, sizes: list[int], dtype: np.dtype) -> None:
        per_vector = lanes(dtype)
        per_tile = kernel.TILE * per_vector
        widths = [-(-(size + 1) // per_tile) * per_tile for size in sizes]
        if len(sizes) > 1:
            widths[-1] = -(-sizes[-1] // per_vector) * per_vector
        ends = np.cumsum(widths)
        starts = ends - widths
        offsets = np.cumsum([per_vector, *(2 * np.array(widths[:-1], int) * sizes[1:])])

        first = aligned_zeros((widths[0] // per_tile, rows, 2, per_tile), dtype)
        later = aligned_zeros(offsets[-1], dtype)
        later[:per_vector] = range(per_vector)
        room = aligned_zeros((4, ends[-1]), dtype)
        for start, size in zip(starts, sizes, strict=True):
            room[kernel.IS_REAL, start : start + size] = 1
        room[kernel.IS_BIAS, (starts + sizes)[:-1]] = 1
        places = np.c_[starts, ends, [0, *offsets[:-1]]] // per_vector
        self.arrays = (first, later, np.column_stack([sizes, places]).astype(np.int64), room)

        tiled = [first] + [
            later[start:end].reshape(-1, size, 2, per_tile)
            for start, end, size in zip(offsets[:-1], offsets[1:], sizes[1:], strict=True)
        ]
        self._views = [tiles[:, :, 0].swapaxes(0, 1) for tiles in tiled]
        self._columns = [sizes[0]] + [size + 1 for size in sizes[:-1]]

    def write(self, matrices: list[np.ndarray]) -> None:
        for view, matrix in zip(self._views, matrices, strict=True):
            padding = view[0].size - matrix.shape[1]
            view[:] = np.pad(matrix, [(0, 0), (0, padding)]).reshape(view.shape)

    def read(self) -> list[np.ndarray]:
        pairs = zip(self._views, self._columns, strict=True)
        return [view.reshape(len(view), -1)[:, :used].astype(float) for view, used in pairs]


def train(
    weights: list[np.ndarray],
    departures: sparse.csr_array,
    baseline: np.ndarray,
    labels: np.ndarray,
    rate: float,
    momentum: float,
    epochs: int,
    dtype: np.dtype,
) -> list[np.ndarray]:
    """The weights after training. Each layer's are [from unit then bias, to unit]."""
    first, bias = weights[0][:-1], weights[0][-1]
    network = Tiles(len(first) + 2, [layer.shape[1] for layer in weights], dtype)
    extended = np.vstack([first, bias + baseline @ first, np.zeros_like(bias)])
    network.write([extended, *(layer.T for layer in weights[1:])])

    samples = Samples(departures, baseline, dtype)
    first_tiles, later_tiles = network.arrays[:2]
    moves = len(samples.rows) * first_tiles[:, 0].size + len(labels) * (later_tiles.size + 1000)
    per_call, stretch = 1 + MOVES_PER_CALL // moves, 1 + MOVES_PER_CALL * len(labels) // moves

    def run(count: int) -> None:
        """Several epochs in one call, or one long epoch in several."""
        for start in range(0, len(labels), stretch):
            part = (
                samples.starts[start:],
                samples.rows,
                samples.entries,
                labels[start : start + stretch],
            )
            kernel.train(*network.arrays, *part, dtype.type(rate), dtype.type(momentum), count)

    samples.prepare(rate, momentum, last_epoch=False)
    for left in range(epochs - 1, 0, -per_call):
        run(min(left, per_call))
    samples.prepare(rate, momentum, last_epoch=True)
    run(1)

    extended, *later = network.read()
    first = extended[:-2] + np.outer(baseline, extended[-1])
    return [np.vstack([first, extended[-2] - baseline @ first]), *(layer.T for layer in later)]
