"""Every stream of random numbers in the what/where study.

NumPy seeds a generator from a list of whole numbers. Ours start with the user's seed, and each use
adds its own label, so that no two uses draw the same numbers. For example, the initial weights of
a landscape's third replicate come from `[seed, LANDSCAPE_TIMING, 2, INITIAL_WEIGHTS]`.

Changing a label changes the results.
"""

import numpy as np

# These end the list of anything that trains networks.
PATTERN_ORDERS = 1
INITIAL_WEIGHTS = 2

# These follow the seed.
LANDSCAPE_TIMING = 3  # then the replicate
TUNING_SEARCH = 4  # alone, to draw candidates; then the generation, to score them
TUNED_TIMING = 5  # then the first replicate of a block
POOL_CHOICE = 6  # then the round
GRAPHS = 7  # rewired copies, and the search for modules


def of_evolution(seed: int) -> tuple[np.random.Generator, np.random.Generator]:
    """A run's generators: for founders, deaths and births; and for weights and pattern orders.

    They are apart, so that a run with selection off starts from the same founders.
    """
    breeding, learning = np.random.default_rng(seed).spawn(2)
    return breeding, learning
