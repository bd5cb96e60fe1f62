"""The form in which simulations hand over results: named tables of named columns."""

from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

type Columns = dict[str, np.ndarray]
type Shard = dict[str, Columns]


def stack(parts: Iterable[Mapping[str, Any]]) -> Columns:
    """Join parts that have the same keys end to end, repeating a scalar along its part."""
    pieces: dict[str, list[np.ndarray]] = {}
    for part in parts:
        columns = np.broadcast_arrays(*map(np.atleast_1d, part.values()))
        for name, column in zip(part, columns, strict=True):
            pieces.setdefault(name, []).append(column)
    return {name: np.concatenate(own) for name, own in pieces.items()}


def within(part: str, arrays: Mapping[str, np.ndarray]) -> Columns:
    """The same arrays, named PART/NAME so that they can be kept among others."""
    return {f"{part}/{name}": array for name, array in arrays.items()}


def part_of(part: str, arrays: Mapping[str, np.ndarray]) -> Columns:
    """Those of the arrays that were put `within` this part, under their own names."""
    prefix = f"{part}/"
    return {name.removeprefix(prefix): arrays[name] for name in arrays if name.startswith(prefix)}
