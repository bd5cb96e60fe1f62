"""Where each run ended."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from modulab.drawing.style import (
    BLUE,
    GREY,
    VERMILION,
    dots,
    experiment_title,
    panel_for_each,
    panels,
    plain_log,
)
from modulab.whatwhere.measures.modularity import MODULAR
from modulab.whatwhere.plots.histories import RATES
from modulab.whatwhere.tables.gates import (
    LARGE,
    expert_sizes,
    gate_names,
    gates,
    using_large_expert,
)


def _gate_grids(tables: dict[str, pd.DataFrame], columns: int, each: str) -> Figure:
    figure, all_axes = panel_for_each(len(tables), columns, 1.7, 8, sharey=True)
    for axes, (name, table) in zip(all_axes, tables.items(), strict=False):
        final = gates(table)
        alike_together = np.lexsort(final.argmax(axis=2).T[::-1])
        grid = final[alike_together].reshape(len(table), -1).T
        image = axes.pcolormesh(
            grid, cmap="Blues", vmin=0, vmax=1, edgecolor="white", lw=0.3 * (len(table) <= 64)
        )
        image.set_rasterized(len(table) > 500)
        axes.axhline(len(grid) / 2, color=GREY, lw=1)
        axes.set(title=experiment_title(name), xticks=[], xlabel=f"{len(table)} {each}")
    labels = [f"g{size}({task})" for size, task in gate_names(table)]
    all_axes[0].set_yticks(np.arange(len(labels)) + 0.5, labels)
    all_axes[0].invert_yaxis()
    figure.colorbar(image, ax=all_axes, label="Gate", shrink=0.6)
    return figure


def final_gates(runs: dict[str, pd.DataFrame]) -> Figure:
    return _gate_grids(runs, 3, "runs")


def learned_gates(networks: pd.DataFrame) -> Figure:
    by_cost = {f"post_{cost}": rows for cost, rows in networks.groupby("cost", sort=False)}
    return _gate_grids(by_cost, 1, "networks")


def modularity(runs: dict[str, pd.DataFrame], drifts: dict[str, pd.DataFrame]) -> Figure:
    figure, all_axes = panels(1, 3, 1.4 + 0.3 * len(runs), 8, sharey=True, sharex=True)
    columns = [
        ("Evolved, by genes", runs, "modularity", BLUE),
        ("Evolved, by lesion", runs, "lesion_modularity", VERMILION),
        ("Selection off, by genes", drifts, "modularity", GREY),
    ]
    for axes, (title, tables, column, colour) in zip(all_axes, columns, strict=True):
        for row, table in enumerate(tables.values()):
            dots(axes, row, table[column], color=colour, ms=3.5)
        axes.axvline(MODULAR, color=GREY, ls="--", lw=0.8)
        axes.set(title=title, xlim=(-0.05, 1.05))
        axes.grid(axis="y", alpha=0.25)
    all_axes[0].set_yticks(range(len(runs)), list(map(experiment_title, runs)))
    all_axes[0].invert_yaxis()
    figure.supxlabel(f"Each run's final mean modularity (modular from {MODULAR})", size=9)
    return figure


def rates(runs: dict[str, pd.DataFrame]) -> Figure:
    figure, all_axes = panels(1, len(runs), 3.2, sharey=True)
    order = ["eta_bo", "eta_bh", "eta_ih", "eta_ho"]
    for axes, (name, table) in zip(all_axes, runs.items(), strict=True):
        size, using = expert_sizes(table)[LARGE], using_large_expert(table)
        for values in using[[f"{rate}_{size}" for rate in order]].to_numpy():
            axes.plot(values, "o-", color=BLUE, lw=0.6, ms=2.5, alpha=0.6)
        axes.set_xticks(range(len(order)), [RATES[rate] for rate in order])
        axes.set(title=f"{experiment_title(name)}\n{len(using)} runs", yscale="log")
        axes.set_ylim(1e-3, 30)
        plain_log(axes.yaxis, (1,))
    all_axes[0].set_ylabel(f"Rate in the {size}-unit expert")
    return figure
