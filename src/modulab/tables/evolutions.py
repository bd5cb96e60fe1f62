"""The tables of one experiment's evolutions."""

import pandas as pd

from modulab.columns import Shard, stack

HISTORY_POINTS = 150  # in the shortest run


def evolution_tables(evolutions: list[Shard], drifts: list[Shard]) -> tuple[pd.DataFrame, ...]:
    """Runs; gene means every few years; runs without selection; final populations; every year."""
    runs, population, yearly = (
        pd.DataFrame(stack(shard[part] for shard in evolutions))
        for part in ("runs", "population", "yearly")
    )
    step = max(1, runs["years"].min() // HISTORY_POINTS)
    history = yearly.loc[yearly["year"] % step == 0, ~yearly.columns.str.endswith("_sd")]
    if "what_units" in runs:
        history = history.assign(hidden=round(runs.filter(regex="^hidden_").iloc[0].sum()))
    drift = pd.DataFrame(stack(shard["runs"] for shard in drifts))
    return runs, history, drift, population, yearly
