"""A landscape's table: each architecture's learning time, and which tie with the fastest."""

import pandas as pd

from modulab.evidence.estimates import paired_ratio
from modulab.files.columns import Shard
from modulab.files.gather import gather

SAME_TIME = 1.2  # learning times within this ratio count as the same


def summarise(rows: pd.DataFrame, tasks: list[str], unit: str) -> pd.DataFrame:
    """`epochs` is the capped mean. A point is `tied` if it is shown to be within the margin."""
    points = rows.groupby(tasks).agg(
        networks=("networks", "sum"),
        epochs=("epochs", "mean"),
        standard_error=("epochs", "sem"),
        mastered=("mastered", "mean"),
        wrong=("wrong", "mean"),
    )
    times = rows.pivot(index=tasks, columns=unit, values="epochs").to_numpy(float)
    slower_by = paired_ratio(times, times[times.mean(axis=1).argmin()])
    points["tied"] = (slower_by.high < SAME_TIME) & (points["mastered"] > 0)
    # The run whose parameters were fastest there.
    points["source_seed"] = (
        rows.sort_values("epochs", kind="stable").groupby(tasks)["source_seed"].first()
    )
    return points.reset_index()


def over_pools(shards: list[Shard]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The landscape, and each pool's."""
    pools = gather(shards, [{"pool": pool} for pool in range(len(shards))], "points")
    return summarise(pools, list(pools.columns[1:3]), "pool"), pools
