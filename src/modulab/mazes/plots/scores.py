"""The score that the maze figures show."""

import pandas as pd

from modulab.evidence.estimates import mean

SOLVED = "Sequences correct (%)"


def percent_solved(trials: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """Per group, the `mean` over trials, and how far `down` and `up` its 95% interval reaches."""
    rows = []
    for names, group in trials.groupby(by, sort=False):
        value, low, high = (100 * x for x in mean(group["correct"] / group["total"]).within(0, 1))
        rows.append([*names, value, max(0, value - low), max(0, high - value)])
    return pd.DataFrame(rows, columns=[*by, "mean", "down", "up"])
