"""Bullinaria Figs 1 and 2: the basic and the gated network."""

import math

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure
from matplotlib.patches import Circle, Rectangle

from modulab.drawing.style import BLACK, BLUE, GREEN, GREY, PURPLE, VERMILION, panels

Point = tuple[float, float]
HALF = 0.35  # of a box's height


def _box(axes: Axes, centre: Point, width: float, text: str, colour: str = GREY) -> None:
    corner = (centre[0] - width / 2, centre[1] - HALF)
    axes.add_patch(Rectangle(corner, width, 2 * HALF, facecolor=(colour, 0.15), edgecolor=colour))
    axes.text(*centre, text, ha="center", va="center", size=8)


def _arrow(axes: Axes, start: Point, end: Point, colour: str = BLACK) -> None:
    look = {"arrowstyle": "-|>", "color": colour, "shrinkA": 0, "shrinkB": 0}
    axes.annotate("", end, start, arrowprops=look)


def _with_retina(task: pd.DataFrame, height: float) -> tuple[Figure, Axes]:
    """A blank diagram, with one of the task's images at the bottom left."""
    figure, (axes,) = panels(1, 1, 0.62 * height, 6.2)
    pixels = np.array(list(task["pixels"].iloc[task.iloc[:, 1].max() // 2]), int)
    side = math.isqrt(len(pixels))
    cells = pixels.reshape(side if side**2 == len(pixels) else 1, -1)[::-1]
    up, across = (np.linspace(-0.6, 0.6, n + 1) * n / max(cells.shape) for n in cells.shape)
    axes.pcolormesh(
        across + 0.9, up + 0.5, cells, cmap=ListedColormap(["white", BLACK]), ec=GREY, lw=0.4
    )
    axes.text(0.9, -0.2, "retina", ha="center", va="top", size=8)
    _arrow(axes, (1.6, 0.5), (2.5, 0.5), GREY)
    _box(axes, (4.5, 0.5), 4, f"{len(pixels)} input units")
    axes.set(xlim=(0, 10), ylim=(-0.6, height - 0.6), aspect="equal")
    axes.axis("off")
    return figure, axes


def basic(task: pd.DataFrame, hidden: int, outputs: list[int]) -> Figure:
    first, second = task.columns[:2]
    figure, axes = _with_retina(task, 6)
    blocks = [(2.3, f'Nhid1\n"{first}" only', BLUE), (4.5, "Nhid12\nshared", PURPLE)]
    for x, text, colour in [*blocks, (6.7, f'Nhid2\n"{second}" only', VERMILION)]:
        _box(axes, (x, 2.6), 2.1, text, colour)
        _arrow(axes, ((x + 4.5) / 2, 0.5 + HALF), (x, 2.6 - HALF))
    axes.text(8, 2.6, f"{hidden} hidden\nunits in all", va="center", size=8)
    for name, count, x, own, colour in [
        (first, outputs[0], 2.9, 2.3, BLUE),
        (second, outputs[1], 6.1, 6.7, VERMILION),
    ]:
        _box(axes, (x, 4.7), 2.7, f'{count} "{name}" outputs', colour)
        for source in (own, 4.5):
            _arrow(axes, (source, 2.6 + HALF), (x + (source - x) / 3, 4.7 - HALF), colour)
    return figure


def gated(task: pd.DataFrame, experts: list[int], outputs: int) -> Figure:
    figure, axes = _with_retina(task, 8.2)
    _box(axes, (7.3, 0.5), 1.4, "task input", GREEN)
    axes.plot([2.5, 7.3], [1.3, 1.3], color=BLACK, lw=1)
    axes.vlines([4.5, 7.3], 0.5 + HALF, 1.3, color=BLACK, lw=1)
    axes.plot([8, 9.3, 9.3, 3.3], [0.5, 0.5, 4.7, 4.7], color=GREEN, lw=1, ls="--")
    for x, size in zip((2.5, 4.9, 7.3), experts, strict=True):
        if size:
            _box(axes, (x, 2.4), 2.1, f"{size} hidden units", BLUE)
            _arrow(axes, (x, 1.3), (x, 2.4 - HALF))
        _arrow(axes, (x, 2.4 + HALF if size else 1.3), (x, 3.8 - HALF))
        _box(axes, (x, 3.8), 2.1, f"{outputs} expert outputs", BLUE)
        _arrow(axes, (x, 3.8 + HALF), (x, 5.3 - HALF))
        axes.add_patch(Circle((x, 5.3), HALF, facecolor=(GREEN, 0.15), edgecolor=GREEN))
        axes.text(x, 5.3, f"g{size}", ha="center", va="center", size=8)
        _arrow(axes, (x + 0.8, 4.7), (x + 0.3, 5.1), GREEN)
        _arrow(axes, (x, 5.3 + HALF), (4.9 + (x - 4.9) / 3, 7 - HALF))
    axes.text(9.2, 4.85, "each task's\ngates sum to 1", ha="center", size=8, color=GREEN)
    _box(
        axes, (4.9, 7), 4, '{} outputs: "{}" or "{}"'.format(outputs, *task.columns[:2]), VERMILION
    )
    return figure
