"""Removing one expert, or one block of hidden units, to see which task suffers."""

import numpy as np

from modulab.whatwhere.genes import Genome
from modulab.whatwhere.modularity import BLOCKS, blocks
from modulab.whatwhere.networks import Trainer


def module_names(genome: Genome) -> list[str]:
    return list(BLOCKS) if genome.is_basic else [str(size) for size in genome.experts]


def lesion_damage(trainer: Trainer, networks: np.ndarray) -> np.ndarray:
    """[network, task, module]: outputs that the module's loss puts on the wrong side of 0.5."""
    judge = Trainer(trainer.network.model_copy(update={"tolerance": 0.5}))
    intact, damage = judge.test(networks)[0], []
    for module in range(len(module_names(trainer.genome))):
        lesioned = networks.copy()
        if trainer.genome.is_basic:
            outgoing = trainer.layers[0][1][:-1]
            lost = blocks(trainer.feeds(networks))[:, module, : len(outgoing), None]
            lesioned[:, outgoing] *= ~lost
        else:
            trainer.gates(lesioned)[:, :, module] = 0
        damage.append(np.maximum(judge.test(lesioned)[0] - intact, 0))
    return np.stack(damage, axis=2)
