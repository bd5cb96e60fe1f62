"""Population means over the years: Bullinaria Fig. 4, and the runs of every experiment."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from modulab.drawing.style import BLUE, COLOURS, LINES, experiment_title, panels, plain_log
from modulab.whatwhere.tables.gates import LARGE, expert_sizes, gate_names

RATES = {"eta_ih": "etaIH", "eta_ho": "etaHO", "eta_bh": "etaBH", "eta_bo": "etaBO"}


def fastest_run(history: pd.DataFrame, runs: pd.DataFrame) -> Figure:
    # Times may tie once rounded, and only some runs keep their history.
    kept = runs[runs["seed"].isin(history["seed"])]
    seed, sizes = kept["seed"][kept["epochs"].idxmin()], expert_sizes(runs)
    run = history[history["seed"] == seed].set_index("year")
    tasks = dict.fromkeys(task for _, task in gate_names(runs))
    figure, (left, right) = panels(1, 2, 3.6)
    for size, colour in zip(sizes, COLOURS[2::-1], strict=True):
        for task, line in zip(tasks, LINES, strict=False):
            left.plot(run[f"g{size}_{task}"], line, color=colour, label=f"g{size}({task})")
    left.set(title=f"(a) Gates, seed {seed}", ylabel="Population mean", ylim=(-0.03, 1.03))
    names = RATES | {"momentum": "momentum"}
    for k, (gene, label) in enumerate(names.items()):
        right.plot(run[f"{gene}_{sizes[LARGE]}"], LINES[k % 4], color=COLOURS[k], label=label)
    right.set(title=f"(b) The {sizes[LARGE]}-unit expert", ylabel="Population mean", yscale="log")
    plain_log(right.yaxis)
    for axes in (left, right):
        axes.set_xlabel("Simulated year")
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=3, columnspacing=1)
    return figure


def _each_run(axes: Axes, history: pd.DataFrame, values: pd.Series) -> None:
    points = np.column_stack([history["year"], values])
    runs = np.split(points, np.flatnonzero(np.diff(history["seed"])) + 1)
    axes.add_collection(LineCollection(runs, color=BLUE, lw=0.6, alpha=0.6))
    axes.autoscale_view()
    axes.locator_params(nbins=3)


def hidden_units(histories: dict[str, pd.DataFrame]) -> Figure:
    figure, all_axes = panels(
        len(histories), 3, 0.6 + 1.8 * len(histories), sharex=True, sharey="row"
    )
    for row, (name, history) in zip(all_axes.reshape(-1, 3), histories.items(), strict=True):
        what, where = (units for _, units in history.filter(regex="_units$").items())
        shared = what + where - history["hidden"]
        for axes, values in zip(row, [what - shared, shared, where - shared], strict=True):
            _each_run(axes, history, values)
        row[0].set_ylabel(f"{experiment_title(name)}\nMean units")
        row[0].locator_params(axis="y", integer=True, nbins=4)
    first, second = (f'"{units.name.removesuffix("_units")}" only' for units in (what, where))
    for axes, title in zip(all_axes, [first, "Shared", second], strict=False):
        axes.set_title(title)
    figure.supxlabel("Simulated year", size=9)
    return figure


def gates_by_run(histories: dict[str, pd.DataFrame]) -> Figure:
    """A band for each experiment. Panels of their own are slow to lay out."""
    figure, all_axes = panels(1, 6, 1 + 0.8 * len(histories), 9, sharex=True, sharey=True)
    floors = -1.3 * np.arange(len(histories))
    for floor, history in zip(floors, histories.values(), strict=True):
        for axes, (size, task) in zip(all_axes, gate_names(history), strict=True):
            axes.axhspan(floor, floor + 1, color="0.94", zorder=0)
            _each_run(axes, history, floor + history[f"g{size}_{task}"])
            axes.set_title(f"g{size}({task})")
    for axes in all_axes:
        axes.tick_params(left=False)
    titles = [experiment_title(name).replace(" ", "\n", 1) for name in histories]
    all_axes[0].set_yticks(floors + 0.5, titles)
    all_axes[0].set_ylim(floors[-1] - 0.1, 1.1)
    figure.supxlabel("Simulated year", size=9)
    figure.supylabel("Mean gate, from 0 at the foot of a grey band to 1 at its top", size=9)
    return figure
