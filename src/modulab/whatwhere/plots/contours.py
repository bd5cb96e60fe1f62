"""One map of learning time as filled contours, with the region that reaches the cap hatched.

A map's table has a row for each architecture. Its place is in two columns named after the tasks,
the first up and the second across.
"""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.contour import QuadContourSet
from matplotlib.figure import FigureBase
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import MaxNLocator

from modulab.drawing.style import BLACK, marker_key

SHADES = 10
FINER_WHEN_FAST = 1.5  # at 1 the shades would be in equal ratios, and hide a broad optimum
LEAST_RANGE = 1.5  # of a scale, as a ratio, so that a flat map looks flat
MOST = 0.5  # of the networks at a point
LINES_OF_WRONG_OUTPUTS = 4  # at most

HATCH = "//"
HATCH_COLOUR = "#9FB0C0"
WRONG_COLOUR = "#9C4A00"
FASTEST: dict[str, Any] = {"marker": "*", "mfc": "white", "mec": BLACK, "ms": 10, "mew": 0.6}


def _rounded(time: float, rounding: np.ufunc) -> float:
    """To two significant figures."""
    unit = 10 ** (np.floor(np.log10(time)) - 1)
    return float(rounding(round(time / unit, 6)) * unit)


def time_levels(epochs: pd.Series) -> np.ndarray:
    """The times at which the shade changes: they cover `epochs`, most finely near its least."""
    slowest = epochs.max()
    fastest = min(epochs.min(), slowest / LEAST_RANGE)
    exponents = np.linspace(0, 1, SHADES + 1) ** FINER_WHEN_FAST
    first, *between, last = fastest * (slowest / fastest) ** exponents
    inner = [_rounded(time, np.rint) for time in between]
    return np.unique([_rounded(first, np.floor), *inner, _rounded(last, np.ceil)])


def _grid(points: pd.DataFrame, tasks: tuple[str, str], column: str) -> pd.DataFrame:
    """[up, across], and empty where there is no such architecture."""
    up, across = tasks
    return points.pivot(index=up, columns=across, values=column).astype(float)


def draw_times(
    axes: Axes, points: pd.DataFrame, tasks: tuple[str, str], levels: np.ndarray
) -> QuadContourSet:
    """Fill the contours of mean learning time, interpolating its logarithm. Darker is faster."""
    times = _grid(points, tasks, "epochs")
    shades = colormaps["Blues"](np.linspace(1, 0.06, len(levels) - 1))
    # The margin keeps a time that equals the first or the last level inside its band.
    logarithms = np.log(times).clip(np.log(levels[0]) + 1e-9, np.log(levels[-1]) - 1e-9)
    return axes.contourf(times.columns, times.index, logarithms, np.log(levels), colors=shades)


def draw_scale(figure: FigureBase, axes: Any, bands: QuadContourSet, aspect: int = 28) -> None:
    """A colour bar for `bands`, below one axes or several."""
    bar = figure.colorbar(bands, ax=axes, location="bottom", aspect=aspect, shrink=0.9, pad=0.03)
    logarithms = list(bands.levels)
    bar.set_ticks(logarithms, labels=[f"{time:g}" for time in np.exp(logarithms)])
    bar.ax.tick_params(labelsize=7)
    bar.set_label("Mean learning time (epochs)")


def draw_cap(axes: Axes, points: pd.DataFrame, tasks: tuple[str, str]) -> dict[str, Any]:
    """Hatch where most networks reach the cap, and draw lines of the wrong outputs left there.

    Returns the legend's entries for what it drew, by label.
    """
    mastered = _grid(points, tasks, "mastered")
    is_capped = mastered < MOST
    if not is_capped.any(axis=None):
        return {}
    across, up = mastered.columns, mastered.index
    hatched = axes.contourf(across, up, mastered, [-1, MOST - 1e-9], colors="none", hatches=[HATCH])
    hatched.set_hatchcolor(HATCH_COLOUR)
    entries: dict[str, Any] = {
        "most networks reach the cap": Patch(fc="none", ec=HATCH_COLOUR, hatch=HATCH * 2)
    }

    # Runs stored in format 1 never measured wrong outputs.
    wrong = _grid(points, tasks, "wrong").where(is_capped)
    fewest, most = wrong.min(axis=None), wrong.max(axis=None)
    if not fewest < most:
        return entries
    ticks = MaxNLocator(LINES_OF_WRONG_OUTPUTS + 1, steps=[1, 2, 5]).tick_values(fewest, most)
    levels = [level for level in ticks if fewest < level < most]
    lines = axes.contour(across, up, wrong, levels, colors=WRONG_COLOUR, linewidths=0.4)
    axes.clabel(lines, fmt="%g", fontsize=6.5, inline_spacing=2)
    entries["wrong outputs left there"] = Line2D([], [], color=WRONG_COLOUR, lw=0.5)
    return entries


def fastest_point(points: pd.DataFrame) -> pd.Series | None:
    """The row with the least mean time, or None if no network mastered the task."""
    if not points["mastered"].any():
        return None
    return points.iloc[points["epochs"].argmin()]


def draw_fastest(axes: Axes, points: pd.DataFrame, tasks: tuple[str, str]) -> dict[str, Any]:
    """Star the fastest point, if there is one. Returns the legend's entry for it, by label."""
    up, across = tasks
    fastest = fastest_point(points)
    if fastest is None:
        return {}
    axes.plot(fastest[across], fastest[up], ls="", zorder=6, clip_on=False, **FASTEST)
    return {"fastest here": marker_key(FASTEST)}
