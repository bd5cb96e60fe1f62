"""Bullinaria Figs 3, 5, 6 and 7: learning time across architectures."""

import math
from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from modulab.drawing.style import ORANGE, SKY, Picture, legend_below, marker_key, panels
from modulab.settings.whatwhere import GenomeSettings
from modulab.whatwhere.networks.architectures import architecture_of
from modulab.whatwhere.plots import contours
from modulab.whatwhere.plots.corners import corner_labels, label_corners, local_minima
from modulab.whatwhere.plots.labels import experiment_title
from modulab.whatwhere.tables.landscapes import SAME_TIME

type Look = dict[str, Any]
type Entries = dict[str, Any]  # a legend's handles, by label

INTERPOLATED = "Contours interpolate between grid points"
ON_THE_MAP = 0.1  # the most of a task that a population may give to the expert that a map lacks
MAGENTA = "#C4009A"  # apart from every shade of the map
TIED: Look = {"marker": "+", "mec": SKY, "mew": 0.7, "ms": 3.5}
EVOLVED: Look = {"marker": "o", "mfc": MAGENTA, "mec": "white", "ms": 3, "mew": 0.3}
OFF_THE_MAP: Look = {"marker": "D", "mfc": "white", "mec": MAGENTA, "ms": 2.4, "mew": 0.7}
IN_THE_PAPER: Look = {"marker": "o", "mfc": "none", "mec": ORANGE, "ms": 14, "mew": 1.8}

# Where the paper finds each map fastest, as shares of the way across and up.
PAPERS_FASTEST = {
    "basic_ce": (1, 1),
    "post_sse": (1, 0),
    "post_ce": (1, 0),
    "pre_sse": (1, 0),
    "pre_ce": (1, 0.6),
}
PAPERS_MODULAR_EDGE = "basic_sse"  # it names no one point of this map
BLOCKED = ("pre_ce_then_blocked", "pre_ce_blocked")  # it compares these by their modularity


def _side(genome_settings: GenomeSettings) -> int:
    """The length of a map's axes: a whole gate, or all the hidden units."""
    return 1 if genome_settings.has_gates else genome_settings.experts[0]


def _axis_label(task: str, genome_settings: GenomeSettings) -> str:
    if not genome_settings.has_gates:
        return f'Hidden units that feed "{task}"'
    small = genome_settings.experts[-2]
    return f'Gate of "{task}" on the {small}-unit expert'


def _frame(axes: Axes, genome_settings: GenomeSettings) -> None:
    """Set the ticks, and leave a margin so that marks in the corners are whole."""
    side = _side(genome_settings)
    limits = (-0.035 * side, 1.035 * side)
    axes.set(xlim=limits, ylim=limits)
    axes.spines[["left", "bottom"]].set_bounds(0, side)
    if genome_settings.has_gates:
        ticks = [0, 0.2, 0.4, 0.6, 0.8, 1]
    else:
        ticks = list(range(0, side + 1, math.ceil(side / 6)))
    labels = [f"{tick:g}" for tick in ticks]
    axes.set_xticks(ticks, labels)
    axes.set_yticks(ticks, labels)


def _draw_ties(axes: Axes, points: pd.DataFrame, tasks: tuple[str, str]) -> Entries:
    up, across = tasks
    tied = points[points["tied"]]
    if len(tied) < 2:  # the fastest point ties with itself
        return {}
    axes.plot(tied[across], tied[up], ls="", zorder=3, **TIED)
    return {f"shown to be within {SAME_TIME - 1:.0%} of the fastest": marker_key(TIED)}


def _draw_populations(axes: Axes, runs: pd.DataFrame, genome_settings: GenomeSettings) -> Entries:
    """Mark each run's final mean architecture."""
    places, share_elsewhere = architecture_of(genome_settings).places(runs)
    is_on_the_map = share_elsewhere <= ON_THE_MAP
    entries = {}
    for label, look, shown in [
        ("an evolved population", EVOLVED, is_on_the_map),
        ("a population using the third expert", OFF_THE_MAP, ~is_on_the_map),
    ]:
        if shown.any():
            up, across = places[shown].T
            axes.plot(across, up, ls="", zorder=4, **look)
            entries[label] = marker_key(look)
    return entries


