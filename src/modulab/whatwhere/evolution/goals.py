"""The tasks that a population meets in turn."""

from typing import NamedTuple

import numpy as np

from modulab.whatwhere.kinds import AnyTrainer, networks_of
from modulab.whatwhere.measures.accuracy import accuracies


class Goal(NamedTuple):
    """One of them, as a trainer for its training patterns and one for any held-out patterns."""

    trainer: AnyTrainer
    held_out: AnyTrainer | None

    def held_out_accuracies(self, genes: np.ndarray, rows: np.ndarray) -> np.ndarray | None:
        """Return [network, task] for rows[network, size], unless no pattern is held out."""
        if self.held_out is None:
            return None
        return accuracies(networks_of(self.held_out, genes, rows))


def goal_in_turn(trainer: AnyTrainer, turn: int) -> Goal:
    """Return the goal at this place among the trainer's `tasks_in_turn`."""
    network = trainer.network
    held_out = network.held_out[turn : turn + 1]  # this task's, or none
    if network.later_tasks:
        trainer = trainer.on(network.on((network.tasks_in_turn[turn],), held_out))
    return Goal(trainer, trainer.on(network.on(held_out)) if held_out else None)
