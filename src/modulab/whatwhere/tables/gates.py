"""Reading the gates out of a table, whatever the experts' sizes and the tasks' names.

A gate's column is `g<expert's hidden units>_<task>`, such as `g18_where`. A table has the three
experts of Fig. 2, or only the two with a hidden layer, as in Fig. 5.
"""

import numpy as np
import pandas as pd

WHAT, WHERE = range(2)
# Places among three experts. For a table that may have two, use `small_expert` and `large_expert`.
NO_HIDDEN, SMALL, LARGE = range(3)


def gate_names(table: pd.DataFrame) -> list[tuple[int, str]]:
    """Each gate's expert size and task, the first task's first. Empty for basic networks."""
    names = []
    for column in table.columns:
        prefix, _, task = column.partition("_")
        size = prefix.removeprefix("g")
        is_gate = prefix.startswith("g") and size.isdecimal() and task != ""
        is_spread = column.endswith("_sd") and column.removesuffix("_sd") in table.columns
        if is_gate and not is_spread:
            names.append((int(size), task))
    return names


def gate_columns(table: pd.DataFrame) -> list[str]:
    """The names of the gates' columns, the first task's first."""
    return [f"g{size}_{task}" for size, task in gate_names(table)]


def expert_sizes(table: pd.DataFrame) -> list[int]:
    """Each expert's hidden units, in the order of `gates`."""
    return sorted({size for size, _ in gate_names(table)})


def small_expert(table: pd.DataFrame) -> int:
    """The place of the expert with the smaller hidden layer, in `gates` and `expert_sizes`."""
    return large_expert(table) - 1


def large_expert(table: pd.DataFrame) -> int:
    """The place of the expert with the larger hidden layer, in `gates` and `expert_sizes`."""
    return len(expert_sizes(table)) - 1


def gates(table: pd.DataFrame) -> np.ndarray:
    """The table's gates, as [row, task, expert]."""
    values = table[gate_columns(table)].to_numpy(float)
    return values.reshape(len(table), 2, len(expert_sizes(table)))


def using_large_expert(table: pd.DataFrame) -> pd.DataFrame:
    """The rows in which the large expert has at least half of one task's gates."""
    gate_by_task = gates(table)[:, :, large_expert(table)]
    return table[gate_by_task.max(axis=1) >= 0.5]
