"""The form in which simulations hand over results: named tables of named columns."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

Columns = dict[str, np.ndarray]
Shard = dict[str, Columns]


def stack(parts: Iterable[Mapping[str, Any]]) -> Columns:
    """Join parts that have the same keys end to end, repeating a scalar along its part."""
    parts = list(parts)
    rows = [np.broadcast_arrays(*map(np.atleast_1d, part.values())) for part in parts]
    return {name: np.concatenate([row[i] for row in rows]) for i, name in enumerate(parts[0])}
