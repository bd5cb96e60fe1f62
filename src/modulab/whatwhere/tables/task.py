"""The pair of tasks as a table, for the diagrams."""

import pandas as pd

from modulab.settings.task import Task


def patterns(task: Task) -> pd.DataFrame:
    """A row for each pattern: each task's answer, numbered as they first appear, and `pixels`."""
    columns = {}
    for name, targets in zip(task.names, task.targets, strict=True):
        answers, _ = pd.factorize(pd.Series(targets))
        columns[name] = answers
    return pd.DataFrame(columns | {"pixels": task.inputs})
