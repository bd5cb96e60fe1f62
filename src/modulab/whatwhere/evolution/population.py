"""A population's networks, and how far each has got with the task."""

import numpy as np

from modulab.errors import InputError
from modulab.settings.whatwhere import Evolution
from modulab.whatwhere.kinds import AnyTrainer
from modulab.whatwhere.networks.trainer import Trainer
from modulab.whatwhere.sparse.trainer import SparseTrainer

# What a population knows of each individual's life, besides its network.
LIFE = ("wrong", "failed_tests", "last_failure", "still_learning")


class Population:
    """The living networks. A fitness function is given this, and may read:

    wrong: [individual, task], outputs beyond the tolerance in the latest test
    failed_tests: [individual], how many of its yearly tests had a wrong output
    last_failure: [individual], the wrong outputs in the latest of those
    connections: [individual], the weights in use
    gates, feeds, wiring, cost(): see each

    It starts empty: `replace` fills it. `rng` draws initial weights and orders of patterns.
    """

    def __init__(self, trainer: AnyTrainer, settings: Evolution, rng: np.random.Generator) -> None:
        self._trainer = trainer
        self._settings = settings
        self._rng = rng
        count = settings.population
        self.networks = np.zeros((count, trainer.size), np.float32)
        self._genes = np.zeros((count, trainer.genome.row_length))
        self.wrong = np.zeros((count, len(trainer.network.task.names)), np.int64)
        self.failed_tests = np.zeros(count, np.int64)
        self.last_failure = np.zeros(count, np.int64)
        self.connections = np.zeros(count, np.int64)
        self.diverged = np.zeros(count, bool)
        self.still_learning = np.ones(count, bool)

    @property
    def gates(self) -> np.ndarray:
        """The gates, as [individual, task, expert]."""
        if not isinstance(self._trainer, Trainer):
            raise InputError("the fitness reads `gates`, which sparse networks lack; try `wiring`")
        return self._trainer.gates(self.networks)[:, 0]

    @property
    def feeds(self) -> np.ndarray:
        """Without gates, [individual, task, hidden unit]: 1 where the unit feeds the task."""
        if isinstance(self._trainer, SparseTrainer):
            return (self._trainer.genome.reliance(self._genes) > 0).astype(np.float32)
        if self._trainer.genome.architecture.gated_experts:
            raise InputError(
                "the fitness reads `feeds`, which only basic networks have; try `gates`"
            )
        return self._trainer.feeds(self.networks)

    @property
    def wiring(self) -> np.ndarray:
        """Of sparse networks, [individual, hidden unit, each input then each output]: connected."""
        if not isinstance(self._trainer, SparseTrainer):
            raise InputError("the fitness reads `wiring`, which only sparse networks have")
        return self._trainer.genome.wiring(self._genes)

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
        self.still_learning[places] = True
        self._genes[places] = genes
        self.connections[places] = trainer.connections(genes)

    def change_task(self, trainer: AnyTrainer) -> None:
        """Go on with this trainer's task. Those who had mastered the last one learn again."""
        self._trainer = trainer
        self.still_learning[:] = True

    def state(self) -> dict[str, np.ndarray]:
        """Return copies of all that the living have learned and undergone, each by individual."""
        life = {name: getattr(self, name).copy() for name in LIFE}
        return life | {"learned": self.networks[:, self._trainer.learned_places]}

    def restore(self, genes: np.ndarray, state: dict[str, np.ndarray]) -> None:
        """Become the population that had these genes[individual, gene] and gave this `state`."""
        self.replace(np.arange(len(genes)), genes)
        self.networks[:, self._trainer.learned_places] = state["learned"]
        for name in LIFE:
            getattr(self, name)[:] = state[name]
        if not self._settings.stop_at_mastery:  # they may have stopped under other settings
            self.still_learning[:] = True

    def learn_for_a_year(self) -> None:
        """Train those who are still learning, all on the same orders of patterns, and test them."""
        orders = self._trainer.orders(self._settings.epochs_per_year, self._rng)
        learners = np.flatnonzero(self.still_learning)
        self._trainer.train(self.networks, learners, orders, wrong=self.wrong)
        self.diverged = self._trainer.diverged(self.networks)

        wrong_in_all = self.wrong.sum(axis=1)
        failed = wrong_in_all > 0
        self.failed_tests[failed] += 1
        self.last_failure[failed] = wrong_in_all[failed]
        if self._settings.stop_at_mastery:
            self.still_learning = failed
