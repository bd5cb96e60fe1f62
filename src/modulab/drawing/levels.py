"""Putting the levels of a settings key along an axis."""

import math
import textwrap
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axis import Axis

from modulab.drawing.words import key_words, level_words, sentence_case

MOST_TICKS = 12


def are_numbers(levels: np.ndarray) -> bool:
    """True and false are not."""
    return np.issubdtype(levels.dtype, np.number)


def levels_of(column: pd.Series) -> np.ndarray:
    """Each level once: numbers in ascending order, and anything else as it first appears."""
    levels = np.asarray(column.unique())
    return np.sort(levels) if are_numbers(levels) else levels


def places_of(levels: np.ndarray) -> np.ndarray:
    """Numbers stand at their values, unless that crowds some together. Else levels are 1 apart."""
    if are_numbers(levels) and len(levels) > 1:
        least_gap = np.ptp(levels) / max(MOST_TICKS, 2 * len(levels))
        if np.diff(levels).min() >= least_gap:
            return levels.astype(float)
    return np.arange(len(levels), dtype=float)


def set_level_ticks(axis: Axis, key: str, levels: np.ndarray, places: Any) -> list[str]:
    """Tick `levels` in words at their `places`, or only some of many. Returns the words."""
    every = math.ceil(len(levels) / MOST_TICKS)
    labels = [level_words(key, level) for level in levels[::every]]
    axis.set_ticks(places[::every], labels)
    return labels


def key_label(key: str, width: int = 30) -> str:
    """A settings key in words, for an axis, on lines of at most `width` characters."""
    return textwrap.fill(sentence_case(key_words(key)), width, break_on_hyphens=False)
