"""Joining shards into one tidy table."""

from typing import Any

import pandas as pd

from modulab.columns import Shard


def gather(shards: list[Shard], labels: list[dict[str, Any]], part: str) -> pd.DataFrame:
    """One part of each shard, with that shard's labels as its first columns."""
    frames = [
        pd.DataFrame(label | shard[part]) for shard, label in zip(shards, labels, strict=True)
    ]
    return pd.concat(frames, ignore_index=True)
