"""How the basic network's outcomes move with the settings that the paper omits."""

import pandas as pd
from matplotlib.figure import Figure

from modulab.drawing.style import BLUE, GREY, VERMILION, dots, legend_below, marker_key, panels
from modulab.drawing.words import COSTS, KEYS, key_words, level_words
from modulab.evidence.estimates import share
from modulab.whatwhere.measures.modularity import MODULAR

# Each cost's shift from the middle of a row, its colour and its marker.
LOOKS = {"sse": (-0.2, BLUE, "o"), "ce": (0.2, VERMILION, "s")}


def _row_label(factor: str, level: str) -> str:
    """The table names a factor by the last part of its settings key."""
    key = f"evolution.{factor}" if f"evolution.{factor}" in KEYS else factor
    return f"{key_words(key)}: {level_words(key, level)}"


def sensitivity(runs: pd.DataFrame) -> Figure:
    """A row for each level of each setting, from a table with a row for each run."""
    figure, all_axes = panels(1, 3, 5.8, 9, sharey=True)
    shares, each_run, mastery = all_axes
    label_of_run = map(_row_label, runs["factor"], runs["level"], strict=True)
    rows, labels = pd.factorize(pd.Series(label_of_run))
    runs = runs.assign(row=rows)

    entries = {}
    for cost, (shift, colour, marker) in LOOKS.items():
        for _, group in runs[runs["cost"] == cost].groupby("row"):
            y = group["row"].iloc[0] + shift
            modular = share(group["modularity"] >= MODULAR)
            fill = colour if group["usual"].iloc[0] else "white"
            shares.plot([modular.low, modular.high], [y, y], color=colour, lw=1)
            shares.plot(modular.value, y, marker, color=colour, mfc=fill)
            dots(each_run, y, group["modularity"], 0.3, color=colour, marker=marker, ms=3)
            dots(mastery, y, group["mastered"], 0.3, color=colour, marker=marker, ms=3)
        entries[COSTS[cost]] = marker_key({"marker": marker, "color": colour})
    hollow = {"marker": "o", "color": GREY, "mfc": "white"}
    entries["changed from the usual setting"] = marker_key(hollow)

    each_run.axvline(MODULAR, color=GREY, ls="--", lw=0.8)
    shares.set_xlabel("Share of runs modular,\nwith 95% interval")
    each_run.set_xlabel(f"Each run's mean modularity\n(modular from {MODULAR})")
    mastery.set_xlabel("Each run's share that\nmasters the task")
    between_settings = runs.groupby("factor")["row"].min() - 0.5
    for axes in all_axes:
        axes.hlines(between_settings, -0.05, 1.05, color=GREY, lw=0.5)
        axes.set_xlim(-0.05, 1.05)
    shares.set_yticks(range(len(labels)), labels)
    shares.invert_yaxis()
    legend_below(figure, entries, columns=3)
    return figure
