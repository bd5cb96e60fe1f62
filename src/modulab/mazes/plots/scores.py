"""The score that the maze figures show."""

import pandas as pd

from modulab.evidence.estimates import mean

SOLVED = "Sequences correct (%)"
SPLITS = {"train": "Training", "test": "Testing"}


def percent_solved(trials: pd.DataFrame, by: list[str]) -> pd.DataFrame:
    """A row for each group of `trials`, with the columns `by`.

    It adds the `mean` over trials of the percentage of sequences correct, and how far `down` and
    `up` its 95% interval reaches.
    """
    rows = []
    for names, group in trials.groupby(by, sort=False):
        solved = mean(group["correct"] / group["total"]).within(0, 1)
        down = max(0, solved.value - solved.low)
        up = max(0, solved.high - solved.value)
        rows.append([*names, 100 * solved.value, 100 * down, 100 * up])
    return pd.DataFrame(rows, columns=[*by, "mean", "down", "up"])


def trials_behind(trials: pd.DataFrame, by: list[str]) -> str:
    """How many trials each group has, as "25 trials" or "25 to 50 trials"."""
    counts = trials.groupby(by)["seed"].nunique()
    if counts.min() == counts.max():
        return f"{counts.min()} trials"
    return f"{counts.min()} to {counts.max()} trials"
