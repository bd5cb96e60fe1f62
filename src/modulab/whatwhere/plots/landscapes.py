"""Bullinaria Figs 3, 5, 6 and 7: learning time across architectures."""

from typing import Any

import numpy as np
import pandas as pd
from matplotlib import colormaps
from matplotlib.axes import Axes
from matplotlib.cm import ScalarMappable
from matplotlib.colors import ListedColormap, LogNorm, PowerNorm
from matplotlib.figure import Figure
from matplotlib.lines import Line2D

from modulab.drawing.style import BLACK, experiment_title, panels, plain_log
from modulab.settings.whatwhere import GenomeSettings
from modulab.whatwhere.networks.architectures import architecture_of
from modulab.whatwhere.tables.landscapes import SAME_TIME

Look = dict[str, Any]

LEARNED = 0.5  # the share of networks that must master the task for their time to be shown
ON_THE_PLANE = 0.1  # the most that a population's third expert may have of a task
# Both get lighter as learning gets worse.
TIME = ListedColormap(colormaps["Blues_r"](np.linspace(0, 0.72, 64)))
WRONG = ListedColormap(colormaps["YlOrBr_r"](np.linspace(0.45, 0.95, 64)))
MAGENTA = "#B5008F"  # apart from both scales
TIED: Look = {"marker": ".", "mfc": "white", "mec": BLACK, "mew": 0.3, "ms": 5, "ls": ""}
FASTEST: Look = {"marker": "*", "mfc": "white", "mec": BLACK, "ms": 11, "mew": 0.6, "ls": ""}
EVOLVED: Look = {"marker": "o", "mfc": MAGENTA, "mec": "white", "ms": 3.5, "mew": 0.4, "ls": ""}
OFF_THE_PLANE: Look = EVOLVED | {
    "marker": "D",
    "mfc": "white",
    "mec": MAGENTA,
    "ms": 2.8,
    "mew": 0.8,
}


def _by_root(low: float, high: float) -> PowerNorm:
    return PowerNorm(0.5, low, high)


def _is_timed(points: pd.DataFrame) -> pd.Series:
    return (points["mastered"] >= LEARNED) | points["wrong"].isna()


def _scales(points: pd.DataFrame) -> dict[str, Any]:
    """For those of `epochs` and `wrong` that some point shows."""
    learned, scales = _is_timed(points), {}
    norm: Any
    for column, shown, norm, colours in [
        ("epochs", learned, LogNorm, TIME),
        ("wrong", ~learned, _by_root, WRONG),
    ]:
        if len(values := points.loc[shown, column].dropna()):
            scales[column] = ScalarMappable(
                norm(values.min(), max(values.max(), 1.5 * values.min())), colours
            )
    return scales


def _shade(axes: Axes, points: pd.DataFrame, scales: dict[str, Any]) -> None:
    """The first two columns are the places up and across."""
    up, across = points.columns[:2]
    learned = _is_timed(points)
    for column, scale in scales.items():
        values = points[column].where(learned == (column == "epochs"))
        cells = points.assign(value=values).pivot(index=up, columns=across, values="value")
        axes.pcolormesh(cells.columns, cells.index, cells, norm=scale.norm, cmap=scale.cmap)
    if learned.any():
        axes.plot(*points.loc[points["epochs"].idxmin(), [across, up]], zorder=5, **FASTEST)
    ticks = np.linspace(0, points[up].max(), 6 if points[up].max() == 1 else 4).round(1)
    axes.set(aspect="equal", xticks=ticks, yticks=ticks)


def _bars(figure: Figure, axes: Any, scales: dict[str, Any], aspect: int = 35) -> None:
    labels = {
        "epochs": "Mean learning time (epochs)",
        "wrong": "Wrong outputs left, where most reach the cap",
    }
    for column, scale in reversed(scales.items()):
        bar = figure.colorbar(
            scale,
            ax=axes,
            location="bottom",
            aspect=aspect,
            shrink=0.8,
            pad=0.02,
            label=labels[column],
        )
        if column == "epochs":
            span = scale.norm.vmax / scale.norm.vmin
            plain_log(bar.ax.xaxis, (1, 2, 5) if span > 6 else (1, 1.5, 2, 3, 4, 5, 7))
        else:
            bar.ax.locator_params(nbins=4)


def _populations(
    axes: Axes, runs: pd.DataFrame, genome_settings: GenomeSettings
) -> dict[str, Look]:
    places, elsewhere = architecture_of(genome_settings).places(runs)
    marks = {}
    for label, look, shown in [
        ("an evolved population", EVOLVED, elsewhere <= ON_THE_PLANE),
        ("one that also uses g0, which the map lacks", OFF_THE_PLANE, elsewhere > ON_THE_PLANE),
    ]:
        if shown.any():
            axes.plot(*places[shown].T[::-1], zorder=4, **look)
            marks[label] = look
    return marks


def landscapes(
    points: dict[str, pd.DataFrame],
    runs: dict[str, pd.DataFrame],
    titles: list[str],
    genome_settings: GenomeSettings,
) -> Figure:
    figure, all_axes = panels(1, len(points), 5.6, 4.2 * len(points))
    marks = {"fastest": FASTEST}
    if any(landscape["tied"].any() for landscape in points.values()):
        marks[f"shown to be within {SAME_TIME - 1:.0%} of it"] = TIED
    up, across = architecture_of(genome_settings).axes
    for axes, title, landscape in zip(all_axes, titles, points.values(), strict=True):
        _shade(axes, landscape, scales := _scales(landscape))
        _bars(figure, axes, scales)
        axes.plot(*landscape[landscape["tied"]].iloc[:, 1::-1].to_numpy().T, **TIED)
        axes.set(title=title, xlabel=across, ylabel=up, anchor="N")
    for axes, final in zip(all_axes, runs.values(), strict=False):
        marks |= _populations(axes, final, genome_settings)
    entries = [Line2D([], [], label=label, **look) for label, look in marks.items()]
    figure.legend(handles=entries, loc="outside lower center", ncols=2 * len(points))
    return figure


def single_runs(points: pd.DataFrame, genome_settings: GenomeSettings) -> Figure:
    experiments = points.groupby("experiment", sort=False)
    figure = Figure((9, 3.9 * len(experiments)))
    up, across = architecture_of(genome_settings).axes
    for part, (name, own) in zip(
        figure.subfigures(len(experiments), squeeze=False).flat, experiments, strict=True
    ):
        each_run, scales = own.groupby("source_seed"), _scales(own)
        row = part.subplots(1, len(each_run), sharey=True, squeeze=False)[0]
        for axes, (seed, landscape) in zip(row, each_run, strict=True):
            _shade(axes, landscape.drop(columns="experiment"), scales)
            axes.set(title=f"{experiment_title(str(name))}, seed {seed}", xlabel=across)
        row[0].set_ylabel(up)
        _bars(part, row, scales, aspect=70)
    return figure
