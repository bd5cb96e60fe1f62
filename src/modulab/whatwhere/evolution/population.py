"""A population's networks, and how far each has got with the task."""

import numpy as np

from modulab.errors import InputError
from modulab.settings.whatwhere import Evolution
from modulab.whatwhere.networks.trainer import Trainer


class Population:
    """The living networks. A fitness function is given this, and may read:

    wrong: [individual, task], outputs beyond the tolerance in the latest test
    failed_tests: [individual], how many of its yearly tests had a wrong output
    last_failure: [individual], the wrong outputs in the latest of those
    connections: [individual], the weights in use
    gates, feeds, cost(): see each

    It starts empty: `replace` fills it. `rng` draws initial weights and orders of patterns.
    """

    def __init__(self, trainer: Trainer, settings: Evolution, rng: np.random.Generator) -> None:
        self._trainer = trainer
        self._settings = settings
        self._rng = rng
        count = settings.population
        self.networks = np.zeros((count, trainer.size), np.float32)
        self.wrong = np.zeros((count, 2), np.int64)
        self.failed_tests = np.zeros(count, np.int64)
        self.last_failure = np.zeros(count, np.int64)
        self.connections = np.zeros(count, np.int64)
        self.diverged = np.zeros(count, bool)
        self._still_learning = np.ones(count, bool)

    @property
    def gates(self) -> np.ndarray:
        """The gates, as [individual, task, expert]."""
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
        _, outputs = self._trainer.test(self.networks)
        return self._trainer.cost(outputs)

    def replace(self, places: np.ndarray, genes: np.ndarray) -> None:
        """Put newborns with genes[newborn, gene] and random weights at places[newborn]."""
        trainer = self._trainer
        self.networks[places] = trainer.build(genes, trainer.draws(len(places), self._rng))
        self.failed_tests[places] = 0
        self.last_failure[places] = 0
        self._still_learning[places] = True
        inputs = trainer.inputs.shape[1] - 1  # without the bias
        outputs = trainer.network.task.outputs
        self.connections[places] = trainer.genome.architecture.connections(genes, inputs, outputs)

    def learn_for_a_year(self) -> None:
        """Train those who are still learning, all on the same orders of patterns, and test them."""
        orders = self._trainer.orders(self._settings.epochs_per_year, self._rng)
        learners = np.flatnonzero(self._still_learning)
        self._trainer.train(self.networks, learners, orders, wrong=self.wrong)
        self.diverged = self._trainer.diverged(self.networks)

        wrong_in_all = self.wrong.sum(axis=1)
        failed = wrong_in_all > 0
        self.failed_tests[failed] += 1
        self.last_failure[failed] = wrong_in_all[failed]
        if self._settings.stop_at_mastery:
            self._still_learning = failed
