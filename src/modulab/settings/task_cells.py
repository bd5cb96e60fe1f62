"""What one cell of a task's table means: a bit, a number or a label."""

import math
import re
import unicodedata
from functools import lru_cache

# As programs and spreadsheets write them: 1, 1.0, 1,00, 1.000e+00, TRUE.
ZERO = re.compile(r"[-+]?0+([.,]0*)?(e[-+]?0+)?|false", re.IGNORECASE)
ONE = re.compile(r"\+?0*1([.,]0*)?(e[-+]?0+)?|true", re.IGNORECASE)
TRUTH_VALUES = {"false": 0.0, "true": 1.0}
# What a spreadsheet puts in place of a value: #N/A, #DIV/0!, #WERT!, or ### in a narrow column.
ERROR_VALUE = re.compile(r"#[A-Z¡¿][A-Z0/_]*[!?]?|#{3,}")
# How pandas, R, databases and people write that a value is missing.
MISSING = re.compile(r"|[-+]?(nan|inf)|n/?a|<na>|nat|null|none|\?", re.IGNORECASE)


@lru_cache(maxsize=64)
def bit(cell: str) -> str | None:
    """The digit that a cell means, if it means 0 or 1."""
    if ZERO.fullmatch(cell.strip()):
        return "0"
    if ONE.fullmatch(cell.strip()):
        return "1"
    return None


def number(cell: str, decimal_mark: str) -> float | None:
    """The finite number that a cell means, if any."""
    if decimal_mark == "," and "." in cell:  # which may then mark thousands
        return None
    try:
        value = float(cell.replace(decimal_mark, "."))
    except ValueError:
        return TRUTH_VALUES.get(cell.strip().lower())
    return value if math.isfinite(value) else None


def label(cell: str, decimal_mark: str) -> int | str | None:
    """The whole number or the text that a cell means. A fraction or a missing value is neither."""
    text = unicodedata.normalize("NFKC", cell).strip()  # so that accents and widths are alike
    if MISSING.fullmatch(text) or ERROR_VALUE.fullmatch(text):
        return None
    value = number(text, decimal_mark)
    if value is None:
        return text
    return int(value) if value.is_integer() else None
