"""Architectures compared with learning parameters tuned for each."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from modulab.drawing.style import (
    BLACK,
    BLUE,
    GREY,
    VERMILION,
    dots,
    experiment_title,
    panel_for_each,
    plain_log,
)
from modulab.whatwhere.tables.landscapes import SAME_TIME

MOST_DOTS = 64  # in a row


def tuned_and_evolved(
    tuned: dict[str, pd.DataFrame], runs: dict[str, pd.DataFrame], controls: pd.DataFrame
) -> Figure:
    figure, all_axes = panel_for_each(len(tuned), 3, 2.2, 9, sharex=True)
    ratios = controls.set_index("experiment")["ratio"]
    for axes, (name, table) in zip(all_axes, tuned.items(), strict=True):
        times = dict(list(table.groupby("architecture", sort=False)["epochs"]))
        means = {label: epochs.mean() for label, epochs in times.items()}
        times = {
            label: epochs.iloc[:: 1 + len(epochs) // MOST_DOTS] for label, epochs in times.items()
        }
        times["evolved"] = runs[name]["epochs"]
        for row, (label, epochs) in enumerate(times.items()):
            colour = VERMILION if label == "evolved" else BLUE
            dots(axes, row, epochs, color=colour, alpha=0.7)
            axes.plot(means.get(label, epochs.mean()), row, "|", color=BLACK, ms=11)
        axes.set_yticks(range(len(times)), list(times), size=8)
        axes.invert_yaxis()
        ratio = "not measured" if np.isnan(ratios[name]) else f"{ratios[name]:.2f}"
        title = f"{experiment_title(name)}\nfastest tenth, evolved / tuned: {ratio}"
        axes.set(title=title, xscale="log")
        plain_log(axes.xaxis)
    key = "A blue dot is a tuned network, a red dot a run's mean, and a bar the row's mean."
    figure.supxlabel(f"Learning time (epochs, capped)\n{key}", size=9)
    return figure


def retuned(retuning: pd.DataFrame) -> Figure:
    landscapes = retuning.groupby("landscape", sort=False)
    figure, all_axes = panel_for_each(len(landscapes), 3, 2.2, 9)
    looks = {
        "held_epochs": {"marker": "o", "color": GREY, "label": "with the evolved parameters"},
        "retuned_epochs": {"marker": "s", "color": BLUE, "label": "retuned at that point"},
    }
    for axes, (name, points) in zip(all_axes, landscapes, strict=False):
        for column, look in looks.items():
            axes.plot(points[column], points["architecture"], ls="", alpha=0.8, **look)
        held, again = (np.divide.outer(*[points[column].to_numpy()] * 2) for column in looks)
        order = (
            "changes" if ((held < 1) & (held * SAME_TIME < again) & (again > 1)).any() else "holds"
        )
        axes.set(title=f"{experiment_title(name)}\norder {order}", xscale="log")
        axes.set(
            xlabel="Mean epochs, capped", xlim=(10, 1.3 * retuning[list(looks)].max(axis=None))
        )
        axes.invert_yaxis()
        axes.grid(axis="y", alpha=0.25)
        plain_log(axes.xaxis)
    entries = [Line2D([], [], ls="", **look) for look in looks.values()]  # type: ignore[arg-type]
    figure.legend(handles=entries, loc="outside lower center", ncols=2)
    return figure
