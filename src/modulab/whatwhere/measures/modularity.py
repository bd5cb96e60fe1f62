"""One measure of modularity, read from an individual's genes or from lesions of its network.

Each task spreads its reliance over modules. Modularity is one minus the overlap of the two
spreads: 1 if the tasks use different modules, 0 if they use the same ones alike. With more than two
tasks it is the mean over their pairs, and with one it is undefined.
"""

from itertools import combinations

import numpy as np

MODULAR = 0.8  # the least modularity that counts as modular


def modularity(reliance: np.ndarray) -> np.ndarray:
    """[individual], from reliance[individual, task, module].

    A task that relies on no module counts as relying on all alike.
    """
    individuals, tasks, _ = reliance.shape
    if tasks < 2:
        return np.full(individuals, np.nan)
    relies_on_none = reliance.sum(axis=2, keepdims=True) == 0
    reliance = np.where(relies_on_none, 1.0, reliance)
    shares = reliance / reliance.sum(axis=2, keepdims=True)
    overlaps = []
    for first, second in combinations(range(tasks), 2):
        overlaps.append(np.minimum(shares[:, first], shares[:, second]).sum(axis=1))
    overlap = sum(overlaps) / len(overlaps)
    # Rounded, so that an exact 0.8 counts as modular. Adding 0 turns -0.0 into 0.0.
    return np.round(1 - overlap, 6) + 0.0
