"""Removing one expert, or one block of hidden units, to see which task suffers."""

import numpy as np

from modulab.whatwhere.networks.trainer import Trainer


def lesion_damage(trainer: Trainer, networks: np.ndarray) -> np.ndarray:
    """[network, task, module]: outputs that the module's loss puts on the wrong side of 0.5."""
    judge = Trainer(trainer.network.model_copy(update={"tolerance": 0.5}))
    architecture = trainer.genome.architecture
    intact, damage = judge.wrong_by_task(networks), []
    for module in range(len(architecture.modules)):
        lesioned = networks.copy()
        kept = architecture.lesion(module, trainer.gates(lesioned), trainer.feeds(lesioned))
        lesioned[:, trainer.layers[0][-1][: kept.shape[1]]] *= kept[:, :, None]
        damage.append(np.maximum(judge.wrong_by_task(lesioned) - intact, 0))
    return np.stack(damage, axis=2)
