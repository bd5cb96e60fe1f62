"""Reading the published run's tables, which must be as they were published."""

import hashlib
from pathlib import Path

import pandas as pd

from modulab.errors import InputError
from modulab.files import tables
from modulab.project import format1
from modulab.project.manifest import RESULTS, Manifest


def fingerprint(path: Path) -> dict[str, str]:
    """A file's entry in the manifest."""
    return {"sha256": hashlib.sha256(path.read_bytes()).hexdigest()}


def is_intact(path: Path, entry: dict[str, str]) -> bool:
    """Whether a file is there, with the hash in its entry."""
    return path.is_file() and fingerprint(path)["sha256"] == entry.get("sha256")


def stored_tables(folder: Path, manifest: Manifest | None) -> tuple[bytes | pd.DataFrame, ...]:
    """Each of `manifest.tables`, in today's form: its very bytes, unless it is of format 1.

    A manifest that could not be read is None. Reading it again here says why.
    """
    manifest = manifest or Manifest.read(folder.parents[1])
    for name in manifest.tables:
        if not is_intact(folder / name, manifest.files[f"{RESULTS}/{name}"]):
            raise InputError(
                f"{folder / name} is missing or altered; restore it from git or the package"
            )
    if manifest.format == 1:
        return tuple(format1.table(name, tables.load(folder / name)) for name in manifest.tables)
    return tuple((folder / name).read_bytes() for name in manifest.tables)
