"""One measure of modularity, read from an individual's genes or from lesions of its network.

Each task spreads its reliance over modules. Modularity is one minus the overlap of the two
spreads: 1 if the tasks use different modules, 0 if they use the same ones alike.
"""

import numpy as np

MODULAR = 0.8  # the least modularity that counts as modular


def modularity(reliance: np.ndarray) -> np.ndarray:
    """[individual], from reliance[individual, task, module].

    A task that relies on no module counts as relying on all alike.
    """
    relies_on_none = reliance.sum(axis=2, keepdims=True) == 0
    reliance = np.where(relies_on_none, 1.0, reliance)
    shares = reliance / reliance.sum(axis=2, keepdims=True)
    overlap = shares.min(axis=1).sum(axis=1)
    # Rounded, so that an exact 0.8 counts as modular. Adding 0 turns -0.0 into 0.0.
    return (1 - overlap).round(6) + 0.0
