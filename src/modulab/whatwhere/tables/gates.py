"""Reading the gates out of a table, whatever the experts' sizes and the tasks' names."""

import re

import numpy as np
import pandas as pd

WHAT, WHERE = range(2)
NO_HIDDEN, SMALL, LARGE = range(3)


def gate_names(table: pd.DataFrame) -> list[tuple[int, str]]:
    """Each gate's expert size and task, the first task's first."""
    found = filter(None, (re.fullmatch(r"g(\d+)_(.+)(?<!_sd)", name) for name in table))
    return [(int(match[1]), match[2]) for match in found]


def expert_sizes(table: pd.DataFrame) -> list[int]:
    return sorted({size for size, _ in gate_names(table)})


def gates(table: pd.DataFrame) -> np.ndarray:
    """[row, task, expert]"""
    names = [f"g{size}_{task}" for size, task in gate_names(table)]
    return table[names].to_numpy(float).reshape(len(table), 2, len(names) // 2)


def using_large_expert(table: pd.DataFrame) -> pd.DataFrame:
    """The rows in which it has at least half of one task's gates."""
    return table[gates(table)[:, :, LARGE].max(axis=1) >= 0.5]
