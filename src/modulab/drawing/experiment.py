"""The figure of any experiment: a curve for one key, maps for two, and effects for more."""

from itertools import cycle
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure

from modulab.drawing.style import COLOURS, GREY, MARKERS, learner_title, panels, plain_log
from modulab.evidence.estimates import Estimate, mean

MEANS = "Means with 95% intervals"
MOST_TICKS = 12
MOST_NUMBERS = 150  # written on one map

Series = list[tuple[str, pd.DataFrame]]


def _estimate(values: pd.Series, is_share: bool) -> Estimate:
    if len(values) < 2:  # one run has no interval to draw
        return Estimate(*[values.mean()] * 3)
    return mean(values).within(*((0, 1) if is_share else (values.min(), np.inf)))


def _names(levels: Any) -> list[str]:
    return [f"{level:g}" if isinstance(level, float) else str(level).lower() for level in levels]


def _ticks(axis: Any, places: Any, levels: Any) -> None:
    step = -(-len(levels) // MOST_TICKS)
    axis.set_ticks(places[::step], _names(levels)[::step])


def _places(levels: np.ndarray) -> np.ndarray:
    """Numbers stand at their values, unless that would crowd some together."""
    if levels.dtype.kind in "if" and len(levels) > 1:
        gaps = np.diff(levels)
        if gaps.min() >= gaps.sum() / max(12, 2 * len(levels)):
            return levels.astype(float)
    return np.arange(len(levels), dtype=float)


def _levels(column: pd.Series) -> np.ndarray:
    levels = np.asarray(column.unique())
    return np.sort(levels) if levels.dtype.kind in "if" else levels


def _points(axes: Axes, series: Series, key: str, measure: str, is_share: bool) -> None:
    levels = _levels(pd.concat(rows[key] for _, rows in series))
    places = _places(levels)
    gap = np.diff(places).min() if len(places) > 1 else 1
    shifts = (np.arange(len(series)) - (len(series) - 1) / 2) * gap * min(0.1, 0.5 / len(series))
    for (name, rows), shift, colour, marker in zip(series, shifts, cycle(COLOURS), cycle(MARKERS)):
        groups = dict(list(rows.groupby(key)[measure]))
        shown = [k for k, level in enumerate(levels) if level in groups]
        value, low, high = np.array([_estimate(groups[levels[k]], is_share)[:3] for k in shown]).T
        line = "-" if levels.dtype.kind in "if" else ""
        look: Any = {"color": colour, "marker": marker, "ls": line, "ms": 4, "capsize": 2}
        reach = np.maximum([value - low, high - value], 0)
        axes.errorbar(places[shown] + shift, value, reach, label=name, **look)
    _ticks(axes.xaxis, places, levels)
    if sum(map(len, _names(levels)[:MOST_TICKS])) > 22:
        axes.tick_params("x", labelrotation=35, labelsize=8)
    axes.set(xlabel=key, xlim=(places[0] - gap / 2, places[-1] + gap / 2))
    axes.grid(axis="y", alpha=0.25)
    if is_share:
        axes.set_ylim(-0.04, 1.04)
    else:
        axes.set_yscale("log")
        plain_log(axes.yaxis, (1, 2, 5))


def _effects(
    panel_of: dict[str, Series], measures: dict[str, tuple[str, bool]], title: str = MEANS
) -> Figure:
    """A panel for each key and measure. With one key, they stand side by side."""
    keys, across = list(panel_of), len(panel_of) == 1
    shape = (1, len(measures)) if across else (len(measures), len(keys))
    width = 3 * shape[1] if across else 1 + 1.9 * shape[1]
    figure, all_axes = panels(*shape, 0.8 + 2.4 * shape[0], width, sharey=not across and "row")
    for row, (measure, (label, is_share)) in zip(
        all_axes.reshape(len(measures), -1), measures.items(), strict=True
    ):
        for axes, key in zip(row, keys, strict=True):
            _points(axes, panel_of[key], key, measure, is_share)
        row[0].set_ylabel(label)
    handles, names = all_axes[0].get_legend_handles_labels()
    columns = max(1, int(width / (0.6 + 0.062 * max(map(len, names), default=0))))
    figure.set_figheight(figure.get_figheight() + 0.17 * (len(names) // columns))
    figure.legend(handles, names, loc="outside lower center", ncols=columns, title=title)
    return figure


def _maps(series: Series, keys: list[str], measures: dict[str, tuple[str, bool]]) -> Figure:
    table = pd.concat(rows for _, rows in series)
    across, up = (_levels(table[key]) for key in keys)
    size = len(series), len(measures)
    figure, all_axes = panels(*size, 0.4 + 2.6 * size[0], 3.4 * size[1], sharex=True, sharey=True)
    for column, (measure, (label, is_share)) in zip(
        all_axes.reshape(size).T, measures.items(), strict=True
    ):
        low, high = table[measure].min(), table[measure].max()
        scale = Normalize(0, 1) if is_share else LogNorm(low / 1.01, high * 1.01)
        for axes, (name, rows) in zip(column, series, strict=True):
            means = (
                rows.groupby(keys[::-1])[measure].mean().unstack().reindex(index=up, columns=across)
            )
            image = axes.imshow(means, "cividis", scale, aspect="auto", origin="lower")
            for (y, x), value in np.ndenumerate(means.to_numpy()):
                if means.size <= MOST_NUMBERS and not np.isnan(value):
                    ink = "white" if scale(value) < 0.55 else "black"
                    text = f"{value:.2f}" if is_share else f"{value:.0f}"
                    axes.text(x, y, text, ha="center", va="center", size=7, color=ink)
            _ticks(axes.xaxis, range(len(across)), across)
            _ticks(axes.yaxis, range(len(up)), up)
            axes.set_title(name)
        column[-1].set_xlabel(keys[0])
        bar = figure.colorbar(image, ax=column, label=f"{label}: mean", location="top", aspect=25)
        bar.outline.set_edgecolor(GREY)
        if not is_share:
            plain_log(bar.ax.xaxis, (1, 2, 5))
    for axes in all_axes[:: size[1]]:
        axes.set_ylabel(keys[1])
    return figure


def _as_numbers(levels: pd.Series) -> pd.Series:
    numbers = pd.to_numeric(levels, errors="coerce")
    return levels if numbers.isna().any() else numbers


def _split(table: pd.DataFrame) -> Series:
    """By learner and case, where the table has them."""
    by = [table[name].astype(str) for name in ("learner", "case") if name in table]
    if not by:
        return [("", table)]
    return [
        (", ".join(dict.fromkeys(map(learner_title, filter(None, names)))), rows)
        for names, rows in table.groupby(by, sort=False)
    ]


def experiment(
    table: pd.DataFrame, keys: list[str], measures: dict[str, tuple[str, bool]]
) -> Figure:
    """`measures` gives each column's label, and whether it lies between 0 and 1."""
    if "factor" in table:  # one key at a time, with a series for each combination of the others
        table = table.assign(case=table.filter(["case", *keys]).astype(str).agg(", ".join, axis=1))
        factors = {str(key): rows for key, rows in table.groupby("factor", sort=False)}
        return _effects(
            {k: _split(r.assign(**{k: _as_numbers(r["level"])})) for k, r in factors.items()},
            measures,
        )
    if len(keys) == 2:
        return _maps(_split(table), keys, measures)
    if not keys:
        table, keys = table.assign(**{" ": ""}), [" "]
    title = MEANS + ", over the levels of the other keys" * (len(keys) > 1)
    return _effects(dict.fromkeys(keys, _split(table)), measures, title)
