"""The score that the maze figures show."""

import pandas as pd
from scipy import stats

SOLVED = "Sequences correct (%)"


def percent_solved(trials: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Per group, the `mean` over trials and the `reach` of its 95% t interval."""
    percent = 100 * trials["correct"] / trials["total"]
    summary = percent.groupby([trials[name] for name in by], sort=False).agg(
        ["mean", "sem", "size"]
    )
    reach = summary["sem"] * stats.t.ppf(0.975, summary["size"] - 1)
    return summary.assign(reach=reach).reset_index()
