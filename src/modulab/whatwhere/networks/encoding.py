"""A task and a kind of network, as the flat arrays and offsets that the kernel reads."""

import math
from typing import NamedTuple

import numpy as np

from modulab.settings.task import Rows
from modulab.settings.whatwhere import NetworkSettings
from modulab.whatwhere.networks.kernel.layout import (
    LANES,
    PARAMETERS,
    TASKS,
    TILE,
    Expert,
    Layout,
    Patterns,
    padded,
)

WIDE_LANES = 16  # with AVX-512
CACHED_WEIGHTS = 450  # to the outputs: as many as suit a first-level cache, in each of those lanes


def bits(rows: Rows, width: int = 0) -> np.ndarray:
    """Return strings of 0 and 1 as an array [pattern, cell], padded with zeros to `width`."""
    text = "".join(row.ljust(width, "0") for row in rows)
    characters = np.frombuffer(text.encode(), np.uint8).astype(int)
    return (characters - ord("0")).reshape(len(rows), -1)


class _Presentations(NamedTuple):
    """A task as one kind of network is shown it. Outputs are padded to whole tiles."""

    inputs: np.ndarray  # [pattern, input]
    targets: np.ndarray  # [pattern, output]: 0 or 1
    counted: np.ndarray  # [output]: false for padding
    tasks: np.ndarray  # [pattern, output tile]


