"""Portegys Figs 3 to 8, and the same sweeps with the nearest-neighbour learner."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from modulab.drawing.style import (
    COLOURS,
    GREY,
    LINES,
    MARKERS,
    legend_below,
    marker_key,
    panels,
    side_by_side,
)
from modulab.drawing.words import learner_words
from modulab.mazes.plots.scores import SOLVED, SPLITS, percent_solved, trials_behind

SWEEPS = {"doors": "Doors", "mazes": "Mazes of each kind", "length": "Maze length (interior rooms)"}


def _one_panel(trials: pd.DataFrame, sweep: str, split: str) -> pd.DataFrame:
    return trials[(trials["sweep"] == sweep) & (trials["split"] == split)]


def _curves(axes: Axes, trials: pd.DataFrame) -> dict[str, Any]:
    """Draw a curve for each learner, from one panel's trials. Returns the legend's entries."""
    scores = percent_solved(trials, ["learner", "value", "extension"])
    curves = scores.groupby("learner", sort=False)
    span = max(1, np.ptp(scores["value"]))
    shifts = side_by_side(len(curves), span * min(0.018, 0.1 / len(curves)))
    entries = {}
    for (learner, curve), shift, colour, marker, line in zip(
        curves, shifts, cycle(COLOURS), cycle(MARKERS), cycle(LINES)
    ):
        x = curve["value"] + shift
        axes.errorbar(x, curve["mean"], curve[["down", "up"]].T, ls=line, color=colour, capsize=2.5)
        fills = ["white" if extension else colour for extension in curve["extension"]]
        axes.scatter(x, curve["mean"], s=25, c=fills, marker=marker, ec=colour, zorder=3)
        entries[learner_words(str(learner))] = Line2D([], [], color=colour, marker=marker, ls=line)
    if scores["extension"].any():
        hollow = {"marker": "o", "color": GREY, "mfc": "white"}
        entries["beyond the author's range"] = marker_key(hollow)
    axes.set(xticks=scores["value"].unique(), ylim=(-3, 104))
    axes.grid(axis="y", alpha=0.25)
    return entries


def sweep(trials: pd.DataFrame, sweep: str, split: str) -> Figure:
    """One of Figs 3 to 8. `sweep` is doors, mazes or length, and `split` is train or test."""
    trials = _one_panel(trials, sweep, split)
    figure, (axes,) = panels(1, 1, 3.6, 5.0)
    entries = _curves(axes, trials)
    count = trials_behind(trials, ["learner", "value"])
    axes.set_title(f"{SPLITS[split]}: mean of {count}, with 95% interval")
    axes.set(xlabel=SWEEPS[sweep], ylabel=SOLVED)
    legend_below(figure, entries, columns=3)
    return figure


def all_sweeps(trials: pd.DataFrame, nearest: pd.DataFrame) -> Figure:
    """All six panels, with the trials of `nearest` beside the other learners'."""
    trials = pd.concat([trials[trials["learner"] != "nearest"], nearest], ignore_index=True)
    figure, all_axes = panels(len(SPLITS), len(SWEEPS), 4.8, sharey=True, sharex="col")
    rows = all_axes.reshape(len(SPLITS), len(SWEEPS))
    entries: dict[str, Any] = {}
    for row, (split, stage) in zip(rows, SPLITS.items(), strict=True):
        for axes, name in zip(row, SWEEPS, strict=True):
            entries |= _curves(axes, _one_panel(trials, name, split))
        row[0].set_ylabel(f"{stage}:\n{SOLVED.lower()}")
    for axes, label in zip(rows[-1], SWEEPS.values(), strict=True):
        axes.set_xlabel(label)
    legend_below(figure, entries, columns=4)
    return figure
