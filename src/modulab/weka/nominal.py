"""Nominal columns of a DataFrame, as the inputs that Weka makes of them."""

from typing import Any

import numpy as np


def declared_values(X: Any) -> dict[int, list[Any]]:
    """By column: a category's values in their order, or a column of text's in sorted order."""
    found = {}
    for place, dtype in enumerate(X.dtypes if hasattr(X, "iloc") and X.ndim == 2 else ()):
        column = X.iloc[:, place]
        if dtype == "category" or (dtype.kind in "OU" and column.map(type).eq(str).any()):
            found[place] = column.astype("category").cat.categories.tolist()
    return found


def to_binary(X: Any, declared: dict[int, list[Any]]) -> np.ndarray:
    """An input for each value, or one alone for two. A missing value is missing in them all."""
    if not hasattr(X, "iloc"):
        raise ValueError("X had nominal columns in training, so it must be a DataFrame")
    inputs = []
    for place, (name, column) in enumerate(X.items()):
        if (values := declared.get(place)) is None:
            inputs.append(column.to_numpy(float, na_value=np.nan))
            continue
        if unknown := set(column.dropna()) - set(values):
            raise ValueError(
                f"{name} has values that were not declared: {sorted(unknown, key=str)}"
            )
        for value in values if len(values) > 2 else values[1:] or [None]:
            inputs.append(np.where(column.isna(), np.nan, column.isin([value])))
    return np.column_stack(inputs)
