"""The figure of any experiment. Its kind depends on how many keys the experiment varies."""

from collections.abc import Sequence

import pandas as pd
from matplotlib.figure import Figure

from modulab.drawing.cells import cells
from modulab.drawing.effects import Measure, Series, case_by_case, effects
from modulab.drawing.words import LEVELS, case_words, key_words, learner_words, level_words

MEANS = "Means with 95% intervals"


def _part_of_label(column: str, value: object) -> str:
    """A learner, a case or a key's level, in words."""
    if column == "learner":
        return learner_words(str(value))
    if column == "case":
        return case_words(str(value))
    words = level_words(column, value)
    is_named = str(value).lower() in LEVELS.get(column, {})  # so "SSE" needs no "cost function"
    return words if is_named else f"{key_words(column)}: {words}"


def _series(table: pd.DataFrame, keys: Sequence[str] = ()) -> Series:
    """The rows of each learner and case that the table has, split further by these `keys`."""
    columns = [column for column in ("learner", "case", *keys) if column in table]
    if not columns:
        return {"": table}
    series: Series = {}
    for values, rows in table.groupby(columns, sort=False):
        parts = map(_part_of_label, columns, values, strict=True)
        label = ", ".join(dict.fromkeys(parts))  # a case may be named after its learner
        if label in series:  # labels that differ only in what our words change, such as capitals
            label = ", ".join(map(str, values))
        series[label] = rows
    return series


def _one_key_at_a_time(table: pd.DataFrame, crossed: list[str]) -> dict[str, Series]:
    """By key, the series in which it is the one changed, with its levels in a column of its own."""
    series_by_key = {}
    for key, rows in table.groupby("factor", sort=False):
        numbers = pd.to_numeric(rows["level"], errors="coerce")
        levels = numbers if numbers.notna().all() else rows["level"]
        series_by_key[str(key)] = _series(rows.assign(**{str(key): levels}), crossed)
    return series_by_key


def experiment(
    table: pd.DataFrame, keys: list[str], measures: dict[str, tuple[str, bool]]
) -> Figure:
    """Rows of cases for no key, curves for one, grids for two, and curves for each of more.

    `table` has a row for each run or trial, and `keys` are its columns that the experiment
    crosses. `measures` gives each column to show its label, and whether it is a share.
    """
    shown = [Measure(column, label, is_share) for column, (label, is_share) in measures.items()]
    if "factor" in table:
        return effects(_one_key_at_a_time(table, keys), shown, MEANS)
    series = _series(table)
    if not keys:
        return case_by_case(series, shown)
    if len(keys) == 2:
        across, up = keys
        return cells(series, across, up, shown)
    note = MEANS if len(keys) == 1 else f"{MEANS}, over the levels of the other settings"
    return effects(dict.fromkeys(keys, series), shown, note)
