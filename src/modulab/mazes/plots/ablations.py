"""What earns Morphognosis its lead."""

import pandas as pd
from matplotlib.figure import Figure

from modulab.drawing.style import BLUE, GREY, VERMILION, legend_below, panels
from modulab.drawing.words import learner_words
from modulab.mazes.plots.scores import SOLVED, SPLITS, percent_solved, trials_behind

# Each split's shift from the middle of a row, its colour and its marker.
LOOKS = {"train": (-0.17, BLUE, "o"), "test": (0.17, VERMILION, "s")}


def ablations(trials: pd.DataFrame) -> Figure:
    """A panel for each number of doors, and a row for each variant of each learner."""
    point = ["doors", "split", "learner", "variant"]
    scores = percent_solved(trials, point)
    rows, labels = pd.factorize(scores["learner"].map(learner_words) + ": " + scores["variant"])
    scores["row"] = rows
    first_rows = scores.groupby("learner")["row"].min()

    figure, all_axes = panels(1, scores["doors"].nunique(), 4.6, 8, sharey=True)
    entries = {}
    for axes, (doors, panel) in zip(all_axes, scores.groupby("doors"), strict=True):
        for split, (shift, colour, marker) in LOOKS.items():
            own = panel[panel["split"] == split]
            entries[SPLITS[split]] = axes.errorbar(
                own["mean"],
                own["row"] + shift,
                xerr=own[["down", "up"]].T,
                fmt=marker,
                color=colour,
                capsize=2,
                ms=4,
            )
        for row in first_rows[first_rows > 0]:
            axes.axhline(row - 0.5, color=GREY, lw=0.7)
        axes.set(title=f"{doors} doors", xlabel=SOLVED, xlim=(-4, 104))
        axes.grid(alpha=0.25)
    all_axes[0].set_yticks(range(len(labels)), labels)
    all_axes[0].invert_yaxis()
    title = f"Mean of {trials_behind(trials, point)}, with 95% interval"
    legend_below(figure, entries, columns=2, title=title)
    return figure
