"""Bullinaria Figs 3, 5, 6 and 7: learning time across architectures."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from modulab.drawing.style import BLACK, SKY, VERMILION, panels
from modulab.settings.whatwhere import Heredity
from modulab.whatwhere.networks.architectures import architecture_of

Look = dict[str, Any]

LEVELS = 12
CENSORED = 0.5  # the share of networks at the cap from which a point is hatched
ON_EDGES: Look = {"clip_on": False, "in_layout": False}
TIED: Look = {"marker": ".", "color": SKY, "ms": 3.5, "ls": ""}
FASTEST: Look = {"marker": "*", "mfc": "white", "mec": BLACK, "ms": 11, "mew": 0.6, "ls": ""}
EVOLVED: Look = {"marker": "o", "mfc": VERMILION, "mec": "white", "ms": 5, "mew": 0.6, "ls": ""}


def _contours(axes: Axes, points: pd.DataFrame) -> None:
    places, epochs = (points["where"], points["what"]), points["epochs"]
    levels = np.geomspace(
        min(epochs.min() * 0.999, epochs.max() / 1.5), epochs.max() * (1 + 1e-6), LEVELS + 1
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


def _populations(axes: Axes, runs: pd.DataFrame, heredity: Heredity) -> int:
    """Mark where the runs ended, and label the axes. Return how many lie on this plane."""
    architecture = architecture_of(heredity)
    places, off_the_plane = architecture.places(runs)
    places = places[off_the_plane <= 0.5]
    axes.set(ylabel=architecture.axes[0], xlabel=architecture.axes[1])
    axes.plot(*places.T[::-1], zorder=4, **ON_EDGES, **EVOLVED)
    return len(places)


def landscapes(
    points: dict[str, pd.DataFrame],
    runs: dict[str, pd.DataFrame],
    titles: list[str],
    heredity: Heredity,
) -> Figure:
    points, runs = (dict(zip(titles, each.values(), strict=True)) for each in (points, runs))
    figure, both = panels(1, 2, 4.1, 8.4)
    for letter, axes, (title, landscape) in zip("ab", both, points.items(), strict=True):
        _contours(axes, landscape)
        shown, count = _populations(axes, runs[title], heredity), len(runs[title])
        limits = (0, landscape["what"].max())
        axes.set(xlim=limits, ylim=limits)
        heading = f"({letter}) {title}"
        if shown < count:
            heading += f"\nnot shown: {count - shown} of {count} populations, which rely on g0"
        axes.set_title(heading, pad=9)
    marks = {"fastest": FASTEST, "tied with the fastest": TIED, "an evolved population": EVOLVED}
    entries = [Line2D([], [], label=label, **look) for label, look in marks.items()]
    hatched = Patch(facecolor="none", hatch="////", label="most networks reached the cap")
    figure.legend(handles=[*entries, hatched], loc="outside lower center", ncols=4)
    return figure
