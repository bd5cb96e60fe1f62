"""Shards on disk: one array for each column of each table."""

import zlib
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np

from modulab.errors import InputError
from modulab.files.columns import Shard


def save(shard: Shard, path: Path) -> None:
    arrays: dict[str, Any] = {
        f"{table}/{name}": column for table in shard for name, column in shard[table].items()
    }
    np.savez_compressed(path, **arrays)


def load(path: Path) -> Shard:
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
