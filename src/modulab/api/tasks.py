"""Tasks from a file, a DataFrame or arrays."""

import math
import os
from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd

from modulab.errors import InputError
from modulab.files.outputs import File
from modulab.settings.goals import shaped_like
from modulab.settings.task import FOR_THE_PAPERS, Task, TaskLimits
from modulab.settings.task_file import read_task
from modulab.settings.task_table import Row, Table, from_table

type TaskSource = File | pd.DataFrame | Mapping[str, Any]


def _columns(group: str, values: Any) -> pd.DataFrame:
    """One group's columns, from values [pattern, ...]. An image is read row by row."""
    if hasattr(values, "toarray"):  # sparse, as scikit-learn's encoders give
        values = values.toarray()
    try:
        array = np.asarray(values)
    except ValueError:
        raise InputError(f"task: the patterns of {group} differ in size") from None
    if array.ndim == 0:
        raise InputError(f"task: {group} must have a row for each pattern, not be {values!r:.40}")
    rows = array.reshape(len(array), math.prod(array.shape[1:]))
    return pd.DataFrame(rows).add_prefix(f"{group}.")


def _table(groups: Mapping[str, Any]) -> pd.DataFrame:
    parts = {name: _columns(name, values) for name, values in groups.items()}
    lengths = {name: len(part) for name, part in parts.items()}
    if len(set(lengths.values())) > 1:
        raise InputError(f"task: the groups differ in rows: {lengths}")
    return pd.concat(parts.values(), axis=1)


def task_from(source: TaskSource, limits: TaskLimits = FOR_THE_PAPERS) -> Task:
    """From a task file, a DataFrame with such columns, or a dict of arrays by group."""
    if isinstance(source, str | os.PathLike):
        return read_task(os.fspath(source), limits)
    if isinstance(source, Mapping) and source:
        source = _table(source)
    if not isinstance(source, pd.DataFrame):
        raise InputError(
            "task must be a file, a DataFrame, or a dict of `input` and each task's array"
        )
    headings = Row("task", [str(heading) for heading in source.columns])
    rows = []
    for number, values in enumerate(source.itertuples(index=False)):
        rows.append(Row(f"task row {number}", [str(value) for value in values]))
    return from_table(Table(headings, rows), limits)


def tasks_from(sources: Any, limits: TaskLimits) -> tuple[Task, ...]:
    """The tasks that take turns, from a `TaskSource` or a list of them."""
    if not isinstance(sources, list | tuple) or not sources:
        sources = [sources]
    tasks = [task_from(source, limits) for source in sources]
    shaped = []
    for number, task in enumerate(tasks, start=1):
        shaped.append(shaped_like(tasks[0], task, f"task {number} of {len(tasks)}"))
    return tuple(shaped)
