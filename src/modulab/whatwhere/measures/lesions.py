"""Removing one expert, or one block of hidden units, to see which task suffers."""

import numpy as np

from modulab.whatwhere.networks.trainer import Trainer


def lesion_damage(trainer: Trainer, networks: np.ndarray) -> np.ndarray:
    """[network, task, module]: how many more outputs are on the wrong side of 0.5 without it.

    The networks themselves are left as they are.
    """
    tester = Trainer(trainer.network.model_copy(update={"tolerance": 0.5}))
    wrong_when_intact = tester.wrong_by_task(networks)
    damage = []
    for module in range(len(trainer.genome.architecture.modules)):
        wrong = tester.wrong_by_task(_without(module, trainer, networks))
        damage.append(np.maximum(wrong - wrong_when_intact, 0))
    return np.stack(damage, axis=2)


def _without(module: int, trainer: Trainer, networks: np.ndarray) -> np.ndarray:
    """Copies in which an expert's gates are shut, or a block of units is cut from the outputs."""
    lesioned = networks.copy()
    architecture = trainer.genome.architecture
    # This shuts an expert's gates in place. Only a basic network has units that may be lost.
    is_kept = architecture.lesion(module, trainer.gates(lesioned), trainer.feeds(lesioned))
    if not architecture.gated_experts:
        ((_, hidden_to_output),) = trainer.layers
        weight_places = hidden_to_output[:-1]  # [hidden unit, output]; the last row is the biases
        lesioned[:, weight_places] *= is_kept[:, :, None]
    return lesioned
