"""The fixed inputs that the what/where probes share."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import ArrayLike

from modulab.settings.whatwhere import WhatWhereStudy
from modulab.whatwhere.networks.genes import Genome

type Probes = Iterator[tuple[str, ArrayLike]]  # each one's `topic/case`, and its numbers

SEED = 100
STUDY = WhatWhereStudy()

# Two of each kind: one nearly modular, and one that shares more.
GATES = [[0.0, 0.1, 0.9, 0.2, 0.8, 0.0], [0.2, 0.3, 0.5, 0.1, 0.5, 0.4]]
UNITS = [[14.0, 6.0], [18.0, 15.0]]
ARCHITECTURES = {"basic": UNITS, "gated": GATES, "spatial": GATES}


def gentle_genes(genome: Genome, architectures: ArrayLike) -> np.ndarray:
    """[individual, gene], with learning so steady that rounding errors do not grow.

    No two learning parameters are equal, so that using one in place of another shows.
    """
    rows = np.asarray(architectures)
    parameters = genome.typical() + np.linspace(0.15, -0.15, len(genome.names))
    genes = np.tile(parameters, (len(rows), 1))
    genes[:, genome.architecture_genes] = rows
    return genes.clip(genome.lowest, genome.highest)
