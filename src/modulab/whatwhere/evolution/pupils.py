"""A population's networks, and how far each has got with the task."""

import numpy as np

from modulab.errors import InputError
from modulab.settings.whatwhere import Evolution
from modulab.whatwhere.networks.trainer import Trainer


class Pupils:
    """What a fitness function may read.

    wrong: [individual, task], outputs beyond the tolerance in the latest test
    failed_tests: [individual], how many of its yearly tests had a wrong output
    last_failure: [individual], the wrong outputs in the latest of those
    connections: [individual], the weights in use
    gates, feeds, cost(): see each
    """

    def __init__(self, trainer: Trainer, settings: Evolution, rng: np.random.Generator) -> None:
        self._trainer, self._settings, self._rng = trainer, settings, rng
        count = settings.population
        self.networks = np.zeros((count, trainer.size), np.float32)
        self.wrong = np.zeros((count, 2), np.int64)
        self.failed_tests, self.last_failure, self.connections = np.zeros((3, count), np.int64)
        self.diverged = np.zeros(count, bool)
        self._learning = np.ones(count, bool)

    @property
    def gates(self) -> np.ndarray:
        """[individual, task, expert]"""
        return self._trainer.gates(self.networks)[:, 0]

    @property
    def feeds(self) -> np.ndarray:
        """Of basic networks, [individual, task, hidden unit]: 1 where the unit feeds the task."""
        if self._trainer.genome.architecture.gated_experts:
            raise InputError(
                "the fitness reads `feeds`, which only basic networks have; try `gates`"
            )
        return self._trainer.feeds(self.networks)

    def cost(self) -> np.ndarray:
        """[individual], the cost that training descends, over all patterns."""
        return self._trainer.cost(self._trainer.test(self.networks)[1])

    def replace(self, places: np.ndarray, genes: np.ndarray) -> None:
        """With newborns, whose weights are random."""
        draws = self._trainer.draws(len(places), self._rng)
        self.networks[places] = self._trainer.build(genes, draws)
        self.failed_tests[places] = self.last_failure[places] = 0
        self._learning[places] = True
        trainer = self._trainer
        sizes = trainer.inputs.shape[1] - 1, trainer.network.task.outputs
        self.connections[places] = trainer.genome.architecture.connections(genes, *sizes)

    def learn_for_a_year(self) -> None:
        orders = self._trainer.orders(self._settings.epochs_per_year, self._rng)
        self._trainer.train(self.networks, self._learning.nonzero()[0], orders, wrong=self.wrong)
        self.diverged = self._trainer.diverged(self.networks)
        total = self.wrong[:, 0] + self.wrong[:, 1]
        failed = total > 0
        self.failed_tests += failed
        np.copyto(self.last_failure, total, where=failed)
        if self._settings.stop_at_mastery:
            self._learning = failed
