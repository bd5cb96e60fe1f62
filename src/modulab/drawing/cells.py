"""An experiment that crosses two keys, as grids of shaded cells."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure

from modulab.drawing.effects import Measure, Series
from modulab.drawing.levels import key_label, levels_of, set_level_ticks
from modulab.drawing.style import GREY, log_steps, panels, plain_log

MOST_NUMBERS = 150  # written on one grid
DARK = 0.55  # below this share of the scale, a cell takes white text


def _as_text(value: float, measure: Measure) -> str:
    if measure.is_share:
        return f"{value:.2f}"
    return f"{value:.0f}" if measure.is_time or abs(value) >= 10 else f"{value:.2g}"


def _scale(values: pd.Series, measure: Measure) -> Normalize:
    """A measure's colour scale. Its ends are apart, even if all the values are equal."""
    if measure.is_share:
        return Normalize(0, 1)
    if measure.is_time:
        return LogNorm(values.min() / 1.01, values.max() * 1.01)
    spread = values.max() - values.min()
    margin = spread / 100 if spread > 0 else 1
    return Normalize(values.min() - margin, values.max() + margin)


def _write_means(axes: Axes, means: pd.DataFrame, scale: Normalize, measure: Measure) -> None:
    for (y, x), value in np.ndenumerate(means.to_numpy()):
        if not np.isnan(value):
            ink = "white" if scale(value) < DARK else "black"
            text = _as_text(value, measure)
            axes.text(x, y, text, ha="center", va="center", size=7, color=ink, in_layout=False)


def cells(series: Series, across: str, up: str, measures: list[Measure]) -> Figure:
    """A row of grids for each series, and a column for each measure. A cell shows a mean."""
    table = pd.concat(series.values())
    levels_across = levels_of(table[across])
    levels_up = levels_of(table[up])
    height = 0.6 + 2.6 * len(series)
    width = 3.4 * len(measures)
    figure, all_axes = panels(len(series), len(measures), height, width, sharex=True, sharey=True)
    grid = all_axes.reshape(len(series), len(measures))

    for column, measure in zip(grid.T, measures, strict=True):
        scale = _scale(table[measure.column], measure)
        for axes, (label, rows) in zip(column, series.items(), strict=True):
            means = rows.pivot_table(measure.column, index=up, columns=across, aggfunc="mean")
            means = means.reindex(index=levels_up, columns=levels_across)
            image = axes.imshow(means, "cividis", scale, aspect="auto", origin="lower")
            if means.size <= MOST_NUMBERS:
                _write_means(axes, means, scale, measure)
            axes.set_title(label)
        column[-1].set_xlabel(key_label(across))
        bar_label = f"{measure.label}: mean"
        bar = figure.colorbar(image, ax=column, label=bar_label, location="top", aspect=25)
        bar.outline.set_edgecolor(GREY)
        if measure.is_time:
            plain_log(bar.ax.xaxis, log_steps(*bar.ax.get_xlim()))

    set_level_ticks(all_axes[0].xaxis, across, levels_across, range(len(levels_across)))
    set_level_ticks(all_axes[0].yaxis, up, levels_up, range(len(levels_up)))
    for axes in grid[:, 0]:
        axes.set_ylabel(key_label(up))
    return figure
