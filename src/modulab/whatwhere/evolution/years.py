"""Steady-state evolution of a population of mixed ages (Bullinaria 2002, section 4)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from modulab.jobs.plugins import load
from modulab.settings.whatwhere import Evolution
from modulab.simd.compile import kernel
from modulab.whatwhere.evolution.judging import FitnessFunction, judge
from modulab.whatwhere.evolution.operators import Operators
from modulab.whatwhere.evolution.population import Population
from modulab.whatwhere.evolution.trends import is_trending
from modulab.whatwhere.measures import streams
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trainer import Trainer

WINDOWS_IN_A_RUN = 6  # trends are judged on spans of this fraction of `years`
LEAST_YEARS_TO_SETTLE = 200  # a shorter run shows no trend only because it is too short to tell


class History(NamedTuple):
    """What a run has done so far."""

    means: np.ndarray  # [year, gene], from the founders in year 0
    spreads: np.ndarray  # [year, gene]: standard deviations
    genes: np.ndarray  # [individual, gene], at the end
    ages: np.ndarray  # [individual]
    settled: bool  # it has run long enough to tell, and no gene is trending


class Run:
    """One evolving population, which its holder advances a year at a time:

        run = Run(trainer.genome, trainer, settings, seed)
        while not run.is_finished:
            run.advance()

    A year is `assess` and then `breed`, which can also be called apart. Between years the holder
    may read `year`, `genes` [individual, gene], `ages` [individual] and `population`.

    With no trainer nobody learns and all are equally fit, so the operators act alone.
    `function` takes the place of the settings' fitness.
    """

    def __init__(
        self,
        genome: Genome,
        trainer: Trainer | None,
        settings: Evolution,
        seed: int,
        function: FitnessFunction | None = None,
    ) -> None:
        self._genome = genome
        self._settings = settings
        self._function = function or load(settings.fitness_path)
        self._operators = Operators(genome, settings)
        self._breeding_rng, learning_rng = streams.of_evolution(seed)

        self.year = 0
        self.genes = genome.founders(settings.population, self._breeding_rng)
        self.ages = np.zeros(settings.population, int)
        self.population: Population | None = None
        if trainer is not None:
            self.population = Population(trainer, settings, learning_rng)
            self.population.replace(np.arange(settings.population), self.genes)

        self._means: list[np.ndarray] = []
        self._spreads: list[np.ndarray] = []
        self._trend_has_ended = False
        self._record_genes()
        self._draw_years_seed()  # every year has one, though year 0 has no deaths or births

    @property
    def is_finished(self) -> bool:
        """Whether it has had its `years`, and then as many `extra_years` as a trend called for."""
        most_years = self._settings.years + self._settings.extra_years
        return self._trend_has_ended or self.year >= most_years

    def advance(self) -> None:
        """Live one year."""
        self.breed(self.assess())

    def assess(self) -> np.ndarray:
        """Let everyone learn for a year, and return their fitness [individual]."""
        if self.population is None:
            return np.zeros(len(self.genes))
        self.population.learn_for_a_year()
        wiring_cost = self._settings.connection_cost * self.population.connections
        return judge(self.population, self._function) - wiring_cost

    def breed(self, fitness: np.ndarray) -> None:
        """End the year: all grow older, some die by fitness[individual], and children are born."""
        self.year += 1
        self.ages += 1
        seed = self._draw_years_seed()
        dead, children = self._operators.turn_over(self.genes, fitness, self.ages, seed)
        self.genes[dead] = children
        self.ages[dead] = 0
        if self.population is not None:
            self.population.replace(dead, children)
        self._record_genes()
        self._check_trend_if_due()

    def history(self) -> History:
        """A copy of the run's record, which later years leave alone."""
        return History(
            means=np.array(self._means),
            spreads=np.array(self._spreads),
            genes=self.genes.copy(),
            ages=self.ages.copy(),
            settled=self._trend_has_ended and self.year >= LEAST_YEARS_TO_SETTLE,
        )

    def _draw_years_seed(self) -> int:
        return int(self._breeding_rng.integers(2**32))

    def _record_genes(self) -> None:
        means, spreads = _means_and_spreads(self.genes)
        self._means.append(means)
        self._spreads.append(spreads)

    def _check_trend_if_due(self) -> None:
        """It is due when the run has had its `years`, and after each further window."""
        window = max(1, self._settings.years // WINDOWS_IN_A_RUN)
        extra_years = self.year - self._settings.years
        if extra_years >= 0 and extra_years % window == 0:
            self._trend_has_ended = not is_trending(np.array(self._means), self._genome, window)


def evolve(
    genome: Genome,
    trainer: Trainer | None,
    settings: Evolution,
    seed: int,
    each_year: Callable[[], object] | None = None,
    function: FitnessFunction | None = None,
) -> History:
    """Advance a new `Run` to its end, calling `each_year` after every year. Return its history."""
    run = Run(genome, trainer, settings, seed, function)
    while not run.is_finished:
        run.advance()
        if each_year is not None:
            each_year()
    return run.history()


@kernel
def _means_and_spreads(genes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Each gene's mean and standard deviation, which NumPy takes 2% of a short year to find."""
    means = np.empty(genes.shape[1])
    spreads = np.empty(genes.shape[1])
    for gene in range(genes.shape[1]):
        means[gene] = genes[:, gene].mean()
        spreads[gene] = genes[:, gene].std()
    return means, spreads
