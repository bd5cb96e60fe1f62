"""The picture of a sparse evolution: one network's wiring, and the population over the years."""

from typing import NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from modulab.drawing.style import BLUE, COLOURS, GREY, VERMILION, WIDTH, Picture
from modulab.settings.task import Task

MOST_LABELLED = 40  # units in a layer
FEW_CONNECTIONS = 100  # beyond which the lines grow fainter
INPUT_HEIGHT, HIDDEN_HEIGHT, OUTPUT_HEIGHT = range(3)


class Wired(NamedTuple):
    """One network's connections in use, and each unit's module: negative if it has none."""

    wiring: np.ndarray  # [hidden unit, each input then each output]
    q: float
    of_inputs: np.ndarray
    of_hidden: np.ndarray
    of_outputs: np.ndarray


def _colour(module: int) -> str:
    return "white" if module < 0 else COLOURS[module % len(COLOURS)]


def _places(modules: np.ndarray) -> np.ndarray:
    """[unit]: from 0 to 1 across the page, module by module, and then the unused."""
    order = np.lexsort([modules, modules < 0])
    return (np.argsort(order) + 0.5) / len(modules)


def _output_names(task: Task) -> list[str]:
    """Name each output by its task and, if that has several, by its label or number."""
    names = []
    for place, (name, count) in enumerate(zip(task.names, task.outputs, strict=True)):
        labels = task.labels[place] if task.labels else ()
        if count == 1:
            names.append(name)
        else:
            names += [f"{name} {label}" for label in labels or range(count)]
    return names


def _draw_layer(
    axes: Axes, connected: np.ndarray, of_hidden: np.ndarray, of_ends: np.ndarray, height: int
) -> None:
    """Lines for connected[hidden unit, end]: in a module's colour within it, and else grey."""
    hidden_places, end_places = _places(of_hidden), _places(of_ends)
    faintness = np.sqrt(max(1, connected.sum() / FEW_CONNECTIONS))
    is_within = of_hidden[:, None] == of_ends
    for chosen, alpha in [(connected & ~is_within, 0.45), (connected & is_within, 0.9)]:
        lines = []
        colours = []
        for unit, end in np.argwhere(chosen):
            lines.append([(hidden_places[unit], HIDDEN_HEIGHT), (end_places[end], height)])
            colours.append(_colour(of_hidden[unit]) if is_within[unit, end] else GREY)
        look = {"alpha": alpha / faintness, "linewidths": 1 / faintness}
        axes.add_collection(LineCollection(lines, colors=colours, **look))


def _draw_units(axes: Axes, modules: np.ndarray, height: int) -> None:
    size = min(60, 1500 / len(modules))
    heights = np.full(len(modules), height)
    colours = [_colour(module) for module in modules]
    axes.scatter(_places(modules), heights, size, colours, edgecolors=GREY, lw=0.4, zorder=3)


def draw_wiring(axes: Axes, network: Wired, task: Task) -> None:
    """Inputs below, hidden units between and outputs above, each grouped by module."""
    from_inputs, to_outputs = np.hsplit(network.wiring, [len(network.of_inputs)])
    _draw_layer(axes, from_inputs, network.of_hidden, network.of_inputs, INPUT_HEIGHT)
    _draw_layer(axes, to_outputs, network.of_hidden, network.of_outputs, OUTPUT_HEIGHT)
    _draw_units(axes, network.of_inputs, INPUT_HEIGHT)
    _draw_units(axes, network.of_hidden, HIDDEN_HEIGHT)
    _draw_units(axes, network.of_outputs, OUTPUT_HEIGHT)

    axes.set(xlim=(0, 1), ylim=(-0.1, 2.1), xticks=[])
    axes.set_yticks([INPUT_HEIGHT, HIDDEN_HEIGHT, OUTPUT_HEIGHT], ["Inputs", "Hidden", "Outputs"])
    if len(network.of_inputs) <= MOST_LABELLED:
        numbers = [str(number) for number in range(len(network.of_inputs))]
        axes.set_xticks(_places(network.of_inputs), numbers, fontsize=7)
    if len(network.of_outputs) <= MOST_LABELLED:
        above = axes.secondary_xaxis("top")
        rotation = 90 if len(network.of_outputs) > 8 else 0
        names = _output_names(task)
        above.set_xticks(_places(network.of_outputs), names, fontsize=7, rotation=rotation)
        above.spines[:].set_visible(False)
        above.tick_params(length=0)
    axes.spines[:].set_visible(False)
    axes.tick_params(length=0)
    axes.set_xlabel(
        "Each module has a colour. Grey lines join modules, and white units are unused."
    )


def sparse_evolution(years: pd.DataFrame, network: Wired, task: Task) -> Figure:
    """The wiring of the best learner, over the means in a table with a row for each year."""
    figure = Picture(figsize=(WIDTH, 6))
    panels = figure.subplot_mosaic([["wiring"] * 2, ["connections", "wrong"]], height_ratios=[2, 1])
    draw_wiring(panels["wiring"], network, task)
    connections = network.wiring.sum()
    found = f"{connections} connections, Q = {network.q:.2f}" if connections else "no connections"
    panels["wiring"].set_title(f"The best learner of the last year: {found}")

    panels["connections"].plot(years["year"], years["connections"], color=BLUE)
    panels["connections"].set(xlabel="Simulated year", ylabel="Mean connections in use")
    panels["wrong"].plot(years["year"], years["wrong"], color=VERMILION, lw=0.8)
    panels["wrong"].set(xlabel="Simulated year", ylabel="Mean wrong outputs")
    for name in ("connections", "wrong"):
        panels[name].set_ylim(0, 1.05 * max(1, years[name].max()))
    return figure
