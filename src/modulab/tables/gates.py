"""Reading the gates out of a table, whatever the experts' sizes."""

import numpy as np
import pandas as pd

WHAT, WHERE = range(2)
NO_HIDDEN, SMALL, LARGE = range(3)


def expert_sizes(table: pd.DataFrame) -> list[int]:
    names = table.filter(regex=r"^g\d+_what$").columns
    return [int(name[1 : -len("_what")]) for name in names]


def gates(table: pd.DataFrame) -> np.ndarray:
    """[row, task, expert]"""
    names = [f"g{size}_{task}" for task in ("what", "where") for size in expert_sizes(table)]
    return table[names].to_numpy(float).reshape(len(table), 2, -1)


def using_large_expert(table: pd.DataFrame) -> pd.DataFrame:
    """The rows in which it has at least half of one task's gates."""
    return table[gates(table)[:, :, LARGE].max(axis=1) >= 0.5]
