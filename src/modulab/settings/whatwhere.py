"""Settings of the what/where study. docs/assumptions.md gives the reasons for their values."""

import math
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from modulab.errors import InputError
from modulab.settings.base import (
    ANY_CASE,
    Real,
    Section,
    Seed,
    Share,
    Whole,
    changed,
    is_name_or_import_path,
    parse,
    within,
)
from modulab.settings.goals import hold_out, shaped_like
from modulab.settings.own_code import Reads
from modulab.settings.shapes import shapes_task
from modulab.settings.task import FOR_SPARSE, FOR_THE_PAPERS, Task, TaskLimits
from modulab.settings.task_file import read_task

MAX_NUMBERS = 250_000_000  # in a population's networks; the paper's largest has 1.5 million
WIDEST_VECTOR = 16  # floats

Epochs = Annotated[Whole, within(1, 1_000_000)]
Years = Annotated[Whole, within(2, 100_000)]
Networks = Annotated[Whole, within(2, 10_000)]
Runs = Annotated[Whole, within(2, 1000)]
Hidden = Annotated[Whole, within(2, 512)]
Retina = Annotated[Whole, within(2, 16)]
Offset = Annotated[Real, within(0, 0.19)]
Tolerance = Annotated[Real, within(0.01, 0.5)]
Selection = Annotated[Real, within(0.001, 1)]
Cost = Annotated[Literal["sse", "ce"], ANY_CASE]
LEARNED = "learned gates"  # the architecture whose gates start equal, and are trained

FITNESS = {
    "wrong": "modulab.whatwhere.evolution.fitness:fewest_wrong",
    "record": "modulab.whatwhere.evolution.fitness:best_record",
    "cost": "modulab.whatwhere.evolution.fitness:lowest_cost",
    "none": "modulab.whatwhere.evolution.fitness:all_equal",
}
Fitness = Annotated[str, AfterValidator(lambda name: is_name_or_import_path(name, list(FITNESS)))]


class Kind(NamedTuple):
    """How a kind of network meets its tasks."""

    has_gates: bool
    one_task_at_a_time: bool
    evolves_wiring: bool = False

    @property
    def task_limits(self) -> TaskLimits:
        return FOR_SPARSE if self.evolves_wiring else FOR_THE_PAPERS


KINDS = {
    "basic": Kind(has_gates=False, one_task_at_a_time=False),
    "gated": Kind(has_gates=True, one_task_at_a_time=True),
    "spatial": Kind(has_gates=True, one_task_at_a_time=False),
    "sparse": Kind(has_gates=False, one_task_at_a_time=False, evolves_wiring=True),
}
KindName = Annotated[Literal["basic", "gated", "spatial", "sparse"], ANY_CASE]
Gating = Annotated[Literal["post", "pre"], ANY_CASE]
Order = Annotated[Literal["random", "blocked"], ANY_CASE]
WeightRange = Annotated[Real, within(0.001, 10)]
HeldOut = Annotated[Real, within(0, 0.9)]
MAX_TASKS_IN_TURN = 100


def _one_or_several(files: Any) -> Any:
    """Checked here, since pydantic would report a fault once for each side of the union."""
    names = files if isinstance(files, list | tuple) else [files]
    if not 1 <= len(names) <= MAX_TASKS_IN_TURN or not all(isinstance(n, str) for n in names):
        raise ValueError(
            f"must be a file, or a list of 1 to {MAX_TASKS_IN_TURN} files, not {files!r:.60}"
        )
    return files


TaskFiles = Annotated[str | list[str], BeforeValidator(_one_or_several)]


class GenomeSettings(Section):
    """All that decides which genes a network has."""

    has_gates: bool
    experts: tuple[int, ...]
    tasks: tuple[str, str]
    weight_range: float | None = None
    learn_gates: bool = False


