"""Where each run ended."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from modulab.drawing.style import BLUE, GREY, VERMILION, dots, panel_for_each, panels, plain_log
from modulab.drawing.words import experiment_words, sentence_case
from modulab.whatwhere.measures.modularity import MODULAR
from modulab.whatwhere.plots.labels import (
    LEARNING_PARAMETERS,
    experiment_title,
    expert_label,
    gate_label,
)
from modulab.whatwhere.tables.gates import expert_sizes, gate_names, gates, using_large_expert

MOST_RULED_COLUMNS = 64  # more are too narrow for lines between them
MOST_VECTOR_COLUMNS = 500  # more make a large PDF
RATES_IN_THE_PAPERS_ORDER = ("eta_bo", "eta_bh", "eta_ih", "eta_ho")


def _gate_grid(table: pd.DataFrame) -> np.ndarray:
    """[gate, row of the table], with rows sorted by each task's main expert."""
    final = gates(table)
    first_tasks_expert, second_tasks_expert = final.argmax(axis=2).T
    order = np.lexsort([second_tasks_expert, first_tasks_expert])
    return final[order].reshape(len(table), -1).T


def _gate_grids(tables: dict[str, pd.DataFrame], columns: int, counted: str) -> Figure:
    """A panel for each experiment's table, whose rows are the things `counted`."""
    figure, all_axes = panel_for_each(len(tables), columns, 1.8, 9, sharey=True)
    for axes, (name, table) in zip(all_axes, tables.items(), strict=True):
        grid = _gate_grid(table)
        rule = 0.3 if len(table) <= MOST_RULED_COLUMNS else 0
        image = axes.pcolormesh(grid, cmap="Blues", vmin=0, vmax=1, edgecolor="white", lw=rule)
        image.set_rasterized(len(table) > MOST_VECTOR_COLUMNS)
        axes.axhline(len(grid) / 2, color=GREY, lw=1)  # between the tasks
        axes.set(title=experiment_title(name), xticks=[], xlabel=f"{len(table)} {counted}")
    labels = [gate_label(size, task) for size, task in gate_names(table)]
    all_axes[0].set_yticks(np.arange(len(labels)) + 0.5, labels)
    all_axes[0].invert_yaxis()
    figure.colorbar(image, ax=all_axes, label="Gate", shrink=0.6)
    return figure


def final_gates(runs: dict[str, pd.DataFrame]) -> Figure:
    """Every run's final mean gates, with a panel for each experiment."""
    return _gate_grids(runs, columns=3, counted="runs")


def learned_gates(networks: pd.DataFrame) -> Figure:
    """Every network's learned gates, on two experts or three, with a panel for each cost."""
    by_cost = {f"post_{cost}": rows for cost, rows in networks.groupby("cost", sort=False)}
    return _gate_grids(by_cost, columns=1, counted="networks")


def modularity(runs: dict[str, pd.DataFrame], drifts: dict[str, pd.DataFrame]) -> Figure:
    """A row for each experiment and a dot for each run: evolved, and with selection off."""
    figure, all_axes = panels(1, 3, 1.4 + 0.3 * len(runs), 9, sharey=True, sharex=True)
    measures = [
        ("Evolved, by genes", runs, "modularity", BLUE),
        ("Evolved, by lesion", runs, "lesion_modularity", VERMILION),
        ("Selection off, by genes", drifts, "modularity", GREY),
    ]
    for axes, (title, tables, column, colour) in zip(all_axes, measures, strict=True):
        for row, name in enumerate(runs):
            dots(axes, row, tables[name][column], color=colour, ms=3.5)
        axes.axvline(MODULAR, color=GREY, ls="--", lw=0.8)
        axes.set(title=title, xlim=(-0.05, 1.05), xticks=[0, 0.4, MODULAR, 1])
        axes.grid(axis="y", alpha=0.25)
    titles = [sentence_case(experiment_words(name)) for name in runs]
    all_axes[0].set_yticks(range(len(runs)), titles)
    all_axes[0].invert_yaxis()
    all_axes[1].set_xlabel(f"Each run's final mean modularity (modular from {MODULAR})")
    return figure


def rates(runs: dict[str, pd.DataFrame]) -> Figure:
    """A panel for each experiment, with a line through each run's rates in the large expert."""
    figure, all_axes = panels(1, len(runs), 3.4, sharey=True)
    labels = [LEARNING_PARAMETERS[rate] for rate in RATES_IN_THE_PAPERS_ORDER]
    labels = [textwrap.fill(label, 9) for label in labels]
    for axes, (name, table) in zip(all_axes, runs.items(), strict=True):
        large = expert_sizes(table)[-1]
        using = using_large_expert(table)
        columns = [f"{rate}_{large}" for rate in RATES_IN_THE_PAPERS_ORDER]
        for run in using[columns].to_numpy():
            axes.plot(run, "o-", color=BLUE, lw=0.6, ms=2.5, alpha=0.6)
        axes.set_xticks(range(len(labels)), labels)
        axes.set_title(f"{experiment_title(name)}\n{len(using)} of {len(table)} runs")
        axes.set(yscale="log", ylim=(1e-3, 35))
        plain_log(axes.yaxis, (1,))
    all_axes[0].set_ylabel(f"Learning rate in the {expert_label(large)}")
    return figure
