"""Steady-state evolution of a population of mixed ages (Bullinaria 2002, section 4)."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from modulab.files.columns import Columns, part_of, within
from modulab.jobs.plugins import load
from modulab.settings.whatwhere import Evolution
from modulab.simd.compile import kernel
from modulab.whatwhere.evolution.goals import goal_in_turn
from modulab.whatwhere.evolution.judging import FitnessFunction, judge
from modulab.whatwhere.evolution.operators import Operators
from modulab.whatwhere.evolution.population import Population
from modulab.whatwhere.evolution.record import YearlyRecord
from modulab.whatwhere.evolution.trends import is_trending
from modulab.whatwhere.kinds import AnyGenome, AnyTrainer
from modulab.whatwhere.measures import streams

WINDOWS_IN_A_RUN = 6  # trends are judged on spans of this fraction of `years`
LEAST_YEARS_TO_SETTLE = 200  # a shorter run shows no trend only because it is too short to tell


class History(NamedTuple):
    """What a run has done so far."""

    means: np.ndarray  # [year, named gene], from the founders in year 0
    spreads: np.ndarray  # [year, named gene]: standard deviations
    genes: np.ndarray  # [individual, gene], at the end
    ages: np.ndarray  # [individual]
    settled: bool  # it has run long enough to tell, and no gene is trending
    measures: Columns = {}  # each [year]: fitness, wrong outputs, modularity and the like
    turn: int = 0  # the last year's task, among those in turn


class State(NamedTuple):
    """All that a run needs, besides its settings, to go on exactly as it would have."""

    numbers: dict[str, Any]  # as JSON can hold them
    arrays: dict[str, np.ndarray]


class Run:
    """One evolving population, which its holder advances a year at a time:

        run = Run(trainer.genome, trainer, settings, seed)
        while not run.is_finished:
            run.advance()

    A year is `assess` and then `breed`, which can also be called apart. Between years the holder
    may read `year`, `genes` [individual, gene], `ages` [individual] and `population`.

    If the trainer's network has several tasks, each lasts for `switch_every` years in turn.
    With no trainer nobody learns and all are equally fit, so the operators act alone.
    `function` takes the place of the settings' fitness.
    """

    def __init__(
        self,
        genome: AnyGenome,
        trainer: AnyTrainer | None,
        settings: Evolution,
        seed: int,
        function: FitnessFunction | None = None,
    ) -> None:
        self._genome = genome
        self._settings = settings
        self.function = function or load(settings.fitness_path)
        self._operators = Operators(genome, settings)
        self._breeding_rng, self._learning_rng = streams.of_evolution(seed)

        self.year = 0
        self.genes = genome.founders(settings.population, self._breeding_rng)
        self.ages = np.zeros(settings.population, int)
        self.population: Population | None = None
        self._goals = []
        if trainer is not None:
            turns = range(len(trainer.network.tasks_in_turn))
            self._goals = [goal_in_turn(trainer, turn) for turn in turns]
            self.population = Population(self._goals[0].trainer, settings, self._learning_rng)
            self.population.replace(np.arange(settings.population), self.genes)
        self._turn = 0
        self._switched_after: list[int] = []  # the years after which the task changed

        self._record = YearlyRecord(genome, self.genes)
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
        started_after = self._switched_after[-1] if self._switched_after else 0
        years_at_task = self.year - started_after
        if len(self._goals) > 1 and years_at_task >= self._settings.switch_every:
            self._take_up((self._turn + 1) % len(self._goals))
        self.population.learn_for_a_year()
        wiring_cost = self._settings.connection_cost * self.population.connections
        return judge(self.population, self.function) - wiring_cost

    def breed(self, fitness: np.ndarray) -> None:
        """End the year: all grow older, some die by fitness[individual], and children are born."""
        if self.population is not None:
            goal = self._goals[self._turn]
            held_out = goal.held_out_accuracies(self.genes, self.population.networks)
            self._record.note_tests(fitness, self.population.wrong, held_out)
        self.year += 1
        self.ages += 1
        seed = self._draw_years_seed()
        dead, children = self._operators.turn_over(self.genes, fitness, self.ages, seed)
        self.genes[dead] = children
        self.ages[dead] = 0
        if self.population is not None:
            self.population.replace(dead, children)
            self._record.note_births(dead, children)
        self._record_genes()
        self._check_trend_if_due()

    def history(self) -> History:
        """A copy of the run's record, which later years leave alone."""
        measures = self._record.columns() if self.population is not None else {}
        if self._switched_after:
            measures["switches"] = np.searchsorted(self._switched_after, np.arange(self.year + 1))
        return History(
            means=np.array(self._means),
            spreads=np.array(self._spreads),
            genes=self.genes.copy(),
            ages=self.ages.copy(),
            settled=self._trend_has_ended and self.year >= LEAST_YEARS_TO_SETTLE,
            measures=measures,
            turn=self._turn,
        )

    def state(self) -> State:
        """A copy of the run between two years, for `restore`."""
        numbers = {
            "year": self.year,
            "turn": self._turn,
            "switched_after": list(self._switched_after),
            "breeding_rng": self._breeding_rng.bit_generator.state,
            "learning_rng": self._learning_rng.bit_generator.state,
        }
        arrays = {
            "genes": self.genes.copy(),
            "ages": self.ages.copy(),
            "means": np.array(self._means),
            "spreads": np.array(self._spreads),
        }
        arrays |= within("record", self._record.columns())
        if self.population is not None:
            arrays |= within("population", self.population.state())
        return State(numbers, arrays)

    def restore(self, state: State, has_new_tasks: bool = False) -> None:
        """Make a new run go on from the `state` of one with the same networks and population size.

        Its settings' `years` count from the first founders. With `has_new_tasks`, its trainer's
        tasks are not the earlier run's, and the first of them starts now.
        """
        numbers, arrays = state
        self.year = numbers["year"]
        self.genes = arrays["genes"].copy()
        self.ages = arrays["ages"].copy()
        self._means = list(arrays["means"])
        self._spreads = list(arrays["spreads"])
        self._record = YearlyRecord(self._genome, self.genes, part_of("record", arrays))
        self._switched_after = list(numbers["switched_after"])
        if self.population is not None:
            self._turn = 0 if has_new_tasks else numbers["turn"]
            self.population.change_task(self._goals[self._turn].trainer)
            self.population.restore(self.genes, part_of("population", arrays))
        if has_new_tasks:
            self._take_up(0)
        # Last, since restoring the population draws weights.
        self._breeding_rng.bit_generator.state = numbers["breeding_rng"]
        self._learning_rng.bit_generator.state = numbers["learning_rng"]

    def _take_up(self, turn: int) -> None:
        """Change to the task at this place among those in turn."""
        self._turn = turn
        self._switched_after.append(self.year)
        if self.population is not None:
            self.population.change_task(self._goals[turn].trainer)

    def _draw_years_seed(self) -> int:
        return int(self._breeding_rng.integers(2**32))

    def _record_genes(self) -> None:
        means, spreads = _means_and_spreads(self.genes, len(self._genome.names))
        self._means.append(means)
        self._spreads.append(spreads)

    def _check_trend_if_due(self) -> None:
        """It is due when the run has had its `years`, and after each further window."""
        window = max(1, self._settings.years // WINDOWS_IN_A_RUN)
        extra_years = self.year - self._settings.years
        if extra_years >= 0 and extra_years % window == 0:
            self._trend_has_ended = not is_trending(np.array(self._means), self._genome, window)


def evolve(
    genome: AnyGenome,
    trainer: AnyTrainer | None,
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
def _means_and_spreads(genes: np.ndarray, count: int) -> tuple[np.ndarray, np.ndarray]:
    """The first genes' means and standard deviations, which take NumPy 2% of a short year."""
    means = np.empty(count)
    spreads = np.empty(count)
    for gene in range(count):
        means[gene] = genes[:, gene].mean()
        spreads[gene] = genes[:, gene].std()
    return means, spreads
