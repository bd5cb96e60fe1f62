"""An experiment's means with their intervals: along each varied key, or case by case."""

import math
from itertools import cycle
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from modulab.drawing.levels import are_numbers, key_label, levels_of, places_of, set_level_ticks
from modulab.drawing.style import (
    BLUE,
    COLOURS,
    GREY,
    MARKERS,
    dots,
    legend_below,
    log_steps,
    marker_key,
    panels,
    plain_log,
    side_by_side,
)
from modulab.evidence.estimates import Estimate, mean

TIMES = ("epochs", "median_epochs", "fastest_tenth_epochs")
SHARE_LIMITS = (-0.04, 1.04)
MOST_LEVEL_CHARACTERS = 22  # that fit under a panel without turning them

type Series = dict[str, pd.DataFrame]  # the rows of each learner or case, by its label


class Measure(NamedTuple):
    column: str
    label: str
    is_share: bool

    @property
    def is_time(self) -> bool:
        """A time gets a logarithmic scale."""
        return self.column in TIMES


def _estimate(values: pd.Series, measure: Measure) -> Estimate:
    """The mean, with its 95% interval: within 0 and 1, or for a time, from the least one up."""
    if len(values) < 2:  # one run has no interval to draw
        return Estimate(values.mean(), values.mean(), values.mean())
    if measure.is_share:
        return mean(values).within(0, 1)
    if measure.is_time:
        return mean(values).within(values.min(), np.inf)  # a logarithmic axis has no room for 0
    return mean(values, least_spread=0)  # its scale is unknown, so no floor would suit it


def _means_and_reaches(groups: list[pd.Series], measure: Measure) -> tuple[np.ndarray, np.ndarray]:
    """Each group's mean [group], and how far its interval reaches [down or up, group]."""
    means, lows, highs = np.array([_estimate(values, measure) for values in groups]).T
    return means, np.maximum([means - lows, highs - means], 0)


def _would_touch(axes: Axes, tick_labels: list[str]) -> bool:
    """Whether any two neighbours along the x axis are too wide for the room between their ticks."""
    widths = np.array([len(label) for label in tick_labels])
    needed = (widths[:-1] + widths[1:]) / 2
    room = MOST_LEVEL_CHARACTERS * np.diff(axes.get_xticks()) / np.ptp(axes.get_xlim())
    return bool((needed > room).any() or widths.sum() > MOST_LEVEL_CHARACTERS)


def _along_one_key(axes: Axes, series: Series, key: str, measure: Measure) -> dict[str, Any]:
    """Draw each series' mean at each level of `key`. Returns the legend's entries."""
    levels = levels_of(pd.concat(rows[key] for rows in series.values()))
    places = places_of(levels)
    place_of = dict(zip(levels, places, strict=True))
    gap = np.diff(places).min() if len(places) > 1 else 1
    shifts = side_by_side(len(series), gap * min(0.1, 0.5 / len(series)))
    line = "-" if are_numbers(levels) else ""

    entries = {}
    for (label, rows), shift, colour, marker in zip(
        series.items(), shifts, cycle(COLOURS), cycle(MARKERS)
    ):
        groups = dict(list(rows.groupby(key)[measure.column]))
        x = np.array([place_of[level] for level in groups]) + shift
        means, reaches = _means_and_reaches(list(groups.values()), measure)
        entries[label] = axes.errorbar(
            x, means, reaches, color=colour, marker=marker, ls=line, ms=4, capsize=2
        )

    tick_labels = set_level_ticks(axes.xaxis, key, levels, places)
    axes.set_xlim(places[0] - gap / 2, places[-1] + gap / 2)
    if _would_touch(axes, tick_labels):
        axes.tick_params("x", labelrotation=35, labelrotation_mode="xtick", labelsize=8)
    axes.grid(axis="y", alpha=0.25)
    return entries


def _scale_upward(axes: Axes, measure: Measure) -> None:
    if measure.is_share:
        axes.set_ylim(SHARE_LIMITS)
    elif measure.is_time:
        axes.set_yscale("log")
        plain_log(axes.yaxis, log_steps(*axes.get_ylim()))


def effects(series_by_key: dict[str, Series], measures: list[Measure], note: str) -> Figure:
    """A row of panels for each measure, and a column for each key. With one key, a single row.

    `note` says what a point is, and heads the legend.
    """
    keys = list(series_by_key)
    if len(keys) == 1:
        width = 3.0 * len(measures)
        figure, all_axes = panels(1, len(measures), 3.2, width)
    else:
        width = 1 + 1.9 * len(keys)
        height = 1.2 + 2.2 * len(measures)
        figure, all_axes = panels(
            len(measures), len(keys), height, width, sharex="col", sharey="row"
        )

    entries: dict[str, Any] = {}
    for row, measure in zip(all_axes.reshape(len(measures), len(keys)), measures, strict=True):
        for axes, key in zip(row, keys, strict=True):
            entries |= _along_one_key(axes, series_by_key[key], key, measure)
            if axes.get_subplotspec().is_last_row():
                axes.set_xlabel(key_label(key, width=22))
        row[0].set_ylabel(measure.label)
        _scale_upward(row[0], measure)

    entry_inches = 0.6 + 0.062 * max(len(label) for label in entries)
    columns = max(1, int(width / entry_inches))
    figure.set_figheight(figure.get_figheight() + 0.17 * math.ceil(len(entries) / columns))
    named = {label: handle for label, handle in entries.items() if label}
    legend_below(figure, named, columns, title=note)
    return figure


def case_by_case(series: Series, measures: list[Measure]) -> Figure:
    """A panel for each measure, and a row for each series."""
    label_inches = 0.07 * max(len(label) for label in series)
    width = 0.4 + label_inches + 2.2 * len(measures)
    height = 1.4 + min(0.4 * len(series), 2.4 + 0.15 * len(series))
    figure, all_axes = panels(1, len(measures), height, width, sharey=True)
    rows = np.arange(len(series))
    for axes, measure in zip(all_axes, measures, strict=True):
        groups = [case[measure.column] for case in series.values()]
        for row, values in enumerate(groups):
            dots(axes, row, values, color=GREY, alpha=0.7)
        means, reaches = _means_and_reaches(groups, measure)
        bars = axes.errorbar(means, rows, xerr=reaches, fmt="o", color=BLUE, ms=4, capsize=2)
        if measure.is_share:
            axes.set_xlim(SHARE_LIMITS)
        elif measure.is_time:
            axes.set_xscale("log")
            plain_log(axes.xaxis, log_steps(*axes.get_xlim()))
        axes.set_xlabel(measure.label)
        axes.grid(axis="y", alpha=0.25)
    all_axes[0].set_yticks(rows, list(series))
    all_axes[0].set_ylim(len(series) - 0.5, -0.5)
    entries = {
        "mean, with 95% interval": bars,
        "one seed": marker_key({"marker": "o", "color": GREY, "ms": 2.5}),
    }
    legend_below(figure, entries, columns=2)
    return figure