class NetworkSettings(Section):
    """A kind of network on a task: everything about it that does not evolve."""

    kind: KindName
    cost: Cost
    gating: Gating
    order: Order
    experts: tuple[int, ...]  # hidden units; the basic network is one expert
    target_offset: Offset
    tolerance: Tolerance
    task: Task  # the patterns to train on
    later_tasks: tuple[Task, ...] = ()  # those that take turns with it in an evolution
    held_out: tuple[Task, ...] = ()  # if any patterns are: the rest of each of those tasks
    weight_range: WeightRange | None = None
    sigmoid_prime_offset: Share = 0.0
    learn_gates: bool = False

    @model_validator(mode="after")
    def _can_be_blocked(self) -> Self:
        if self.order == "blocked" and not self.one_task_at_a_time:
            raise ValueError("only the gated network takes one task at a time, in blocked order")
        return self

    @property
    def one_task_at_a_time(self) -> bool:
        return KINDS[self.kind].one_task_at_a_time

    @property
    def evolves_wiring(self) -> bool:
        return KINDS[self.kind].evolves_wiring

    @property
    def tasks_in_turn(self) -> tuple[Task, ...]:
        return (self.task, *self.later_tasks)

    def on(self, tasks: tuple[Task, ...], held_out: tuple[Task, ...] = ()) -> NetworkSettings:
        """The same network on other tasks of the same shape, which take turns."""
        first, *later = tasks
        changes = {"task": first, "later_tasks": tuple(later), "held_out": held_out}
        return self.model_copy(update=changes)

    @property
    def numbers(self) -> int:
        """About how many numbers one such network holds."""
        hidden = sum(self.experts)
        if self.evolves_wiring:  # whole vectors of hidden units, and a mask and a gene for a weight
            hidden = 3 * WIDEST_VECTOR * math.ceil(hidden / WIDEST_VECTOR)
        return max(task.numbers(hidden) for task in (*self.tasks_in_turn, *self.held_out))

    @property
    def genome_settings(self) -> GenomeSettings:
        """Of one of the papers' networks. The sparse network's genes depend on its task too."""
        first_task, second_task = self.task.names
        return GenomeSettings(
            has_gates=KINDS[self.kind].has_gates,
            experts=self.experts,
            tasks=(first_task, second_task),
            weight_range=self.weight_range,
            learn_gates=self.learn_gates,
        )


class Evolution(Section):
    """Who lives, learns, dies and mates."""

    population: Annotated[Whole, within(4, 20_000)] = 200
    years: Years = 1500
    extra_years: Annotated[Whole, within(0, 100_000)] = 1500
    epochs_per_year: Annotated[Whole, within(1, 1000)] = 10
    competition_deaths: Annotated[Real, within(0, 0.25)] = 0.025
    old_age_deaths: Annotated[Real, within(0, 0.25)] = 0.025
    old_age: Years = 30
    fitness: Fitness = "record"
    reads: Reads = None
    fittest: Selection = 0.1
    tournament: Annotated[Whole, within(1, 100)] = 20
    reach: Share = 0.5
    rate_noise: Share = 0.03
    momentum_noise: Share = 0.01
    architecture_noise: Share = 0.05
    architecture_mutations: Share = 0.1
    swap_rate: Share = 0.02
    gate_draws: Annotated[Literal["one", "each"], ANY_CASE] = "one"
    stop_at_mastery: bool = True
    connection_cost: Annotated[Real, within(0, 1000)] = 0.0
    wiring_flips: Annotated[Real, within(0, 1000)] = 1.0
    switch_every: Annotated[Whole, within(1, 100_000)] = 20

    @property
    def fitness_path(self) -> str:
        """The import path of the fitness function, ours or the user's."""
        return FITNESS.get(self.fitness, self.fitness)

    @property
    def without_learning(self) -> Evolution:
        """The same for all experiments that differ only in how they learn or are judged."""
        unread = {"fitness", "reads", "epochs_per_year", "stop_at_mastery", "connection_cost"}
        return self._with_defaults_for({*unread, "switch_every"})

    def as_read_by(self, network: NetworkSettings) -> Evolution:
        """The same, with one fixed value for each key that this network's evolution cannot read."""
        unread = {"reads"}
        if not network.later_tasks:
            unread.add("switch_every")
        if network.evolves_wiring:
            unread |= {"architecture_noise", "architecture_mutations"}
        else:
            unread.add("wiring_flips")
        settings = self._with_defaults_for(unread)
        if KINDS[network.kind].has_gates:
            return settings
        return changed(settings, swap_rate=0, gate_draws="one")

    def _with_defaults_for(self, keys: set[str]) -> Evolution:
        return Evolution(**self.model_dump(exclude=keys))


def refuse_too_large(population: int, numbers_in_a_network: int) -> None:
    """Raise an InputError if the population would not fit in a few gigabytes."""
    numbers = population * numbers_in_a_network
    if numbers > MAX_NUMBERS:
        raise InputError(
            f"this population, task and hidden units need about {numbers:,} numbers; "
            f"the limit is {MAX_NUMBERS:,}, or a population of "
            f"{MAX_NUMBERS // numbers_in_a_network:,}"
        )


