"""A saved model: a NumPy archive of plain arrays, with a JSON description. Nothing is pickled."""

import json
import zlib
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

import numpy as np
import pandas as pd

from modulab.errors import InputError
from modulab.files.outputs import MAKER, MODEL, File, real_path

FORMAT = 2  # which added sparse networks, and an evolution's state for resuming
MAX_BYTES = 4_000_000_000  # unpacked


class Archive(NamedTuple):
    about: dict[str, Any]  # plain values, with the result's `kind`
    tables: dict[str, pd.DataFrame]
    arrays: dict[str, np.ndarray]


def write(archive: Archive, file: File) -> None:
    """Column k of a table becomes the member TABLE/k, and the description lists their names."""
    headings = {name: list(table.columns) for name, table in archive.tables.items()}
    description = json.dumps(archive.about | {"format": FORMAT, "tables": headings})
    members: dict[str, Any] = {MAKER: np.frombuffer(description.encode(), np.uint8)}
    for name, table in archive.tables.items():
        for number, heading in enumerate(table.columns):
            # Through a list, text becomes NumPy's own, which needs no pickle.
            members[f"{name}/{number}"] = np.array(table[heading].tolist())
    with MODEL.writing(file) as temporary, temporary.open("wb") as stream:
        np.savez_compressed(stream, allow_pickle=False, **members, **archive.arrays)


def _unpack(file: File) -> Archive:
    """Read a saved file, once its listed sizes are known to be within the limit."""
    path = real_path(file)
    with ZipFile(path) as packed:
        if sum(member.file_size for member in packed.infolist()) > MAX_BYTES:
            raise InputError(f"{file}: larger than the limit of {MAX_BYTES:,} bytes")
    with np.load(path, allow_pickle=False) as stored:
        members = dict(stored)

    about = json.loads(members.pop(MAKER).tobytes())
    if about["format"] not in range(1, FORMAT + 1):
        raise InputError(
            f"{file} has format {about['format']}; this modulab reads up to {FORMAT}, so upgrade it"
        )
    tables = {}
    for name, headings in about["tables"].items():
        columns = {heading: members.pop(f"{name}/{k}") for k, heading in enumerate(headings)}
        tables[name] = pd.DataFrame(columns)
    return Archive(about, tables, arrays=members)


def read(file: File) -> Archive:
    """What `write` stored. Any other file is refused by name."""
    try:
        return _unpack(file)
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except (BadZipFile, EOFError, KeyError, ValueError, zlib.error) as error:
        raise InputError(f"{file} is damaged, or is not a model that modulab saved") from error
