"""Arranging weights and samples for the kernel, and reading the trained weights back.

A sample is a baseline plus sparse departures from it, and only the weights of attributes that
depart are touched. The baseline's share, which is exact, lives in two extra rows of weights: the
net input at the baseline, and a change common to all rows in proportion to their baseline.
"""

import math
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import sparse

from modulab.simd.vector import aligned_zeros, lanes
from modulab.weka import kernel

MOVES_PER_CALL = 500_000_000  # of weights: a fraction of a second, so that Ctrl-C is heard
MOVES_PER_SAMPLE = 1000  # about what a sample costs besides its weights
EXTRA_ROWS = 2  # of first-layer weights, for the baseline


def _steps_until_reuse(rows: np.ndarray, samples: np.ndarray, count: int) -> np.ndarray:
    """For each entry, the samples until its row is next used, going round into the next epoch.

    `rows` and `samples` are each entry's, and an epoch has `count` samples.
    """
    by_row = np.argsort(rows, kind="stable")
    uses = samples[by_row]  # row by row, the samples that use it
    firsts = np.flatnonzero(np.diff(rows[by_row], prepend=-1))
    lasts = np.append(firsts[1:], len(rows)) - 1
    next_uses = np.roll(uses, -1)
    next_uses[lasts] = uses[firsts] + count
    steps = np.empty_like(samples)
    steps[by_row] = next_uses - uses
    return steps


class Samples:
    """The training set, as the kernel's entries: one for each row of weights that a sample uses."""

    def __init__(self, departures: sparse.csr_array, baseline: np.ndarray, dtype: np.dtype) -> None:
        self.count, attributes = departures.shape
        every_sample = sparse.csr_array(np.ones((self.count, EXTRA_ROWS)))
        table = sparse.hstack([departures, every_sample], format="csr")
        self.starts = table.indptr.astype(np.int64)
        self.rows = table.indices.astype(np.int64)
        is_baseline_row = self.rows == attributes
        is_common_row = self.rows == attributes + 1
        overlap = departures @ baseline

        # What multiplies a row of weights in the forward pass, and the delta in its update.
        self.entries = np.zeros((table.nnz, kernel.ENTRY_COLUMNS), dtype)
        self.entries[:, kernel.FORWARD] = table.data
        self.entries[is_common_row, kernel.FORWARD] = overlap
        self._update_inputs = table.data
        self._update_inputs[is_baseline_row] = 1 + baseline @ baseline + overlap

        self._sample = np.repeat(np.arange(self.count), np.diff(self.starts))
        self._steps = _steps_until_reuse(self.rows, self._sample, self.count)

    def prepare(self, rate: float, momentum: float, last_epoch: bool) -> None:
        """Fill in how far momentum carries each row before its next use, or training's end."""
        steps = self._steps
        if last_epoch:
            steps = np.minimum(steps, self.count - self._sample)
        powers = momentum ** np.arange(self.count + 1.0)
        negligible = np.finfo(self.entries.dtype).eps ** 1.5  # and on the way to slow denormals
        powers[powers < negligible] = 0
        self.entries[:, kernel.PUSH] = rate * self._update_inputs
        self.entries[:, kernel.DISTANCE] = np.cumsum(powers)[steps - 1]
        self.entries[:, kernel.DECAY] = powers[steps]


def _rounded_up(count: int, multiple: int) -> int:
    return math.ceil(count / multiple) * multiple


def _weights_in(tiles: np.ndarray) -> np.ndarray:
    """A view [row, tile, place] of the weights in tiles [tile, row, weight|velocity, place]."""
    return tiles[:, :, 0].swapaxes(0, 1)