class Tuning(Section):
    """The search for one architecture's best learning parameters."""

    candidates: Annotated[Whole, within(8, 4096)] = 32
    tries: Annotated[Whole, within(1, 100)] = 3
    generations: Annotated[Whole, within(1, 1000)] = 30
    search_cap: Epochs = 400
    searches: Annotated[Whole, within(2, 100)] = 8
    networks: Networks = 64
    basic_networks: Networks = 256


class TargetOffsets(Section):
    sse: Offset = 0.05
    ce: Offset = 0.0


class Counts(Section):
    """The runs of each of the paper's experiments: as many as its claims and its map need."""

    basic_sse: Runs = 24
    basic_ce: Runs = 24
    basic_ce_equal_targets: Runs = 12
    basic_sse_more_hidden: Runs = 12
    post_sse: Runs = 32
    post_sse_no_swaps: Runs = 32
    post_ce: Runs = 80
    post_ce_no_swaps: Runs = 32
    pre_sse: Runs = 48
    pre_ce: Runs = 80
    pre_ce_blocked: Runs = 64
    spatial_post_ce: Runs = 24
    spatial_pre_sse: Runs = 12
    spatial_pre_ce: Runs = 12
    without_selection: Runs = 80


# The counts that `runs` overrides. `frequency_runs` overrides the others.
SET_BY_RUNS = (
    "basic_ce",
    "basic_ce_equal_targets",
    "basic_sse_more_hidden",
    "spatial_pre_sse",
    "spatial_pre_ce",
)
USUAL_RUNS, USUAL_FREQUENCY_RUNS = 24, 80  # in an experiment that has no count of its own

PoolSize = Annotated[Whole, within(1, 500)]


class PoolSizes(Section):
    """The runs of one experiment in each pool of a landscape."""

    basic: PoolSize = 3
    post: PoolSize = 4  # and as many again that evolved without swaps
    pre_sse: PoolSize = 6
    pre_ce: PoolSize = 8


class Landscapes(Section):
    """The maps of learning time by architecture."""

    grid: Annotated[Whole, within(3, 201)] = 21
    pools: Annotated[Whole, within(2, 100)] = 8
    pool_sizes: PoolSizes = PoolSizes()
    networks: Networks = 96
    basic_multiple: Annotated[Whole, within(1, 100)] = 4
    cap: Epochs = 300
    basic_cap: Epochs = 1000


class Sensitivity(Section):
    """The levels that the experiment `sensitivity` tries besides the usual ones."""

    runs: Runs = 8
    target_offsets: Annotated[list[Offset], Field(max_length=20)] = [0.0, 0.05, 0.1]
    tolerances: Annotated[list[Tolerance], Field(max_length=20)] = [0.15, 0.3]
    fitness: Annotated[list[Fitness], Field(max_length=20)] = ["wrong", "cost"]
    fittest: Annotated[list[Selection], Field(max_length=20)] = [0.5]


