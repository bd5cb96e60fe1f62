"""Shards on disk: one array for each column of each table."""

from pathlib import Path
from typing import Any

import numpy as np

from modulab.columns import Shard


def save(shard: Shard, path: Path) -> None:
    arrays: dict[str, Any] = {
        f"{table}/{name}": column for table in shard for name, column in shard[table].items()
    }
    np.savez_compressed(path, **arrays)


def load(path: Path) -> Shard:
    shard: Shard = {}
    with np.load(path) as arrays:
        for key, column in arrays.items():
            table, name = key.split("/")
            shard.setdefault(table, {})[name] = column
    return shard
