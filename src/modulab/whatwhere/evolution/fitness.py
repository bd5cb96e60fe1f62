"""The built-in fitness functions.

Each takes the population after a year's learning, and returns [individual]. Higher is fitter.
"""

import numpy as np

from modulab.whatwhere.evolution.population import Population


def fewest_wrong(population: Population) -> np.ndarray:
    """`wrong`: the fewest wrong outputs in the latest test."""
    return -population.wrong.sum(axis=1)


def best_record(population: Population) -> np.ndarray:
    """`record`: as `wrong`; among equals, the fewest failed tests, then the nearest last miss."""
    # Each tie-break is squeezed below 1, so that it never outweighs the count before it.
    last_miss = population.last_failure / (1 + population.last_failure)
    failures = population.failed_tests + last_miss
    return fewest_wrong(population) + 1 / (2 + failures)


def lowest_cost(population: Population) -> np.ndarray:
    """`cost`: the lowest training cost, over all patterns."""
    return -population.cost()


def all_equal(population: Population) -> np.ndarray:
    """`none`: errors are ignored. Unless connections have a cost, nothing is selected."""
    return np.zeros(len(population.wrong))
