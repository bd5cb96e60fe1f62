"""The speed of a population's best learners, from whom selection takes its parents."""

import math

import numpy as np
from numpy.typing import ArrayLike


def fastest_tenth(epochs: ArrayLike) -> float:
    """The mean of the shortest tenth of these learning times, their number rounded up."""
    in_order = np.sort(epochs)
    return in_order[: math.ceil(len(in_order) / 10)].mean()
