"""The tables of one experiment's evolutions."""

from typing import Any

import pandas as pd

from modulab.files.columns import Shard, stack
from modulab.files.gather import gather

# These keep the published histories small.
HISTORY_RUNS, HISTORY_POINTS, HISTORY_DIGITS = 24, 75, 3


def _history(runs: pd.DataFrame, yearly: pd.DataFrame) -> pd.DataFrame:
    """Of the first runs, and of the one that learns fastest, which Fig. 4 shows."""
    seeds = [*runs["seed"][:HISTORY_RUNS], runs["seed"][runs["epochs"].idxmin()]]
    step = max(1, runs["years"].min() // HISTORY_POINTS)
    rows = yearly[yearly["seed"].isin(seeds) & (yearly["year"] % step == 0)]
    means = rows.drop(columns=["seed", "year", *rows.filter(regex="_sd$")])
    history = rows[["seed", "year"]].join(means.map(lambda x: float(f"{x:.{HISTORY_DIGITS}g}")))
    units = round(runs.filter(regex="^hidden_").iloc[0].sum())
    return history.assign(hidden=units) if units else history


def evolution_tables(evolutions: list[Shard], drifts: list[Shard]) -> tuple[pd.DataFrame, ...]:
    """Runs; gene means every few years; runs without selection; final populations; every year."""
    runs, population, yearly = (
        pd.DataFrame(stack(shard[part] for shard in evolutions))
        for part in ("runs", "population", "yearly")
    )
    drift = pd.DataFrame(stack(shard["runs"] for shard in drifts))
    return runs, _history(runs, yearly), drift, population, yearly


def runs(shards: list[Shard], labels: list[dict[str, Any]]) -> pd.DataFrame:
    """A row for each run. A gene that its network lacks is left empty."""
    return gather(shards, labels, "runs")


def sensitivity(shards: list[Shard], labels: list[dict[str, Any]]) -> pd.DataFrame:
    labels = [
        each | {"factor": each["factor"].removeprefix("evolution."), "level": str(each["level"])}
        for each in labels
    ]
    return runs(shards, labels)
