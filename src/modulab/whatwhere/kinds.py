"""The papers' networks and the sparse one, behind the names that they share."""

import numpy as np

from modulab.settings.whatwhere import NetworkSettings
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trained import Networks
from modulab.whatwhere.networks.trainer import Trainer
from modulab.whatwhere.sparse.genome import SparseGenome
from modulab.whatwhere.sparse.trained import SparseNetworks
from modulab.whatwhere.sparse.trainer import SparseTrainer

type AnyGenome = Genome | SparseGenome
type AnyTrainer = Trainer | SparseTrainer
type AnyNetworks = Networks | SparseNetworks


def trainer_for(network: NetworkSettings) -> AnyTrainer:
    """Return what builds, trains and tests this kind of network."""
    return SparseTrainer(network) if network.evolves_wiring else Trainer(network)


def networks_of(trainer: AnyTrainer, genes: np.ndarray, rows: np.ndarray) -> AnyNetworks:
    """Return a trainer's rows[network, size] and their genes[network, gene] as users see them."""
    if isinstance(trainer, SparseTrainer):
        return SparseNetworks(trainer, genes, rows)
    return Networks(trainer, genes, rows)


def networks_from_arrays(network: NetworkSettings, arrays: dict[str, np.ndarray]) -> AnyNetworks:
    """Return the networks that gave these `arrays()`."""
    kind = SparseNetworks if network.evolves_wiring else Networks
    return kind.from_arrays(network, arrays)
