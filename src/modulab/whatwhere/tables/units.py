"""Reading a basic network's hidden units out of a table of runs, whatever the tasks' names.

Each task has a gene, `<task>_units`, and a count of the units that feed it alone, `hidden_<task>`.
"""

import pandas as pd


def _tasks(runs: pd.DataFrame) -> list[str]:
    """Empty for gated networks."""
    names = [column.removesuffix("_units") for column in runs.columns if column.endswith("_units")]
    return [name for name in names if f"hidden_{name}" in runs.columns]


def unit_columns(runs: pd.DataFrame) -> list[str]:
    """The names of the two architecture genes' columns, or none for gated networks."""
    return [f"{task}_units" for task in _tasks(runs)]


def hidden_layer_size(runs: pd.DataFrame) -> int:
    """The units that feed one task, the other or both, which are as many in every run."""
    blocks = [f"hidden_{name}" for name in (*_tasks(runs), "shared")]
    return round(runs[blocks].iloc[0].sum())
