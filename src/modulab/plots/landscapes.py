"""Bullinaria Figs 3, 5, 6 and 7: learning time across architectures."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from modulab.plots.style import BLACK, SKY, VERMILION, panels
from modulab.tables.gates import LARGE, NO_HIDDEN, SMALL, WHAT, WHERE, expert_sizes, gates

Look = dict[str, Any]

LEVELS = 12
CENSORED = 0.5  # the share of networks at the cap from which a point is hatched
ON_EDGES: Look = {"clip_on": False, "in_layout": False}
TIED: Look = {"marker": ".", "color": SKY, "ms": 3.5, "ls": ""}
FASTEST: Look = {"marker": "*", "mfc": "white", "mec": BLACK, "ms": 11, "mew": 0.6, "ls": ""}
EVOLVED: Look = {"marker": "o", "mfc": VERMILION, "mec": "white", "ms": 5, "mew": 0.6, "ls": ""}
OFF_PLANE = EVOLVED | {"marker": "D", "mfc": "white", "mec": VERMILION, "ms": 4, "mew": 0.9}


def _contours(axes: Axes, points: pd.DataFrame) -> None:
    places, epochs = (points["where"], points["what"]), points["epochs"]
    levels = np.geomspace(
        min(epochs.min() * 0.999, epochs.max() / 1.5), epochs.max() * 1.001, LEVELS + 1
    )
    filled = axes.tricontourf(*places, epochs, levels, cmap="cividis", norm=LogNorm())
    bar = axes.figure.colorbar(filled, ticks=levels[::2], format="%.0f", pad=0.02)
    bar.set_label("Mean learning time (epochs)")
    bar.minorticks_off()
    censored = 1 - points["mastered"]
    if censored.max() > CENSORED:
        axes.tricontourf(*places, censored, [CENSORED, 2], colors="none", hatches=["////"])
    if censored.min() < 1:
        tied, best = points[points["tied"]], points.loc[epochs.idxmin()]
        axes.plot(tied["where"], tied["what"], **ON_EDGES, **TIED)
        axes.plot(best["where"], best["what"], zorder=5, **ON_EDGES, **FASTEST)


def _populations(axes: Axes, runs: pd.DataFrame) -> bool:
    """Mark where each run ended, and label the axes. Return whether any lies off this plane."""
    if "what_units" in runs:
        axes.plot(runs["where_units"], runs["what_units"], zorder=4, **ON_EDGES, **EVOLVED)
        axes.set(xlabel='Units feeding "where"', ylabel='Units feeding "what"')
        axes.locator_params(integer=True, nbins=6)
        return False
    final, small = gates(runs), expert_sizes(runs)[SMALL]
    share = final[:, :, SMALL] / np.maximum(final[:, :, SMALL] + final[:, :, LARGE], 1e-9)
    off_plane = final[:, :, NO_HIDDEN].max(axis=1) > 0.5
    for chosen, look in [(off_plane, OFF_PLANE), (~off_plane, EVOLVED)]:
        axes.plot(share[chosen, WHERE], share[chosen, WHAT], zorder=4, **ON_EDGES, **look)
    axes.set(xlabel=f"g{small}(where)", ylabel=f"g{small}(what)")
    return bool(off_plane.any())


def landscapes(points: dict[str, pd.DataFrame], runs: dict[str, pd.DataFrame]) -> Figure:
    """Both are by panel title."""
    figure, both = panels(1, 2, 3.9, 8.4)
    off_plane = False
    for letter, axes, (title, landscape) in zip("ab", both, points.items(), strict=True):
        _contours(axes, landscape)
        off_plane |= _populations(axes, runs[title])
        limits = (0, landscape["what"].max())
        axes.set(xlim=limits, ylim=limits)
        axes.set_title(f"({letter}) {title}", pad=9)
    marks = {"fastest": FASTEST, "tied with the fastest": TIED, "an evolved population": EVOLVED}
    if off_plane:
        marks["one that mainly uses the third expert for a task"] = OFF_PLANE
    entries = [Line2D([], [], label=label, **look) for label, look in marks.items()]
    hatched = Patch(facecolor="none", hatch="////", label="most networks reached the cap")
    figure.legend(handles=[*entries, hatched], loc="outside lower center", ncols=4 - off_plane)
    return figure
