"""Where in a sequence each learner goes wrong."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from modulab.drawing.style import COLOURS, legend_below, panels, side_by_side
from modulab.drawing.words import learner_words
from modulab.mazes.plots.scores import SPLITS

ROOMS = ("begin", "entry", "interior", "end", "blank")


def _at_the_centre(trials: pd.DataFrame) -> pd.DataFrame:
    """The trials at the setting that the most sweeps pass through."""
    by_setting = trials.groupby(["doors", "mazes", "length"])
    return by_setting.get_group(by_setting["sweep"].nunique().idxmax())


def _percent_wrong(trials: pd.DataFrame) -> pd.DataFrame:
    """[learner, type of room], for the types that these trials met."""
    totals = trials.groupby("learner", sort=False).sum(numeric_only=True)
    met = [room for room in ROOMS if totals[f"{room}_rooms"].any()]
    return pd.DataFrame(
        {room: 100 * totals[f"{room}_errors"] / totals[f"{room}_rooms"] for room in met}
    )


def errors_by_room(trials: pd.DataFrame) -> Figure:
    """Bars of wrong responses by type of room, in training and in testing."""
    trials = _at_the_centre(trials)
    doors, mazes, length = trials[["doors", "mazes", "length"]].iloc[0]
    figure, both = panels(1, 2, 3.2, sharey=True)
    entries = {}
    for axes, (split, stage) in zip(both, SPLITS.items(), strict=True):
        wrong = _percent_wrong(trials[trials["split"] == split])
        places = np.arange(len(wrong.columns))
        width = 0.8 / len(wrong)
        for learner, shift, colour in zip(
            wrong.index, side_by_side(len(wrong), width), cycle(COLOURS)
        ):
            bars = axes.bar(places + shift, wrong.loc[learner], width, color=colour)
            axes.bar_label(bars, fmt="%.1f", fontsize=7)
            entries[learner_words(learner)] = bars
        axes.set_xticks(places, wrong.columns)
        axes.set(xlabel="Room", title=f"{stage}: {doors} doors, {mazes} mazes, length {length}")
    both[0].set_ylabel("Wrong responses (%)")
    legend_below(figure, entries, columns=3)
    return figure
