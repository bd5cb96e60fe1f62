"""Keywords that hold several named values, such as `gene` and `option`."""

from collections.abc import Iterable, Mapping
from typing import Any

import pandas as pd

from modulab.errors import InputError

type NamedValues = Mapping[str, Any] | pd.Series | Iterable[str]


def is_by_name(given: Any) -> bool:
    """Whether this is a dict, or a row of a table."""
    return isinstance(given, Mapping | pd.Series)


def named_values(keyword: str, given: NamedValues) -> list[tuple[str, Any]]:
    """The names and values in a dict or a row of a table, or in texts such as "eta_ih=0.3"."""
    if isinstance(given, Mapping | pd.Series):
        return [(str(name), value) for name, value in given.items()]
    is_many = isinstance(given, Iterable) and not isinstance(given, str)
    pairs = []
    for text in given if is_many else [given]:
        if not isinstance(text, str) or "=" not in text:
            raise InputError(f"{keyword} needs NAME=VALUE, not {text!r:.60}")
        name, _, value = text.partition("=")
        pairs.append((name, value))
    return pairs


def once_each(pairs: Iterable[tuple[str, Any]]) -> dict[str, Any]:
    """These names and values as a dict, provided that no value would be lost."""
    values = {}
    for name, value in pairs:
        if name in values:
            raise InputError(f"{name} is given twice")
        values[name] = value
    return values
