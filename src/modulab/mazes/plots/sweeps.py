"""Portegys Figs 3 to 8, and the same sweeps with `nearest`."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from modulab.drawing.style import COLOURS, GREY, LINES, MARKERS, learner_title, panels
from modulab.mazes.plots.scores import SOLVED, percent_solved

SWEEPS = {"doors": "Doors", "mazes": "Mazes of each kind", "length": "Maze length (interior rooms)"}
SPLITS = {"train": "Training", "test": "Testing"}


def _curves(axes: Axes, trials: pd.DataFrame, sweep: str, split: str) -> list[Line2D]:
    """Return the legend's entries."""
    rows = trials[(trials["sweep"] == sweep) & (trials["split"] == split)]
    points = percent_solved(rows, ["learner", "value", "extension"])
    looks, entries = zip(cycle(COLOURS), cycle(MARKERS), cycle(LINES)), []
    curves, span = points.groupby("learner", sort=False), max(1, np.ptp(points["value"]))
    # Side by side, so that no interval hides another.
    shifts = (np.arange(len(curves)) - (len(curves) - 1) / 2) * span * min(0.018, 0.1 / len(curves))
    for (name, curve), shift, (colour, marker, line) in zip(curves, shifts, looks, strict=False):
        curve = curve.assign(value=curve["value"] + shift)
        axes.errorbar(
            curve["value"],
            curve["mean"],
            curve[["down", "up"]].T,
            ls=line,
            color=colour,
            capsize=2.5,
        )
        fills = ["white" if extension else colour for extension in curve["extension"]]
        axes.scatter(curve["value"], curve["mean"], 25, fills, marker=marker, ec=colour, zorder=3)
        entries.append(
            Line2D([], [], color=colour, marker=marker, ls=line, label=learner_title(name))
        )
    if points["extension"].any():
        hollow = "beyond the author's range"
        entries.append(Line2D([], [], color=GREY, marker="o", mfc="white", ls="", label=hollow))
    axes.set(xticks=points["value"].unique(), ylim=(-3, 104))
    axes.grid(axis="y", alpha=0.25)
    return entries


def sweep(trials: pd.DataFrame, sweep: str, split: str) -> Figure:
    figure, (axes,) = panels(1, 1, 3.6, 5.0)
    entries = _curves(axes, trials, sweep, split)
    title = f"{SPLITS[split]}: mean of {trials['seed'].nunique()} trials, with 95% interval"
    axes.set(xlabel=SWEEPS[sweep], ylabel=SOLVED, title=title)
    figure.legend(handles=entries, loc="outside lower center", ncols=3)
    return figure


def all_sweeps(trials: pd.DataFrame, nearest: pd.DataFrame) -> Figure:
    both = pd.concat([trials[trials["learner"] != "nearest"], nearest], ignore_index=True)
    figure, all_axes = panels(2, 3, 4.8, sharey=True, sharex="col")
    for row, (split, stage) in zip(all_axes.reshape(2, 3), SPLITS.items(), strict=True):
        entries = [_curves(axes, both, name, split) for axes, name in zip(row, SWEEPS, strict=True)]
        row[0].set_ylabel(f"{stage}: {SOLVED.lower()}")
    for axes, label in zip(all_axes[3:], SWEEPS.values(), strict=True):
        axes.set_xlabel(label)
    figure.legend(handles=max(entries, key=len), loc="outside lower center", ncols=4)
    return figure
