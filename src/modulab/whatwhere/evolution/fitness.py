"""Fitness functions: each takes the `Pupils` after a year's learning. Higher is fitter."""

import numpy as np

from modulab.whatwhere.evolution.pupils import Pupils


def fewest_wrong(pupils: Pupils) -> np.ndarray:
    return -(pupils.wrong[:, 0] + pupils.wrong[:, 1])


def best_record(pupils: Pupils) -> np.ndarray:
    """Fewest wrong outputs. Among equals, fewest failed tests, then the nearest last miss."""
    record = pupils.failed_tests + pupils.last_failure / (1 + pupils.last_failure)
    return fewest_wrong(pupils) + 1 / (2 + record)


def lowest_cost(pupils: Pupils) -> np.ndarray:
    return -pupils.cost()
