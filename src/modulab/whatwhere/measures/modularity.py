"""One measure of modularity, read from an individual's genes or from lesions of its network.

Each task spreads its reliance over modules. Modularity is one minus the overlap of the two
spreads: 1 if the tasks use different modules, 0 if they use the same ones alike.
"""

import numpy as np

MODULAR = 0.8


def modularity(reliance: np.ndarray) -> np.ndarray:
    """[individual], from reliance[individual, task, module]. No reliance counts as even."""
    reliance = reliance + (reliance.sum(axis=2, keepdims=True) == 0) * 1.0
    shares = reliance / reliance.sum(axis=2, keepdims=True)
    return (1 - shares.min(axis=1).sum(axis=1)).round(6) + 0.0
