"""A saved model: a NumPy archive of plain arrays, with a JSON description. Nothing is pickled."""

import json
import zlib
from pathlib import Path
from typing import Any, NamedTuple
from zipfile import BadZipFile, ZipFile

import numpy as np
import pandas as pd

from modulab.errors import InputError
from modulab.files.outputs import MAKER, MODEL, File

FORMAT = 1
MAX_BYTES = 4_000_000_000  # unpacked


class Archive(NamedTuple):
    about: dict[str, Any]  # with its `kind`
    tables: dict[str, pd.DataFrame]
    arrays: dict[str, np.ndarray]


def write(archive: Archive, file: File) -> None:
    about = archive.about | {
        "format": FORMAT,
        "tables": {name: list(t) for name, t in archive.tables.items()},
    }
    arrays: dict[str, Any] = {MAKER: np.frombuffer(json.dumps(about).encode(), np.uint8)}
    for name, table in archive.tables.items():
        arrays |= {
            f"{name}/{k}": np.array(table[column].tolist()) for k, column in enumerate(table)
        }
    with MODEL.writing(file) as temporary, temporary.open("wb") as stream:
        np.savez_compressed(stream, allow_pickle=False, **arrays, **archive.arrays)


def read(file: File) -> Archive:
    try:
        with ZipFile(file) as packed:
            if sum(member.file_size for member in packed.infolist()) > MAX_BYTES:
                raise InputError(f"{file}: larger than the limit of {MAX_BYTES:,} bytes")
        with np.load(Path(file), allow_pickle=False) as stored:
            arrays = dict(stored)
        about = json.loads(arrays.pop(MAKER).tobytes())
        if about["format"] != FORMAT:
            raise InputError(
                f"{file} has format {about['format']}; this modulab reads {FORMAT}, so upgrade it"
            )
        tables = {
            name: pd.DataFrame(
                {column: arrays.pop(f"{name}/{k}") for k, column in enumerate(columns)}
            )
            for name, columns in about["tables"].items()
        }
    except InputError:
        raise
    except OSError as error:
        raise InputError(f"{file}: {error.strerror}") from error
    except (BadZipFile, EOFError, KeyError, ValueError, zlib.error) as error:
        raise InputError(f"{file} is damaged, or is not a model that modulab saved") from error
    return Archive(about, tables, arrays)