def _draw_the_papers_places(axes: Axes, name: str, side: int) -> Entries:
    """Mark what the paper says of the map with this name, if it says anything."""
    if name in PAPERS_FASTEST:
        across, up = PAPERS_FASTEST[name]
        axes.plot(across * side, up * side, ls="", zorder=5, clip_on=False, **IN_THE_PAPER)
        return {"fastest in the paper": marker_key(IN_THE_PAPER | {"ms": 9})}
    if name == PAPERS_MODULAR_EDGE:
        (edge,) = axes.plot([0, side], [side, 0], color=ORANGE, lw=1.8, zorder=1.5)
        return {"the paper's fastest is on this edge": edge}
    if name in BLOCKED:
        (diagonal,) = axes.plot([0, side], [0, side], color=ORANGE, lw=1.2, ls="--")
        return {"not modular: both tasks have the same gates": diagonal}
    return {}


def _summary(points: pd.DataFrame, tasks: tuple[str, str]) -> str:
    """The map's fastest point, in words."""
    up, across = tasks
    fastest = contours.fastest_point(points)
    if fastest is None:
        return "no network masters the task"
    place = f"{fastest[across]:.3g} across, {fastest[up]:.3g} up"
    return f"fastest: {fastest['epochs']:.0f} epochs, at {place}"


def landscapes(
    points: dict[str, pd.DataFrame],
    runs: dict[str, pd.DataFrame],
    titles: list[str],
    genome_settings: GenomeSettings,
    pools: dict[str, pd.DataFrame] | None = None,
) -> Figure:
    """A panel of contours for each map in `points`, with a scale of its own.

    `points` and `pools` hold each map's mean table and its table by pool, under the map's name.
    Without `pools`, no corner is tested for a local minimum. `runs` holds the populations to
    mark, and `titles` the titles, in the order of the panels. `runs` may be empty.
    """
    tasks = genome_settings.tasks
    up, across = tasks
    is_the_papers_task = tasks == ("what", "where")
    populations = dict(zip(points, runs.values(), strict=False))
    figure, all_axes = panels(1, len(points), 6.3, 2.8 + 2.7 * len(points))
    entries: Entries = {}
    for axes, title, (name, table) in zip(all_axes, titles, points.items(), strict=True):
        bands = contours.draw_times(axes, table, tasks, contours.time_levels(table["epochs"]))
        contours.draw_scale(figure, axes, bands)
        _frame(axes, genome_settings)
        entries |= contours.draw_fastest(axes, table, tasks)
        entries |= _draw_ties(axes, table, tasks)
        entries |= contours.draw_cap(axes, table, tasks)

        heading = [title, _summary(table, tasks)]
        if name in populations:
            entries |= _draw_populations(axes, populations[name], genome_settings)
        if name in BLOCKED:
            modularity = populations[name]["modularity"].mean()
            heading.append(f"evolved modularity: {modularity:.2f} on average")
        corners = corner_labels(genome_settings)
        if is_the_papers_task:
            entries |= _draw_the_papers_places(axes, name, _side(genome_settings))
            if pools and name in pools:
                for corner, finding in local_minima(name, pools[name]).items():
                    corners[corner] += f"\n{finding}"
        room = label_corners(axes, corners, genome_settings)
        axes.set_title("\n".join(heading), pad=room.above)
        axes.set_xlabel(_axis_label(across, genome_settings), labelpad=room.below)
        axes.set_ylabel(_axis_label(up, genome_settings))
    legend_below(figure, entries, columns=len(points) + 1, title=INTERPOLATED)
    return figure


def single_runs(points: pd.DataFrame, genome_settings: GenomeSettings) -> Figure:
    """A row of maps for each experiment in `points`, a map for each run, and a scale for a row."""
    tasks = genome_settings.tasks
    up, across = tasks
    experiments = points.groupby("experiment", sort=False)
    figure = Picture((9, 0.5 + 3.35 * len(experiments)))
    rows = figure.subfigures(len(experiments), squeeze=False).ravel()
    entries: Entries = {}
    for row, (name, experiment) in zip(rows, experiments, strict=True):
        levels = contours.time_levels(experiment["epochs"])
        each_run = experiment.groupby("source_seed")
        all_axes = row.subplots(1, len(each_run), sharey=True, squeeze=False).ravel()
        for axes, (seed, table) in zip(all_axes, each_run, strict=True):
            bands = contours.draw_times(axes, table, tasks, levels)
            _frame(axes, genome_settings)
            entries |= contours.draw_fastest(axes, table, tasks)
            entries |= contours.draw_cap(axes, table, tasks)
            axes.set_title(f"{experiment_title(str(name))}\nseed {seed}")
            axes.set_xlabel(f'Gate of "{across}"')
        all_axes[0].set_ylabel(f'Gate of "{up}"')
        contours.draw_scale(row, all_axes, bands, aspect=60)
    legend_below(figure, entries, columns=3, title=INTERPOLATED)
    return figure
