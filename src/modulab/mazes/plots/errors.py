"""Where in a sequence each learner goes wrong."""

from itertools import cycle

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from modulab.drawing.style import COLOURS, learner_title, panels


def errors_by_room(trials: pd.DataFrame) -> Figure:
    """At the setting that most sweeps share."""
    setting = ["doors", "mazes", "length"]
    centre = trials.groupby(setting)["sweep"].nunique().idxmax()
    rows = trials[(trials[setting] == centre).all(axis=1)]
    rooms = [name.removesuffix("_errors") for name in trials.filter(regex="_errors$")]
    figure, both = panels(1, 2, 3.2, sharey=True)
    for axes, (split, title) in zip(
        both, [("train", "Training"), ("test", "Testing")], strict=True
    ):
        sums = rows[rows["split"] == split].groupby("learner", sort=False).sum(numeric_only=True)
        met = [room for room in rooms if sums[f"{room}_rooms"].any()]
        width, bars = 0.8 / len(sums), []
        for k, ((_, total), colour) in enumerate(zip(sums.iterrows(), cycle(COLOURS))):
            percent = [100 * total[f"{room}_errors"] / total[f"{room}_rooms"] for room in met]
            places = np.arange(len(met)) - 0.4 + (k + 0.5) * width
            bars.append(axes.bar(places, percent, width, color=colour))
            axes.bar_label(bars[-1], fmt="%.1f", fontsize=7)
        axes.set_xticks(range(len(met)), met)
        axes.set(xlabel="Room", title="{}: {} doors, {} mazes, length {}".format(title, *centre))
    both[0].set_ylabel("Wrong responses (%)")
    figure.legend(bars, list(map(learner_title, sums.index)), loc="outside lower center", ncols=3)
    return figure