class Tiles:
    """A network in the kernel's layout: the first layer by input, the later ones by unit.

    `first`, `later`, `layers` and `scratch` are the arguments that `kernel.train` describes.
    """

    def __init__(self, rows: int, sizes: list[int], dtype: np.dtype) -> None:
        """For `rows` of first-layer weights, and layers of `sizes` units, ending in the outputs."""
        per_vector = lanes(dtype)
        per_tile = kernel.TILE * per_vector
        widths = [_rounded_up(size + 1, per_tile) for size in sizes]  # with the bias unit
        if len(sizes) > 1:  # then the outputs are read by vector, and feed nothing
            widths[-1] = _rounded_up(sizes[-1], per_vector)
        ends = np.cumsum(widths)
        starts = ends - widths

        # `later` starts with each lane's number. Then each layer has its weights and velocities.
        lengths = [2 * below * size for below, size in zip(widths[:-1], sizes[1:], strict=True)]
        offsets = np.cumsum([per_vector, *lengths])
        self.first = aligned_zeros((widths[0] // per_tile, rows, 2, per_tile), dtype)
        self.later = aligned_zeros(offsets[-1], dtype)
        self.later[:per_vector] = range(per_vector)

        self.layers = np.zeros((len(sizes), kernel.LAYER_COLUMNS), np.int64)
        self.layers[:, kernel.UNITS] = sizes
        self.layers[:, kernel.START] = starts // per_vector
        self.layers[:, kernel.END] = ends // per_vector
        self.layers[1:, kernel.WEIGHTS] = offsets[:-1] // per_vector

        self.scratch = aligned_zeros((kernel.SCRATCH_ROWS, ends[-1]), dtype)
        for start, size in zip(starts, sizes, strict=True):
            self.scratch[kernel.IS_REAL, start : start + size] = 1
        bias_units = (starts + sizes)[:-1]
        self.scratch[kernel.IS_BIAS, bias_units] = 1

        self._views = [_weights_in(self.first)]
        for (start, end), size in zip(pairwise(offsets), sizes[1:], strict=True):
            self._views.append(_weights_in(self.later[start:end].reshape(-1, size, 2, per_tile)))
        self._columns = [sizes[0]] + [size + 1 for size in sizes[:-1]]

    def write(self, matrices: list[np.ndarray]) -> None:
        """Set the weights: the first layer's as [row, unit], the rest as [unit, unit below]."""
        for view, matrix in zip(self._views, matrices, strict=True):
            padding = view[0].size - matrix.shape[1]
            view[:] = np.pad(matrix, [(0, 0), (0, padding)]).reshape(view.shape)

    def read(self) -> list[np.ndarray]:
        """The weights, as `write` takes them."""
        matrices = []
        for view, columns in zip(self._views, self._columns, strict=True):
            padded = view.reshape(len(view), -1)
            matrices.append(padded[:, :columns].astype(float))
        return matrices


def _run_epochs(
    network: Tiles, samples: Samples, labels: np.ndarray, rate: Any, momentum: Any, epochs: int
) -> None:
    """In calls of bounded length: several epochs in one, or one long epoch in several."""
    first_layer_moves = len(samples.rows) * network.first[:, 0].size
    moves_per_epoch = first_layer_moves + len(labels) * (network.later.size + MOVES_PER_SAMPLE)
    epochs_per_call = 1 + MOVES_PER_CALL // moves_per_epoch
    samples_per_call = 1 + MOVES_PER_CALL * len(labels) // moves_per_epoch
    for epochs_left in range(epochs, 0, -epochs_per_call):
        for start in range(0, len(labels), samples_per_call):
            kernel.train(
                network.first,
                network.later,
                network.layers,
                network.scratch,
                samples.starts[start:],
                samples.rows,
                samples.entries,
                labels[start : start + samples_per_call],
                rate,
                momentum,
                min(epochs_left, epochs_per_call),
            )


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
    """The weights after training in `dtype`. Each layer's are [from unit then bias, to unit].

    The samples are `baseline` [attribute] plus `departures` [sample, attribute], and `labels`
    [sample] are the outputs that should be on.
    """
    first, biases = weights[0][:-1], weights[0][-1]
    net_at_baseline = biases + baseline @ first
    common_change = np.zeros_like(biases)
    network = Tiles(len(first) + EXTRA_ROWS, [layer.shape[1] for layer in weights], dtype)
    later = [layer.T for layer in weights[1:]]
    network.write([np.vstack([first, net_at_baseline, common_change]), *later])

    samples = Samples(departures, baseline, dtype)
    for count, last_epoch in [(epochs - 1, False), (1, True)]:
        samples.prepare(rate, momentum, last_epoch)
        _run_epochs(network, samples, labels, dtype.type(rate), dtype.type(momentum), count)

    extended, *later = network.read()
    net_at_baseline, common_change = extended[-EXTRA_ROWS:]
    first = extended[:-EXTRA_ROWS] + np.outer(baseline, common_change)
    biases = net_at_baseline - baseline @ first
    return [np.vstack([first, biases]), *(layer.T for layer in later)]
