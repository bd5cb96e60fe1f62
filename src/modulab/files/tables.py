"""Tables on disk: CSV whose bytes depend on nothing but the values."""

import gzip
from pathlib import Path

import pandas as pd

from modulab.errors import InputError

# A spreadsheet would run text that starts with one of these; an apostrophe keeps it text.
FORMULA_START = r"[=+\-@\t\r']"
# These are text even where every cell looks like a number, or is empty.
TEXT_COLUMNS = (
    "id",
    "statement",
    "learner",
    "case",
    "level",
    "pixels",
    "marks",
    "runs_to_settle",
    "verdict",
    "result",
    "depends_on",
    "changed",
    "note",
    "reason",
    "qualifiers",
    "turns_on",
)


def _text_columns(table: pd.DataFrame) -> list[str]:
    return list(table.select_dtypes(exclude=["number", "bool"]))


def save(table: pd.DataFrame, path: Path) -> None:
    """Write `table` with five significant digits, compressed if `path` ends in .gz."""
    guarded = table.copy()
    for name in _text_columns(table):
        cells = table[name].map(str, na_action="ignore").astype("string")
        guarded[name] = cells.str.replace(f"^({FORMULA_START})", r"'\1", regex=True)
    content = guarded.to_csv(index=False, float_format="%.5g", lineterminator="\n").encode()
    if path.suffix == ".gz":
        content = gzip.compress(content, compresslevel=6, mtime=0)
    path.write_bytes(content)


def load(path: Path) -> pd.DataFrame:
    """Read what `save` wrote. An empty cell is NaN among numbers, and empty text among text."""
    types = dict.fromkeys(TEXT_COLUMNS, str)
    try:
        table = pd.read_csv(path, keep_default_na=False, na_values=[""], dtype=types)
    except ValueError as error:
        raise InputError(f"{path} is not a table as the workflow wrote it: {error}") from error
    for name in _text_columns(table):
        cells = table[name].fillna("").astype(str)
        table[name] = cells.str.replace(f"^'({FORMULA_START})", r"\1", regex=True)
    return table
