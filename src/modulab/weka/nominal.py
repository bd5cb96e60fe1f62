"""Nominal columns of a DataFrame, as the inputs that Weka makes of them."""

import warnings
from typing import Any

import numpy as np

ARFF_MISSING = b"?"


def as_table(X: Any) -> Any:
    """X as a DataFrame if it is an array of records or has bytes, as ARFF files are loaded."""
    if not isinstance(X, np.ndarray):
        return X
    has_bytes = X.dtype.kind == "S" or (X.dtype == object and bytes in set(map(type, X.flat)))
    if not (has_bytes or X.dtype.names):
        return X
    import pandas as pd

    return pd.DataFrame(X).infer_objects()


def _is_table(X: Any) -> bool:
    return hasattr(X, "iloc") and X.ndim == 2


def _as_text(value: Any) -> Any:
    """`scipy.io.arff.loadarff` gives nominal values as bytes."""
    if not isinstance(value, bytes):
        return value
    return None if value == ARFF_MISSING else value.decode(errors="backslashreplace")


def _values(column: Any) -> Any:
    return column.astype(object).map(_as_text)


def _is_text(column: Any) -> bool:
    if column.dtype.kind not in "OSU":
        return False
    present = column.dropna()
    # It may be missing throughout one fold's training rows, and still be text in the others.
    return present.empty or any(isinstance(value, str | bytes) for value in present)


def declared_values(X: Any) -> dict[int, list[Any]]:
    """By column's place: a category's values in their order, or a column of text's, sorted."""
    if not _is_table(X):
        return {}
    declared = {}
    for place, (_, column) in enumerate(X.items()):
        if column.dtype == "category":
            values = [_as_text(value) for value in column.cat.categories]
            declared[place] = [value for value in values if value is not None]
        elif _is_text(column):
            declared[place] = _values(column).astype("category").cat.categories.tolist()
    return declared


def _indicators(name: Any, column: Any, declared: list[Any]) -> list[np.ndarray]:
    """An input for each value, or one alone for the second of two. Missing is NaN in them all."""
    column = _values(column)
    is_known = column.isin(declared)
    unknown = set(column[~is_known].dropna())
    if unknown:
        warnings.warn(
            f"{name} has values that training did not, which count as missing: "
            f"{sorted(unknown, key=str)}",
            stacklevel=1,
        )
    if len(declared) > 2:
        inputs = [column.isin([value]) for value in declared]
    else:
        inputs = [column.isin(declared[1:])]
    return [np.where(is_known, is_on, np.nan) for is_on in inputs]


def to_binary(X: Any, declared: dict[int, list[Any]]) -> np.ndarray:
    """[row, input]: numeric columns as they are, and nominal ones as zeros and ones."""
    if not _is_table(X):
        raise ValueError("X had nominal columns in training, so it must be a DataFrame")
    inputs = []
    for place, (name, column) in enumerate(X.items()):
        if place in declared:
            inputs += _indicators(name, column, declared[place])
        else:
            inputs.append(column.to_numpy(float, na_value=np.nan))
    return np.column_stack(inputs)
