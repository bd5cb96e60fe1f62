"""Joining shards into one tidy table."""

from collections.abc import Sequence
from typing import Any

import pandas as pd

from modulab.jobs.columns import Shard


def gather(
    shards: list[Shard], labels: Sequence[dict[str, Any]] = (), part: str = "runs"
) -> pd.DataFrame:
    """One part of each shard, with that shard's labels as its first columns."""
    frames = [
        pd.DataFrame(label | shard[part])
        for shard, label in zip(shards, labels or [{}] * len(shards), strict=True)
    ]
    return pd.concat(frames, ignore_index=True)
