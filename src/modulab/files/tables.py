"""Tables on disk: CSV whose bytes depend on nothing but the values."""

import gzip
from pathlib import Path

import pandas as pd

from modulab.errors import InputError

# A spreadsheet would run text that starts with one of these; an apostrophe keeps it text.
FORMULA_START = r"[=+\-@\t\r']"
TEXT = "learner case level pixels marks runs_to_settle verdict result depends_on changed note"
TEXT_COLUMNS = dict.fromkeys(TEXT.split(), str)


def _edit_text(table: pd.DataFrame, pattern: str, replacement: str) -> pd.DataFrame:
    text = table.select_dtypes(exclude=["number", "bool"])
    return table.assign(
        **{
            name: text[name]
            .map(str, na_action="ignore")
            .astype("str")
            .str.replace(pattern, replacement, regex=True)
            for name in text
        }
    )


def save(table: pd.DataFrame, path: Path) -> None:
    guarded = _edit_text(table, f"^({FORMULA_START})", r"'\1")
    text = guarded.to_csv(index=False, float_format="%.5g", lineterminator="\n").encode()
    path.write_bytes(gzip.compress(text, 6, mtime=0) if path.suffix == ".gz" else text)


def load(path: Path) -> pd.DataFrame:
    """An empty cell is NaN among numbers, and empty text among text."""
    try:
        table = pd.read_csv(path, keep_default_na=False, na_values=[""], dtype=TEXT_COLUMNS)
    except ValueError as error:
        raise InputError(f"{path} is not a table as the workflow wrote it: {error}") from error
    text = table.select_dtypes(exclude=["number", "bool"]).fillna("").astype(str)
    return _edit_text(table.assign(**text), f"^'({FORMULA_START})", r"\1")
