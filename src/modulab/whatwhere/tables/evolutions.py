"""The tables of one experiment's evolutions."""

from typing import Any

import pandas as pd

from modulab.files.gather import gather
from modulab.jobs.columns import Shard, stack

HISTORY_POINTS = 75  # in the shortest run


def evolution_tables(evolutions: list[Shard], drifts: list[Shard]) -> tuple[pd.DataFrame, ...]:
    """Runs; gene means every few years; runs without selection; final populations; every year."""
    runs, population, yearly = (
        pd.DataFrame(stack(shard[part] for shard in evolutions))
        for part in ("runs", "population", "yearly")
    )
    step = max(1, runs["years"].min() // HISTORY_POINTS)
    history = yearly.loc[yearly["year"] % step == 0, ~yearly.columns.str.endswith("_sd")]
    if units := round(runs.filter(regex="^hidden_").iloc[0].sum()):
        history = history.assign(hidden=units)
    drift = pd.DataFrame(stack(shard["runs"] for shard in drifts))
    return runs, history, drift, population, yearly


def runs(shards: list[Shard], labels: list[dict[str, Any]]) -> pd.DataFrame:
    """A row for each run. A gene that its network lacks is left empty."""
    return gather(shards, labels, "runs")


def sensitivity(shards: list[Shard], labels: list[dict[str, Any]]) -> pd.DataFrame:
    labels = [
        each | {"factor": each["factor"].removeprefix("evolution."), "level": str(each["level"])}
        for each in labels
    ]
    return runs(shards, labels)
