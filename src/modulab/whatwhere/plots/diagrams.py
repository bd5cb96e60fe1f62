"""Bullinaria Figs 1 and 2: the basic and the gated network.

Both take the table of the task's patterns: a column of answers for each task, and `pixels`.
"""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from modulab.drawing.style import BLACK, BLUE, GREEN, GREY, PURPLE, VERMILION, panels

# Places are in the diagrams' own units, 10 across.
type Point = tuple[float, float]
HALF = 0.35  # of a box's height
INPUT_X, INPUT_Y = 4.5, 0.5
RETINA_X, RETINA_SIDE = 0.9, 1.2


def _box(axes: Axes, centre: Point, width: float, text: str, colour: str = GREY) -> None:
    x, y = centre
    corner = (x - width / 2, y - HALF)
    axes.add_patch(Rectangle(corner, width, 2 * HALF, facecolor=(colour, 0.15), edgecolor=colour))
    axes.text(x, y, text, ha="center", va="center", size=8)


def _arrow(axes: Axes, start: Point, end: Point, colour: str = BLACK) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=look)


def _task_names(task: pd.DataFrame) -> list[str]:
    return [name for name in task.columns if name != "pixels"]


def _example_image(task: pd.DataFrame) -> np.ndarray:
    """[row, column]: the first shape at the middle place. An input that is no square is one row."""
    _, where = _task_names(task)
    middle_place = task[where].max() // 2
    pixels = np.array(list(task["pixels"].iloc[middle_place]), int)
    side = math.isqrt(len(pixels))
    rows = side if side**2 == len(pixels) else 1
    return pixels.reshape(rows, -1)


def _with_inputs(task: pd.DataFrame, height: float) -> tuple[Figure, Axes]:
    """A diagram that has only its bottom row: one of the task's images, and the input units."""
    figure, (axes,) = panels(1, 1, 0.62 * height, 6.2)
    image = _example_image(task)
    rows, columns = image.shape
    cell = RETINA_SIDE / columns
    edges_across = RETINA_X + cell * (np.arange(columns + 1) - columns / 2)
    edges_down = INPUT_Y - cell * (np.arange(rows + 1) - rows / 2)
    ink = ListedColormap(["white", BLACK])
    axes.pcolormesh(edges_across, edges_down, image, cmap=ink, vmin=0, vmax=1, ec=GREY, lw=0.4)
    axes.text(RETINA_X, -0.2, "retina", ha="center", va="top", size=8)
    _arrow(axes, (1.6, INPUT_Y), (2.5, INPUT_Y), GREY)
    _box(axes, (INPUT_X, INPUT_Y), 4, f"{image.size} input units")
    axes.set(xlim=(0, 10), ylim=(-0.6, height - 0.6), aspect="equal")
    axes.axis("off")
    return figure, axes


def basic(task: pd.DataFrame, hidden: int, outputs: list[int]) -> Figure:
    """Fig. 1, with `hidden` units in all, and each task's number of `outputs`."""
    first, second = _task_names(task)
    figure, axes = _with_inputs(task, 6)
    hidden_y, output_y = 2.6, 4.7
    first_x, shared_x, second_x = 2.3, 4.5, 6.7

    for x, text, colour in [
        (first_x, f'Nhid1\n"{first}" only', BLUE),
        (shared_x, "Nhid12\nshared", PURPLE),
        (second_x, f'Nhid2\n"{second}" only', VERMILION),
    ]:
        _box(axes, (x, hidden_y), 2.1, text, colour)
        _arrow(axes, ((x + INPUT_X) / 2, INPUT_Y + HALF), (x, hidden_y - HALF))
    axes.text(8, hidden_y, f"{hidden} hidden\nunits in all", va="center", size=8)

    for name, count, x, own_units_x, colour in [
        (first, outputs[0], 2.9, first_x, BLUE),
        (second, outputs[1], 6.1, second_x, VERMILION),
    ]:
        _box(axes, (x, output_y), 2.7, f'{count} "{name}" outputs', colour)
        for source_x in (own_units_x, shared_x):
            tip = (x + (source_x - x) / 3, output_y - HALF)
            _arrow(axes, (source_x, hidden_y + HALF), tip, colour)
    return figure


def gated(task: pd.DataFrame, experts: list[int], outputs: int) -> Figure:
    """Fig. 2, with the three `experts`' hidden units, and the number of `outputs`."""
    first, second = _task_names(task)
    figure, axes = _with_inputs(task, 8.2)
    input_line_y, hidden_y, expert_y, gate_line_y, gate_y, output_y = 1.3, 2.4, 3.8, 4.7, 5.3, 7
    left_x, middle_x, right_x = 2.5, 4.9, 7.3

    # Both kinds of input feed every expert. The task input alone also sets the gates.
    _box(axes, (right_x, INPUT_Y), 1.4, "task input", GREEN)
    axes.hlines(input_line_y, left_x, right_x, color=BLACK, lw=1)
    axes.vlines([INPUT_X, right_x], INPUT_Y + HALF, input_line_y, color=BLACK, lw=1)
    route_y = [INPUT_Y, INPUT_Y, gate_line_y, gate_line_y]
    axes.plot([8, 9.3, 9.3, 3.3], route_y, color=GREEN, lw=1, ls="--")
    axes.text(9.2, 4.85, "each task's\ngates sum to 1", ha="center", size=8, color=GREEN)

    for x, size in zip((left_x, middle_x, right_x), experts, strict=True):
        if size:
            _arrow(axes, (x, input_line_y), (x, hidden_y - HALF))
            _box(axes, (x, hidden_y), 2.1, f"{size} hidden units", BLUE)
            _arrow(axes, (x, hidden_y + HALF), (x, expert_y - HALF))
        else:
            _arrow(axes, (x, input_line_y), (x, expert_y - HALF))
        _box(axes, (x, expert_y), 2.1, f"{outputs} expert outputs", BLUE)
        _arrow(axes, (x, expert_y + HALF), (x, gate_y - HALF))
        axes.add_patch(Circle((x, gate_y), HALF, facecolor=(GREEN, 0.15), edgecolor=GREEN))
        axes.text(x, gate_y, "gate", ha="center", va="center", size=8)
        _arrow(axes, (x + 0.8, gate_line_y), (x + 0.3, gate_y - 0.2), GREEN)
        _arrow(axes, (x, gate_y + HALF), (middle_x + (x - middle_x) / 3, output_y - HALF))
    _box(axes, (middle_x, output_y), 4, f'{outputs} outputs: "{first}" or "{second}"', VERMILION)
    return figure