def _tasks_in_turn(network: NetworkSettings) -> _Presentations:
    """Each image is shown once for each task. A further input says which; outputs are shared."""
    images = bits(network.task.inputs)
    task_of_pattern = np.arange(TASKS).repeat(len(images))
    outputs = max(network.task.outputs)
    width = padded(outputs)
    return _Presentations(
        inputs=np.column_stack([np.tile(images, (TASKS, 1)), task_of_pattern]),
        targets=np.vstack([bits(rows, width) for rows in network.task.targets]),
        counted=np.arange(width) < outputs,
        tasks=task_of_pattern[:, None].repeat(width // TILE, axis=1),
    )


def _tasks_together(network: NetworkSettings) -> _Presentations:
    """Each image is shown once, and each task has outputs of its own."""
    images = bits(network.task.inputs)
    targets = []
    counted = []
    task_of_tile = []
    for task, outputs in enumerate(network.task.outputs):
        width = padded(outputs)
        targets.append(bits(network.task.targets[task], width))
        counted.append(np.arange(width) < outputs)
        task_of_tile += [task] * (width // TILE)
    return _Presentations(
        inputs=images,
        targets=np.hstack(targets),
        counted=np.concatenate(counted),
        tasks=np.tile(task_of_tile, (len(images), 1)),
    )


def encode_patterns(network: NetworkSettings) -> tuple[np.ndarray, Patterns]:
    """Return the inputs [pattern, input then bias], and the patterns as the kernel reads them."""
    shown = _tasks_in_turn(network) if network.one_task_at_a_time else _tasks_together(network)
    bias = np.ones(len(shown.inputs), int)
    inputs = np.column_stack([shown.inputs, bias])
    _, active_rows = inputs.nonzero()
    starts = np.concatenate([[0], np.cumsum(inputs.sum(axis=1))])
    offset = network.target_offset
    targets = np.where(shown.targets == 1, 1 - offset, offset)
    return inputs, Patterns(
        starts=np.ascontiguousarray(starts, np.int32),
        active=np.ascontiguousarray(2 * active_rows, np.int32),
        tasks=np.ascontiguousarray(shown.tasks, np.int32),
        binary=np.ascontiguousarray(shown.targets, np.float32),
        targets=np.ascontiguousarray(targets, np.float32),
        counted=np.ascontiguousarray(shown.counted, np.float32),
    )


def _slices(network: NetworkSettings, outputs: int) -> int:
    """Return the fewest slices that keep a group's weights to the outputs in the cache.

    Each slice repeats the work at the outputs. Narrower vectors wait for arithmetic and not for
    the cache, so slices would only slow them.
    """
    weights = sum(network.experts) * outputs
    if LANES < WIDE_LANES or weights <= CACHED_WEIGHTS:
        return 1
    if weights <= 2 * CACHED_WEIGHTS:
        return 2
    return 4


def lay_out(
    network: NetworkSettings, patterns: int, rows: int, outputs: int
) -> tuple[Layout, tuple[Expert, ...]]:
    """Return the layout of one slice, and each expert's share of it.

    `rows` counts the inputs and the bias, and `outputs` is padded.
    """
    slices = _slices(network, outputs)
    experts = []
    units = 0
    output_weights = 0
    for size in network.experts:
        hidden = math.ceil(size / slices)
        fed_by_inputs = padded(hidden) if hidden > 0 else outputs
        experts.append(Expert(hidden, units, units + fed_by_inputs, output_weights))
        units += fed_by_inputs
        if hidden > 0:
            output_weights += (hidden + 1) * outputs

    output_layer = 2 * rows * units
    output_layer_before = output_layer + output_weights
    gates = output_layer_before + output_weights
    parameters = gates + TASKS * len(experts)
    gate_rate = parameters + PARAMETERS * len(experts)
    feeds = gate_rate + 1
    layout = Layout(
        patterns=patterns,
        rows=rows,
        experts=len(experts),
        units=units,
        outputs=outputs,
        tiles=outputs // TILE,
        longest_coast=2 * patterns,  # from the start of one epoch to the end of the next
        output_layer=output_layer,
        output_layer_before=output_layer_before,
        gates=gates,
        parameters=parameters,
        gate_rate=gate_rate,
        feeds=feeds,
        size=padded(feeds + TASKS * units, LANES),
        slices=slices,
    )
    return layout, tuple(experts)


def _across_slices(layout: Layout, places: np.ndarray, hidden: int) -> np.ndarray:
    """Extend the first slice's places[hidden unit, ...] to all `hidden` units of the expert."""
    in_each_slice = [places + index * layout.size for index in range(layout.slices)]
    return np.concatenate(in_each_slice)[:hidden]


def _output_layer_places(layout: Layout, expert: Expert) -> np.ndarray:
    """Return [hidden unit then bias, output] in the first slice, which stores them by tiles."""
    sources = expert.hidden + 1
    places = layout.output_layer + expert.first_output_weight + np.arange(sources * layout.outputs)
    tiles = places.reshape(layout.tiles, sources, TILE)
    return np.concatenate(list(tiles), axis=1)


def weight_places(
    layout: Layout, experts: tuple[Expert, ...], sizes: tuple[int, ...]
) -> list[list[np.ndarray]]:
    """Return, by expert and layer, where weight [from unit then bias, to unit] is in a network.

    `sizes` are the experts' hidden units in all slices together. Places are those of first copies.
    """
    both_copies = np.arange(layout.output_layer).reshape(layout.rows, 2, layout.units)
    from_inputs = both_copies[:, 0]
    layers = []
    for size, expert in zip(sizes, experts, strict=True):
        if size == 0:
            layers.append([from_inputs[:, expert.first_unit : expert.end_unit]])
            continue
        in_first_slice = from_inputs[:, expert.first_unit : expert.first_unit + expert.hidden]
        to_hidden = _across_slices(layout, in_first_slice.T, size).T
        to_outputs = _output_layer_places(layout, expert)
        from_hidden = _across_slices(layout, to_outputs[:-1], size)
        output_biases = to_outputs[-1]
        layers.append([to_hidden, np.vstack([from_hidden, output_biases])])
    return layers


def feed_places(layout: Layout, experts: tuple[Expert, ...], sizes: tuple[int, ...]) -> np.ndarray:
    """Return where feeds[task, hidden unit of each expert in turn] is in a network."""
    by_unit = layout.feeds + np.arange(TASKS * layout.units).reshape(TASKS, layout.units).T
    places = []
    for size, expert in zip(sizes, experts, strict=True):
        in_first_slice = by_unit[expert.first_unit : expert.first_unit + expert.hidden]
        places.append(_across_slices(layout, in_first_slice, size))
    return np.concatenate(places).T
