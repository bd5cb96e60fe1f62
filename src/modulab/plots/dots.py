"""A row of dots, one for each run or network."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes

DOT: dict[str, Any] = {"marker": "o", "ls": "", "ms": 2.5, "mew": 0}


def dots(axes: Axes, row: float, values: Any, height: float = 0.5, **look: Any) -> None:
    """Spread evenly over the row's height, so that equal values stay visible."""
    offsets = ((np.arange(len(values)) + 0.5) / len(values) - 0.5) * height
    axes.plot(values, row + offsets, **(DOT | look))
