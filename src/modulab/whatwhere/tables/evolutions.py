"""The tables of one experiment's evolutions."""

from typing import Any

import pandas as pd

from modulab.files.columns import Shard, stack
from modulab.files.gather import gather
from modulab.whatwhere.tables.units import hidden_layer_size, unit_columns

# These keep the published histories small.
HISTORY_RUNS = 24
HISTORY_POINTS = 75  # years of the shortest run, or a few more
HISTORY_DIGITS = 3


def evolution_tables(evolutions: list[Shard], drifts: list[Shard]) -> tuple[pd.DataFrame, ...]:
    """From an experiment's shards with and without selection, five tables.

    In order: runs; gene means every few years; runs without selection; final populations; and
    gene means and spreads for every year.
    """
    each_run = _joined(evolutions, "runs")
    yearly = _joined(evolutions, "yearly")
    population = _joined(evolutions, "population")
    return each_run, _history(each_run, yearly), _joined(drifts, "runs"), population, yearly


def runs(shards: list[Shard], labels: list[dict[str, Any]]) -> pd.DataFrame:
    """A row for each run, led by its shard's labels. A gene that its network lacks is empty."""
    return gather(shards, labels, "runs")


def sensitivity(shards: list[Shard], labels: list[dict[str, Any]]) -> pd.DataFrame:
    """As `runs`, where each shard's labels give the `factor` that it changes, and its `level`."""
    plain_labels = []
    for label in labels:
        factor = label["factor"].removeprefix("evolution.")
        level = str(label["level"])  # one column holds both numbers and names
        plain_labels.append(label | {"factor": factor, "level": level})
    return runs(shards, plain_labels)


def _joined(shards: list[Shard], part: str) -> pd.DataFrame:
    return pd.DataFrame(stack(shard[part] for shard in shards))


def _history(each_run: pd.DataFrame, yearly: pd.DataFrame) -> pd.DataFrame:
    """Rounded gene means every few years, of the first runs and of the one that learns fastest."""
    fastest_seed = each_run.loc[each_run["epochs"].idxmin(), "seed"]
    seeds = [*each_run["seed"].head(HISTORY_RUNS), fastest_seed]
    step = max(1, each_run["years"].min() // HISTORY_POINTS)
    rows = yearly[yearly["seed"].isin(seeds) & (yearly["year"] % step == 0)]

    genes = [column for column in yearly.columns if f"{column}_sd" in yearly.columns]
    history = rows[["seed", "year"]].join(rows[genes].map(_rounded))
    if unit_columns(each_run):
        history["hidden"] = hidden_layer_size(each_run)
    return history


def _rounded(value: float) -> float:
    return float(f"{value:.{HISTORY_DIGITS}g}")
