"""The one style, and the one way that a figure is drawn and saved."""

import io
import math
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.ticker import LogLocator, NullLocator, StrMethodFormatter

from modulab.files.outputs import MAKER

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, BLACK = COLOURS
GREY = "#777777"
MARKERS = "os^DvPX<"
LINES = ("-", "--", "-.", ":")
WIDTH = 7.0  # inches: a page's full width

STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 9,
    "legend.fontsize": 8,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.3,
    "lines.markersize": 5,
    "hatch.linewidth": 0.5,
    "figure.constrained_layout.use": True,
    "figure.constrained_layout.w_pad": 0.07,
    "savefig.dpi": 160,
    "pdf.fonttype": 42,
    "svg.hashsalt": "modulab",
    "text.parse_math": False,  # a user's label stays text, even with $ in it
}
DOT: dict[str, Any] = {"marker": "o", "ls": "", "ms": 2.5, "mew": 0}
UNDATED: dict[str, Any] = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}


class Picture(Figure):
    """A figure that a notebook shows by itself, with no need for pyplot."""

    def _repr_png_(self) -> bytes:
        png = io.BytesIO()
        with styled():
            self.savefig(png, format="png", dpi=110)
        return png.getvalue()


def panels(
    rows: int, columns: int, height: float, width: float = WIDTH, **sharing: Any
) -> tuple[Figure, Any]:
    """A figure of this size in inches, and a flat array of its axes, row by row.

    `sharing` takes Matplotlib's `sharex` and `sharey`.
    """
    figure = Picture((width, height))
    return figure, figure.subplots(rows, columns, squeeze=False, **sharing).ravel()


def panel_for_each(
    count: int, columns: int, row_height: float, width: float, **sharing: Any
) -> tuple[Figure, Any]:
    """Like `panels`, with as many rows as `count` panels need, and no empty panel."""
    rows = math.ceil(count / columns)
    figure, all_axes = panels(rows, min(count, columns), 0.5 + row_height * rows, width, **sharing)
    for unused in all_axes[count:]:
        unused.remove()
    for lowest_in_its_column in all_axes[max(0, count - columns) : count]:
        lowest_in_its_column.tick_params(labelbottom=True)
    return figure, all_axes[:count]


def plain_log(axis: Axis, steps: tuple[float, ...] = (1, 3)) -> None:
    """Tick a logarithmic axis at these multiples of each power of ten, as ordinary numbers."""
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axis.set_minor_locator(NullLocator())


def log_steps(low: float, high: float) -> tuple[float, ...]:
    """Steps for `plain_log` that give an axis with these limits a few ticks, and not many."""
    if high / low < 5:
        return (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8)
    return (1, 2, 5) if high / low < 30 else (1, 3)


def dots(axes: Axes, row: float, values: Any, height: float = 0.5, **look: Any) -> None:
    """Draw a dot for each value, spread evenly over a row's height so that equal ones show."""
    offsets = ((np.arange(len(values)) + 0.5) / len(values) - 0.5) * height
    axes.plot(values, row + offsets, **(DOT | look))


def side_by_side(count: int, spacing: float) -> np.ndarray:
    """Shifts for `count` series, `spacing` apart and centred on 0, so that none hides another."""
    return (np.arange(count) - (count - 1) / 2) * spacing


def marker_key(look: dict[str, Any]) -> Line2D:
    """A legend's handle for a marker with no line."""
    return Line2D([], [], ls="", **look)


def legend_below(
    figure: Figure, entries: dict[str, Any], columns: int, title: str | None = None
) -> None:
    """One legend under all the panels. `entries` has the handles, by label."""
    figure.legend(
        list(entries.values()),
        list(entries),
        loc="outside lower center",
        ncols=columns,
        title=title,
    )


@contextmanager
def styled() -> Iterator[None]:
    """Draw in our style, whatever the user's matplotlibrc says, and then restore theirs."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(STYLE)
        yield


def mark(figure: Figure, notice: str) -> None:
    """Write a notice across the top, such as that the run is smaller than the paper's."""
    figure.suptitle(notice, color=VERMILION, fontsize=7.5, fontweight="bold", wrap=True)


def save(figure: Figure, path: Path) -> None:
    """Write a .png, .pdf or .svg with no date or random id: equal figures are equal files."""
    layout = figure.get_layout_engine()
    if layout:  # lay it out once: otherwise each file that is saved draws the figure twice
        layout.execute(figure)
        figure.set_layout_engine("none")
    figure.savefig(path, metadata={"Creator": MAKER} | UNDATED.get(path.suffix, {}))