class WhatWhereStudy(Section):
    # The columns that an experiment's figure shows: their labels, and whether they are shares.
    MEASURES: ClassVar = {
        "modularity": ("Modularity", True),
        "epochs": ("Learning time (epochs)", False),
        "mastered": ("Share that masters the task", True),
    }
    WIRING_MEASURES: ClassVar = {
        "q_excess": ("Q beyond that of rewired copies", False),
        "connections": ("Connections in use", False),
        "mastered": ("Share that masters the task", True),
    }

    seed: Seed = 5000
    counts: Counts = Counts()
    runs: Runs | None = None
    frequency_runs: Runs | None = None
    runs_per_job: Annotated[Whole, within(1, 100)] = 4
    shapes_file: str | None = None
    task_file: TaskFiles | None = None
    held_out: HeldOut = 0.0
    retina: Retina = 5
    hidden: Hidden = 18
    more_hidden: Hidden = 72
    small_expert: Hidden = 18
    large_expert: Hidden = 36
    target_offsets: TargetOffsets = TargetOffsets()
    tolerance: Tolerance = 0.2
    weight_range: WeightRange | None = None
    sigmoid_prime_offset: Share = 0.0
    cap: Epochs = 1000
    evolution: Evolution = Evolution()
    tuning: Tuning = Tuning()
    landscapes: Landscapes = Landscapes()
    sensitivity: Sensitivity = Sensitivity()

    def tasks_in_turn(self, limits: TaskLimits) -> tuple[Task, ...]:
        """The tasks with all their patterns, provided that they are within a network's limits."""
        if not self.task_file:
            return (shapes_task(self.shapes_file, self.retina),)
        if self.shapes_file:
            raise InputError("give task_file or shapes_file, not both")
        files = [self.task_file] if isinstance(self.task_file, str) else self.task_file
        tasks = [read_task(file, limits) for file in files]
        return tuple(shaped_like(tasks[0], *each) for each in zip(tasks, files, strict=True))

    @cached_property
    def task(self) -> Task:
        """The first task, with all its patterns."""
        return self.tasks_in_turn(FOR_SPARSE)[0]

    def _largest_network(self) -> int:
        """About how many numbers it holds."""
        hidden = max(self.hidden, self.more_hidden, self.small_expert + self.large_expert)
        return self.task.numbers(hidden)

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.small_expert >= self.large_expert:
            raise ValueError("small_expert must be less than large_expert")
        refuse_too_large(self.evolution.population, self._largest_network())
        return self

    def counts_in_force(self) -> dict[str, int]:
        """Every count of runs by its dotted key, after `runs` and `frequency_runs` override it."""
        counts = {
            "runs": self.runs or USUAL_RUNS,
            "frequency_runs": self.frequency_runs or USUAL_FREQUENCY_RUNS,
        }
        for name, count in self.counts:
            override = self.runs if name in SET_BY_RUNS else self.frequency_runs
            counts[f"counts.{name}"] = override or count
        return counts

    def network_of(
        self, kind: str, cost: str, gating: str = "post", **changes: Any
    ) -> NetworkSettings:
        """A network with this study's task and sizes.

        What cannot matter to it is given one fixed value, so that equal work has equal settings.
        """
        has_gates = KINDS[kind].has_gates
        tasks = self.tasks_in_turn(KINDS[kind].task_limits)
        held_out: tuple[Task, ...] = ()
        if self.held_out:
            tasks, held_out = hold_out(tasks, self.held_out, self.seed)
        values = {
            "kind": kind,
            "cost": cost,
            "gating": gating if has_gates else "pre",
            "order": "random",
            "experts": [0, self.small_expert, self.large_expert] if has_gates else [self.hidden],
            "target_offset": getattr(self.target_offsets, cost),
            "tolerance": self.tolerance,
            "task": tasks[0],
            "later_tasks": tasks[1:],
            "held_out": held_out,
            "weight_range": self.weight_range,
            "sigmoid_prime_offset": self.sigmoid_prime_offset if cost == "sse" else 0,
        }
        return parse(NetworkSettings, values | changes)


class WhatWherePoint(WhatWhereStudy):
    """The study's settings, with one network chosen: a point of an experiment, or one command."""

    runs: Annotated[Whole, within(1, 1000)] | None = None
    network: KindName = "basic"
    cost: Cost = "ce"
    gating: Gating = "post"
    order: Order = "random"
    target_offset: Offset | None = None  # in place of `target_offsets`, whatever the cost

    @cached_property
    def trained(self) -> NetworkSettings:
        """The network that this point trains."""
        changes: dict[str, Any] = {"order": self.order}
        if self.target_offset is not None:
            changes["target_offset"] = self.target_offset
        return self.network_of(self.network, self.cost, self.gating, **changes)

    def _largest_network(self) -> int:
        return self.trained.numbers  # building it checks it

    @property
    def measures(self) -> dict[str, tuple[str, bool]]:
        """`MEASURES`, as they suit this point's network."""
        return self.WIRING_MEASURES if self.kind.evolves_wiring else self.MEASURES

    @property
    def kind(self) -> Kind:
        return KINDS[self.network]

    @cached_property
    def selection(self) -> Evolution:
        """The evolution's settings, with one fixed value for each that it cannot read."""
        return self.evolution.as_read_by(self.trained)

    @property
    def landscape_cap(self) -> int:
        """The most epochs for which a landscape trains this network."""
        return self.landscapes.cap if self.kind.has_gates else self.landscapes.basic_cap

    @property
    def grid(self) -> int:
        """Points along each gate. A basic network's landscape has every architecture: no grid."""
        return self.landscapes.grid if self.kind.has_gates else 0
