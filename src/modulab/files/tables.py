"""Tables on disk: CSV whose bytes depend on nothing but the values."""

import gzip
from pathlib import Path

import pandas as pd

# A spreadsheet would run text that starts with one of these; an apostrophe keeps it text.
FORMULA_START = r"[=+\-@\t\r']"
TEXT_COLUMNS = {"learner": str, "level": str, "pixels": str, "marks": str, "runs_to_settle": str}


def _edit_text(table: pd.DataFrame, pattern: str, replacement: str) -> pd.DataFrame:
    text = table.select_dtypes(exclude=["number", "bool"])
    return table.assign(
        **{name: text[name].str.replace(pattern, replacement, regex=True) for name in text}
    )


def save(table: pd.DataFrame, path: Path) -> None:
    guarded = _edit_text(table, f"^({FORMULA_START})", r"'\1")
    text = guarded.to_csv(index=False, float_format="%.5g", lineterminator="\n").encode()
    path.write_bytes(gzip.compress(text, 6, mtime=0) if path.suffix == ".gz" else text)


def load(path: Path) -> pd.DataFrame:
    table = pd.read_csv(path, keep_default_na=False, dtype=TEXT_COLUMNS)
    return _edit_text(table, f"^'({FORMULA_START})", r"\1")
