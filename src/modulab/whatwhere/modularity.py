"""One measure of modularity, read from an individual's genes or from lesions of its network.

Each task spreads its reliance over modules. Modularity is one minus the overlap of the two
spreads: 1 if the tasks use different modules, 0 if they use the same ones alike.
"""

import numpy as np

from modulab.whatwhere.genes import Genome

MODULAR = 0.8
BLOCKS = ("what", "shared", "where")  # of the basic network's hidden units


def modularity(reliance: np.ndarray) -> np.ndarray:
    """[individual], from reliance[individual, task, module]. No reliance counts as even."""
    reliance = reliance + (reliance.sum(axis=2, keepdims=True) == 0) * 1.0
    shares = reliance / reliance.sum(axis=2, keepdims=True)
    return (1 - shares.min(axis=1).sum(axis=1)).round(6) + 0.0


def innate_modularity(genome: Genome, genes: np.ndarray) -> np.ndarray:
    """The modules are the experts, or the basic network's hidden units."""
    return modularity(genome.feeds(genes) if genome.is_basic else genome.gates(genes))


def blocks(feeds: np.ndarray) -> np.ndarray:
    """[individual, block, unit], from feeds[individual, task, unit]."""
    what, where = feeds[:, 0] > 0, feeds[:, 1] > 0
    return np.stack([what & ~where, what & where, where & ~what], axis=1)
