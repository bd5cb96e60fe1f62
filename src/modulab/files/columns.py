"""The form in which simulations hand over results: named tables of named columns."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

Columns = dict[str, np.ndarray]
Shard = dict[str, Columns]


def stack(parts: Iterable[Mapping[str, Any]]) -> Columns:
    """Join parts that have the same keys end to end, repeating a scalar along its part."""
    pieces: dict[str, list[np.ndarray]] = {}
    for part in parts:
        columns = np.broadcast_arrays(*map(np.atleast_1d, part.values()))
        for name, column in zip(part, columns, strict=True):
            pieces.setdefault(name, []).append(column)
    return {name: np.concatenate(own) for name, own in pieces.items()}
