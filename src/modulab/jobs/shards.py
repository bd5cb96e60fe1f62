"""Shards on disk: one array for each column of each table."""

import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from modulab.errors import InputError
from modulab.files.columns import Shard


def save(shard: Shard, path: Path) -> None:
    """Write each column as an array named TABLE/COLUMN."""
    arrays: dict[str, Any] = {}
    for table, columns in shard.items():
        for name, column in columns.items():
            arrays[f"{table}/{name}"] = column
    np.savez_compressed(path, **arrays)


def load(path: Path) -> Shard:
    """Read one. A damaged one is removed, since a shard that exists counts as current."""
    shard: Shard = {}
    try:
        with np.load(path) as arrays:
            for key, column in arrays.items():
                table, name = key.split("/", 1)
                shard.setdefault(table, {})[name] = column
    except (BadZipFile, EOFError, ValueError, zlib.error) as error:
        path.unlink(missing_ok=True)
        raise InputError(
            f"{path} was damaged, and is removed; the same command remakes it"
        ) from error
    return shard
