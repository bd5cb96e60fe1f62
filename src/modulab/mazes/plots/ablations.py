"""What earns Morphognosis its lead."""

import pandas as pd
from matplotlib.figure import Figure

from modulab.drawing.style import BLUE, GREY, VERMILION, learner_title, panels
from modulab.mazes.plots.scores import SOLVED, percent_solved


def ablations(trials: pd.DataFrame) -> Figure:
    points = percent_solved(trials, ["doors", "split", "learner", "variant"])
    names = points["learner"].map(learner_title) + ": " + points["variant"]
    points["row"], rows = pd.factorize(names)
    figure, all_axes = panels(1, points["doors"].nunique(), 4.6, 8, sharey=True)
    for axes, (doors, panel) in zip(all_axes, points.groupby("doors"), strict=True):
        for split, label, shift, colour, marker in [
            ("train", "Training", -0.17, BLUE, "o"),
            ("test", "Testing", 0.17, VERMILION, "s"),
        ]:
            own = panel[panel["split"] == split]
            look = {"fmt": marker, "color": colour, "label": label, "capsize": 2, "ms": 4}
            axes.errorbar(own["mean"], own["row"] + shift, xerr=own[["down", "up"]].T, **look)
        axes.axhline(panel.loc[panel["learner"] == "lstm", "row"].min() - 0.5, color=GREY, lw=0.7)
        axes.set(title=f"{doors} doors", xlabel=SOLVED, xlim=(-4, 104))
        axes.grid(alpha=0.25)
    all_axes[0].set_yticks(range(len(rows)), rows)
    all_axes[0].invert_yaxis()
    key = f"Mean of {trials['seed'].nunique()} trials, with 95% interval"
    entries = all_axes[0].get_legend_handles_labels()
    figure.legend(*entries, loc="outside lower center", ncols=2, title=key)
    return figure
