"""The state of the files, folders and variables that a user's code declares in `reads`."""

import glob
import hashlib
import os
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from modulab.jobs.digests import digest_of

LARGE = 100_000_000  # bytes, from which a file is known by its size and date


def is_variable(entry: str) -> bool:
    """Whether an entry names an environment variable, and not a path."""
    return entry.startswith("$")


def paths_of(entry: str) -> list[Path]:
    """What a path or a pattern, such as data/*.csv, names now."""
    path = os.path.expanduser(entry)
    if os.path.exists(path):
        return [Path(path)]
    return [Path(match) for match in sorted(glob.glob(path, recursive=True))]


def _file_state(file: Path) -> Any:
    status = file.stat()
    if status.st_size >= LARGE or not file.is_file():
        return status.st_size, status.st_mtime_ns
    with file.open("rb") as stream:
        return hashlib.file_digest(stream, "sha256").hexdigest()


def _files_within(path: Path) -> list[Path]:
    if not path.is_dir():
        return [path]
    files = []
    for folder, _, names in os.walk(path, followlinks=True):
        if Path(folder).name != "__pycache__":
            files += [Path(folder, name) for name in names]
    return sorted(files)


def _state(entry: str) -> Any:
    if is_variable(entry):
        return os.environ.get(entry.removeprefix("$"))
    files = [file for path in paths_of(entry) for file in _files_within(path)]
    return {str(file): _file_state(file) for file in files if file.exists()}


def declared_digest(entries: Iterable[str]) -> str:
    """Changes when one of them changes, appears or goes."""
    return digest_of({entry: _state(entry) for entry in entries})
