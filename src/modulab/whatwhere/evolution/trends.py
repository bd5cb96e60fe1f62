"""Whether a run's genes are still on the move, so that it needs more years."""

import numpy as np

from modulab.whatwhere.kinds import AnyGenome

WINDOWS = 3  # spans of years whose means are compared
TREND = 0.1  # of a gene's range
IN_USE = 0.25  # an expert with no mean gate above this is idle, and its genes only drift


def is_trending(means: np.ndarray, genome: AnyGenome, window: int) -> bool:
    """Whether the architecture, or a weights' rate in use, has kept moving one way, and far.

    It compares the last three spans of `window` years in the population's means[year, gene].
    Bias rates are left out: selection hardly acts on them, so they sink without end.
    """
    recent = means[-WINDOWS * window :].reshape(WINDOWS, window, -1)
    first, middle, last = recent.mean(axis=1)
    one_way = (middle - first) * (last - middle) > 0
    far = np.abs(last - first) > TREND * (genome.highest - genome.lowest)
    moving = one_way & far

    rates_in_use = genome.rates_in_use(last, least_gate=IN_USE)
    return bool(moving[genome.architecture_genes].any() or moving[rates_in_use].any())
