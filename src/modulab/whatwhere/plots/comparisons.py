"""Architectures compared with learning parameters tuned for each."""

from itertools import permutations
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from modulab.drawing.style import (
    BLACK,
    BLUE,
    GREY,
    VERMILION,
    dots,
    legend_below,
    marker_key,
    panel_for_each,
    plain_log,
)
from modulab.whatwhere.plots.labels import experiment_title
from modulab.whatwhere.tables.landscapes import SAME_TIME

MOST_DOTS = 64  # in a row of tuned networks
MEAN: dict[str, Any] = {"marker": "|", "color": BLACK, "ms": 11}
HELD: dict[str, Any] = {"marker": "o", "color": GREY, "alpha": 0.8}
RETUNED: dict[str, Any] = {"marker": "s", "color": BLUE, "alpha": 0.8}


def _times_by_architecture(axes: Axes, tuned: pd.DataFrame, runs: pd.DataFrame) -> None:
    """A row for each tuned architecture, and a last one for the evolved populations."""
    labels, means = [], []
    for row, (name, epochs) in enumerate(tuned.groupby("architecture", sort=False)["epochs"]):
        every = 1 + len(epochs) // MOST_DOTS
        dots(axes, row, epochs.iloc[::every], color=BLUE, alpha=0.7)
        labels.append(str(name))
        means.append(epochs.mean())
    dots(axes, len(labels), runs["epochs"], color=VERMILION, alpha=0.7)
    labels.append("evolved")
    means.append(runs["epochs"].mean())

    rows = range(len(labels))
    axes.plot(means, rows, ls="", **MEAN)
    axes.set_yticks(rows, labels, size=8)
    axes.invert_yaxis()


def tuned_and_evolved(
    tuned: dict[str, pd.DataFrame], runs: dict[str, pd.DataFrame], controls: pd.DataFrame
) -> Figure:
    """A panel of learning times for each experiment in `tuned` and `runs`."""
    figure, all_axes = panel_for_each(len(tuned), 3, 2.3, 9, sharex=True)
    ratios = controls.set_index("experiment")["ratio"]
    for axes, name in zip(all_axes, tuned, strict=True):
        _times_by_architecture(axes, tuned[name], runs[name])
        ratio = "not compared" if pd.isna(ratios[name]) else f"{ratios[name]:.2f} times tuned"
        axes.set_title(f"{experiment_title(name)}\nfastest tenth: {ratio}")
    all_axes[0].set_xscale("log")
    plain_log(all_axes[0].xaxis)
    entries = {
        "a tuned network": marker_key({"marker": "o", "color": BLUE, "ms": 3}),
        "an evolved population's mean": marker_key({"marker": "o", "color": VERMILION, "ms": 3}),
        "the row's mean": marker_key(MEAN),
    }
    legend_below(figure, entries, columns=3, title="Learning time (epochs, capped)")
    return figure


def _order_changes(points: pd.DataFrame) -> bool:
    """Whether retuning makes two points trade places, and moves their ratio beyond the margin."""
    for first, second in permutations(points.to_dict("records"), 2):
        before = first["held_epochs"] / second["held_epochs"]
        after = first["retuned_epochs"] / second["retuned_epochs"]
        if before < 1 < after and after > before * SAME_TIME:
            return True
    return False


def retuned(retuning: pd.DataFrame) -> Figure:
    """A panel for each map: the times at its corners and centre, before and after retuning."""
    maps = retuning.groupby("landscape", sort=False)
    figure, all_axes = panel_for_each(len(maps), 3, 2.3, 9, sharex=True)
    for axes, (name, points) in zip(all_axes, maps, strict=True):
        axes.plot(points["held_epochs"], points["architecture"], ls="", **HELD)
        axes.plot(points["retuned_epochs"], points["architecture"], ls="", **RETUNED)
        order = "changes" if _order_changes(points) else "holds"
        axes.set_title(f"{experiment_title(str(name))}\nthe order {order}")
        axes.invert_yaxis()
        axes.grid(axis="y", alpha=0.25)
    all_axes[0].set_xscale("log")
    plain_log(all_axes[0].xaxis)
    entries = {
        "with the evolved parameters": marker_key(HELD),
        "tuned afresh at that point": marker_key(RETUNED),
    }
    legend_below(figure, entries, columns=2, title="Mean learning time (epochs, capped)")
    return figure
