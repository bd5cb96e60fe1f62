"""Which of the settings that the paper leaves open decide which claims."""

import textwrap

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from modulab.drawing.style import VERMILION, panels
from modulab.drawing.words import key_words, level_words
from modulab.evidence.choices import deciding
from modulab.whatwhere.claims.readings import SHOWS, by_reading, settings_of

DARK = 60  # per cent, from which a cell takes white text


def _percent_holding(readings: pd.DataFrame, claims: list[str]) -> np.ndarray:
    """[claim]: the percentage of these rows of `by_reading` in which it holds."""
    return 100 * readings.groupby("id")["holds"].mean().reindex(claims).to_numpy(float)


def _write_percentages(axes: Axes, percentages: np.ndarray) -> None:
    for (y, x), value in np.ndenumerate(percentages):
        if not np.isnan(value):
            ink = "white" if value > DARK else "black"
            text = f"{value:.0f}"
            axes.text(x, y, text, ha="center", va="center", size=7.5, color=ink, in_layout=False)


def _frame(axes: Axes, column: int, rows: range) -> None:
    corner = (column - 0.46, rows.start - 0.42)
    frame = Rectangle(corner, 0.92, len(rows) - 0.16, fc="none", ec=VERMILION, lw=1.8, zorder=3)
    axes.add_patch(frame)


def readings(runs: pd.DataFrame) -> Figure:
    """A column for each claim and a row for each level of each setting, from the readings' runs."""
    table = by_reading(runs)
    claims = list(SHOWS)
    keys = [key for key in settings_of(runs) if runs[key].nunique() > 1]

    labels = ["all readings"]
    percentages = [_percent_holding(table, claims)]
    rows_of = {}
    for key in keys:
        first_row = len(labels)
        for level, at_that_level in table.groupby(key):
            labels.append(f"{key_words(key)}: {level_words(key, level)}")
            percentages.append(_percent_holding(at_that_level, claims))
        rows_of[key] = range(first_row, len(labels))

    figure, (axes,) = panels(1, 1, 1.9 + 0.21 * len(labels), 9.5)
    image = axes.imshow(percentages, "Blues", vmin=0, vmax=100, aspect="auto")
    _write_percentages(axes, np.array(percentages))
    for rows in rows_of.values():
        axes.axhline(rows.start - 0.5, color="black", lw=0.6)
    for column, claim in enumerate(claims):
        own = table[table["id"] == claim]
        for key in deciding(own[keys], own["holds"]):
            _frame(axes, column, rows_of[key])

    axes.set_yticks(range(len(labels)), labels, size=8)
    headings = [f"{claim}\n{textwrap.fill(SHOWS[claim], 13)}" for claim in claims]
    axes.set_xticks(range(len(claims)), headings, size=7)
    axes.xaxis.tick_top()
    axes.set_xlabel("A frame marks a setting that decides the claim")
    figure.colorbar(image, label="Runs that show what the claim says (%)", shrink=0.5)
    return figure
