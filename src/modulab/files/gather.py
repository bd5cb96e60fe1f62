"""Joining shards into one tidy table."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from modulab.files.columns import Shard


def gather(
    shards: list[Shard], labels: Sequence[dict[str, Any]] = (), part: str = "runs"
) -> pd.DataFrame:
    """One part of each shard, with that shard's labels as its first columns."""
    frames = []
    for shard, label in zip(shards, labels or [{}] * len(shards), strict=True):
        # A varied key, such as weight_range, may have the name of a result.
        own = {f"{name}_in_run" if name in label else name: v for name, v in shard[part].items()}
        frames.append(pd.DataFrame(label | own))
    return pd.concat(frames, ignore_index=True)
