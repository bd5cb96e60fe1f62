"""A kind of network, as the flat arrays and offsets that the kernel reads."""

import numpy as np

from modulab.settings.task import Rows
from modulab.settings.whatwhere import NetworkSettings
from modulab.whatwhere.networks.kernel.layout import (
    LANES,
    RATES,
    TASKS,
    TILE,
    Layout,
    Patterns,
    padded,
)

CACHED_WEIGHTS = 450  # to the outputs: as many as suit a first-level cache, in each lane


def bits(rows: Rows, width: int = 0) -> np.ndarray:
    """[pattern, cell], padded with zeros to `width`."""
    text = "".join(row.ljust(width, "0") for row in rows).encode()
    return np.frombuffer(text, np.uint8).reshape(len(rows), -1).astype(int) - ord("0")


def encode_patterns(network: NetworkSettings) -> tuple[np.ndarray, Patterns]:
    """The inputs [pattern, row], and the same patterns as the kernel reads them."""
    pixels, sizes, answers = bits(network.task.inputs), network.task.outputs, network.task.targets
    count = len(pixels)
    if network.one_task_at_a_time:
        task = np.repeat([0, 1], count)
        inputs = np.column_stack([np.vstack([pixels, pixels]), task])
        width = padded(max(sizes))
        binary = bits(answers[0] + answers[1], width)
        counted = np.arange(width) < max(sizes)
        tasks = np.repeat(task[:, None], width // TILE, axis=1)
    else:
        inputs, widths = pixels, [padded(size) for size in sizes]
        binary = np.hstack(list(map(bits, answers, widths)))
        counted = np.concatenate([np.arange(padded(size)) < size for size in sizes])
        tasks = np.tile(np.repeat([0, 1], np.array(widths) // TILE), (count, 1))
    inputs = np.column_stack([inputs, np.ones(len(inputs), int)])
    starts = np.concatenate([[0], np.cumsum(inputs.sum(axis=1))])
    targets = np.abs(binary - network.target_offset)
    whole = [np.ascontiguousarray(a, np.int32) for a in (starts, 2 * inputs.nonzero()[1], tasks)]
    real = [np.ascontiguousarray(a, np.float32) for a in (binary, targets, counted)]
    return inputs, Patterns(*whole, *real)


def _slices(network: NetworkSettings, outputs: int) -> int:
    """By size alone, never by processor, since it sets the order of a sum."""
    weights = sum(network.experts) * outputs
    return 1 if weights <= CACHED_WEIGHTS else 2 if weights <= 2 * CACHED_WEIGHTS else 4


def lay_out(
    network: NetworkSettings, patterns: int, rows: int, outputs: int
) -> tuple[Layout, np.ndarray]:
    """With the table of experts. Both describe one slice."""
    experts, units, weights, slices = [], 0, 0, _slices(network, outputs)
    for hidden in (-(-size // slices) for size in network.experts):
        end = units + (padded(hidden) or outputs)
        experts.append((hidden, units, end, weights))
        units, weights = end, weights + (hidden + 1) * outputs * (hidden > 0)
    count = len(experts)
    parts = [2 * units * rows, weights, weights, TASKS * count, RATES * count + 1, TASKS * units]
    parts[-1] += -sum(parts) % LANES
    sizes = [patterns, rows, count, units, outputs, outputs // TILE, 2 * patterns]
    fields = [*sizes, *np.cumsum(parts), slices]
    return Layout(*map(int, fields)), np.array(experts, np.int64)


def _across(layout: Layout, places: np.ndarray, size: int) -> np.ndarray:
    """Places [hidden unit, ...] in one slice, as those of all `size` units in the network."""
    return np.concatenate([places + k * layout.size for k in range(layout.slices)])[:size]


def weight_places(
    layout: Layout, experts: np.ndarray, sizes: tuple[int, ...]
) -> list[list[np.ndarray]]:
    """Per expert and layer, where weight [from unit then bias, to unit] is in a network."""
    first = np.arange(layout.second).reshape(layout.rows, 2, -1)[:, 0]
    layers = []
    for size, (hidden, start, _, offset) in zip(sizes, experts, strict=True):
        if not hidden:
            layers.append([first[:, start : start + layout.outputs]])
            continue
        second = np.arange((hidden + 1) * layout.outputs).reshape(-1, hidden + 1, TILE)
        second = second.swapaxes(0, 1).reshape(hidden + 1, -1) + layout.second + offset
        incoming = _across(layout, first[:, start : start + hidden].T, size).T
        layers.append([incoming, np.vstack([_across(layout, second[:-1], size), second[-1]])])
    return layers


def feed_places(layout: Layout, experts: np.ndarray, sizes: tuple[int, ...]) -> np.ndarray:
    """[task, hidden unit of each expert in turn]"""
    feeds = layout.feeds + np.arange(TASKS * layout.units).reshape(TASKS, -1).T
    each = [
        _across(layout, feeds[start : start + hidden], size)
        for size, (hidden, start, *_) in zip(sizes, experts, strict=True)
    ]
    return np.concatenate(each).T
