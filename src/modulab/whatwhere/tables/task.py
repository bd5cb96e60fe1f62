"""The pair of tasks as a table, for the diagrams."""

import pandas as pd

from modulab.settings.task import Task


def patterns(task: Task) -> pd.DataFrame:
    """Each task's different answers are numbered as they first appear."""
    answers = [pd.factorize(pd.Series(rows))[0] for rows in task.targets]
    return pd.DataFrame(dict(zip(task.names, answers, strict=True)) | {"pixels": task.inputs})
