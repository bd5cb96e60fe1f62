"""Joining shards into one tidy table."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from modulab.files.columns import Shard


def gather(
    shards: list[Shard], labels: Sequence[dict[str, Any]] = (), part: str = "runs"
) -> pd.DataFrame:
    """The table named `part` from each shard in turn, with the shard's labels as first columns."""
    tables = []
    for shard, own_labels in zip(shards, labels or [{}] * len(shards), strict=True):
        columns = dict(own_labels)
        for name, values in shard[part].items():
            # A varied key, such as weight_range, may have the name of a result.
            columns[f"{name}_in_run" if name in own_labels else name] = values
        tables.append(pd.DataFrame(columns))
    return pd.concat(tables, ignore_index=True)
