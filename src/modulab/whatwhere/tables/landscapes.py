"""A landscape's table: each architecture's learning time, and which tie with the fastest."""

import pandas as pd

from modulab.evidence.estimates import paired_ratio
from modulab.files.columns import Shard
from modulab.files.gather import gather

SAME_TIME = 1.2  # learning times within this ratio count as the same
# A pool's other two columns are named for the tasks, and place each point.
MEASURED = ("source_seed", "networks", "epochs", "mastered", "wrong")


def over_pools(shards: list[Shard]) -> tuple[pd.DataFrame, pd.DataFrame]:
    """From a shard for each pool: the landscape over all pools, and a table of each pool's."""
    labels = [{"pool": pool} for pool in range(len(shards))]
    pools = gather(shards, labels, "points")
    tasks = [column for column in shards[0]["points"] if column not in MEASURED]
    return summarise(pools, tasks, "pool"), pools


def summarise(rows: pd.DataFrame, tasks: list[str], unit: str) -> pd.DataFrame:
    """A row for each point, from `rows` that time it once for each pool or replicate.

    `tasks` names the columns that place a point, and `unit` the one that numbers its repeats.
    In the result, `epochs` is the capped mean. A point is `tied` only if it is shown to be within
    `SAME_TIME` of the fastest. `source_seed` is the run whose parameters were fastest there.
    """
    points = rows.groupby(tasks).agg(
        networks=("networks", "sum"),
        epochs=("epochs", "mean"),
        standard_error=("epochs", "sem"),
        mastered=("mastered", "mean"),
        wrong=("wrong", "mean"),
    )
    times = rows.pivot(index=tasks, columns=unit, values="epochs").to_numpy(float)  # [point, unit]
    fastest_point = times.mean(axis=1).argmin()
    slower_by = paired_ratio(times, times[fastest_point])
    points["tied"] = (slower_by.high < SAME_TIME) & (points["mastered"] > 0)

    fastest_first = rows.sort_values("epochs", kind="stable")
    points["source_seed"] = fastest_first.groupby(tasks)["source_seed"].first()
    return points.reset_index()
