"""How the basic network's outcomes move with the settings that the paper omits."""

import pandas as pd
from matplotlib.figure import Figure

from modulab.drawing.style import BLUE, GREY, VERMILION, dots, panels
from modulab.evidence.estimates import share
from modulab.whatwhere.measures.modularity import MODULAR

FACTORS = {
    "target_offset": "target offset",
    "tolerance": "error tolerance",
    "fitness": "fitness",
    "fittest": "first parent from the best",
    "stop_at_mastery": "stop at mastery",
}
COSTS = [("sse", "SSE", -0.2, BLUE, "o"), ("ce", "Cross-entropy", 0.2, VERMILION, "s")]


def sensitivity(runs: pd.DataFrame) -> Figure:
    figure, all_axes = panels(1, 3, 5.8, 9, sharey=True)
    shares, each_run, mastery = all_axes
    runs = runs.assign(name=runs["factor"].map(FACTORS) + ": " + runs["level"].str.lower())
    runs["row"], names = pd.factorize(runs["name"])
    for cost, label, shift, colour, marker in COSTS:
        for row, group in runs[runs["cost"] == cost].groupby("row"):
            value, low, high = share(group["modularity"] >= MODULAR)
            fill = colour if group["usual"].iloc[0] else "white"
            shares.hlines(row + shift, low, high, color=colour, lw=1)
            shares.plot(value, row + shift, marker, color=colour, mfc=fill)
            for axes, column in [(each_run, "modularity"), (mastery, "mastered")]:
                dots(axes, row + shift, group[column], 0.3, color=colour, marker=marker, ms=3)
        shares.plot([], [], marker, color=colour, label=label)
    shares.plot([], [], "o", color=GREY, mfc="white", label="changed from the usual setting")
    each_run.axvline(MODULAR, color=GREY, ls="--", lw=0.8)
    labels = ["Share of runs modular,\nwith 95% interval", "Each run's\nmean modularity"]
    for axes, label in zip(
        all_axes, [*labels, "Each run's share that\nmasters the task"], strict=True
    ):
        axes.set(xlabel=label, xlim=(-0.05, 1.05))
        for first in runs.groupby("factor")["row"].min():
            axes.axhline(first - 0.5, color=GREY, lw=0.5)
    shares.set_yticks(range(len(names)), names)
    shares.invert_yaxis()
    figure.legend(loc="outside lower center", ncols=3)
    return figure
