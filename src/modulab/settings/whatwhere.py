"""Settings of the what/where study. docs/assumptions.md gives the reasons for their values."""

from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from modulab.errors import InputError
from modulab.settings.base import (
    ANY_CASE,
    Real,
    Section,
    Seed,
    Share,
    Whole,
    blocks,
    changed,
    is_name_or_import_path,
    parse,
    within,
)
from modulab.settings.shapes import shapes_task
from modulab.settings.task import Task
from modulab.settings.task_file import read_task

MAX_NUMBERS = 250_000_000  # in a population's networks; the paper's largest has 1.5 million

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
    name: f"modulab.whatwhere.evolution.fitness:{function}"
    for name, function in [
        ("wrong", "fewest_wrong"),
        ("record", "best_record"),
        ("cost", "lowest_cost"),
    ]
}
Fitness = Annotated[str, AfterValidator(lambda name: is_name_or_import_path(name, list(FITNESS)))]


class Kind(NamedTuple):
    """What a kind of network needs of the settings."""

    has_gates: bool
    one_task_at_a_time: bool
    experts: tuple[str, ...]  # the keys of their sizes; an empty one has no hidden layer
    landscape_cap: str
    tuned_networks: str


_GATED = Kind(True, True, ("", "small_expert", "large_expert"), "cap", "networks")
KINDS = {
    "basic": Kind(False, False, ("hidden",), "basic_cap", "basic_networks"),
    "gated": _GATED,
    "spatial": _GATED._replace(one_task_at_a_time=False),
}
KindName = Annotated[Literal["basic", "gated", "spatial"], ANY_CASE]
Gating = Annotated[Literal["post", "pre"], ANY_CASE]
Order = Annotated[Literal["random", "blocked"], ANY_CASE]
WeightRange = Annotated[Real, within(0.001, 10)]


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
    task: Task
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
    def numbers(self) -> int:
        return self.task.numbers(sum(self.experts))

    @property
    def genome_settings(self) -> GenomeSettings:
        shared = self.model_dump(include={"experts", "weight_range", "learn_gates"})
        return GenomeSettings(has_gates=KINDS[self.kind].has_gates, tasks=self.task.names, **shared)


class Evolution(Section):
    population: Annotated[Whole, within(4, 20_000)] = 200
    years: Years = 1500
    extra_years: Annotated[Whole, within(0, 100_000)] = 1500
    epochs_per_year: Annotated[Whole, within(1, 1000)] = 10
    competition_deaths: Annotated[Real, within(0, 0.25)] = 0.025
    old_age_deaths: Annotated[Real, within(0, 0.25)] = 0.025
    old_age: Years = 30
    fitness: Fitness = "record"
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

    @property
    def fitness_path(self) -> str:
        return FITNESS.get(self.fitness, self.fitness)

    @property
    def without_learning(self) -> "Evolution":
        """The same for all experiments that differ only in how they learn or are judged."""
        unread = {"fitness", "epochs_per_year", "stop_at_mastery", "connection_cost"}
        return Evolution(**self.model_dump(exclude=unread))


class Tuning(Section):
    candidates: Annotated[Whole, within(8, 4096)] = 32
    tries: Annotated[Whole, within(1, 100)] = 3
    generations: Annotated[Whole, within(1, 1000)] = 30
    search_cap: Epochs = 400
    searches: Annotated[Whole, within(2, 100)] = 16
    networks: Networks = 64
    basic_networks: Networks = 256


class TargetOffsets(Section):
    sse: Offset = 0.05
    ce: Offset = 0.0


class Landscapes(Section):
    grid: Annotated[Whole, within(3, 201)] = 21
    pools: Annotated[Whole, within(2, 100)] = 8
    networks: Networks = 96
    basic_multiple: Annotated[Whole, within(1, 100)] = 4
    cap: Epochs = 300
    basic_cap: Epochs = 1000


class Sensitivity(Section):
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

    seed: Seed = 3000
    runs: Runs = 24
    frequency_runs: Runs = 80
    runs_per_job: Annotated[Whole, within(1, 100)] = 4
    shapes_file: str | None = None
    task_file: str | None = None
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

    @cached_property
    def task(self) -> Task:
        if self.task_file and self.shapes_file:
            raise InputError("give task_file or shapes_file, not both")
        return (
            read_task(self.task_file)
            if self.task_file
            else shapes_task(self.shapes_file, self.retina)
        )

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.small_expert >= self.large_expert:
            raise ValueError("small_expert must be less than large_expert")
        hidden = max(self.hidden, self.more_hidden, self.small_expert + self.large_expert)
        each = self.task.numbers(hidden)
        if (numbers := each * self.evolution.population) > MAX_NUMBERS:
            raise ValueError(
                f"this population, task and hidden units need about {numbers:,} numbers; "
                f"the limit is {MAX_NUMBERS:,}"
            )
        return self

    def network_of(
        self, kind: str, cost: str, gating: str = "post", **changes: Any
    ) -> NetworkSettings:
        """With this study's task and sizes. What cannot matter is fixed, so that work is shared."""
        values = {
            "kind": kind,
            "cost": cost,
            "gating": gating if KINDS[kind].has_gates else "pre",
            "order": "random",
            "experts": [getattr(self, key, 0) for key in KINDS[kind].experts],
            "target_offset": getattr(self.target_offsets, cost),
            "tolerance": self.tolerance,
            "task": self.task,
            "weight_range": self.weight_range,
            "sigmoid_prime_offset": self.sigmoid_prime_offset if cost == "sse" else 0,
        }
        return parse(NetworkSettings, values | changes)


class WhatWherePoint(WhatWhereStudy):
    """The study's settings, with one network chosen: a point of an experiment, or one command."""

    runs: Annotated[Whole, within(1, 1000)] = WhatWhereStudy.model_fields["runs"].default
    network: KindName = "basic"
    cost: Cost = "ce"
    gating: Gating = "post"
    order: Order = "random"
    target_offset: Offset | None = None  # in place of `target_offsets`, whatever the cost

    @cached_property
    def trained(self) -> NetworkSettings:
        offset = {} if self.target_offset is None else {"target_offset": self.target_offset}
        return self.network_of(self.network, self.cost, self.gating, order=self.order, **offset)

    @model_validator(mode="after")
    def _can_be_trained(self) -> Self:
        _ = self.trained
        return self

    @property
    def kind(self) -> Kind:
        return KINDS[self.network]

    @property
    def selection(self) -> Evolution:
        return self.evolution if self.kind.has_gates else changed(self.evolution, swap_rate=0)

    @property
    def landscape_cap(self) -> int:
        return getattr(self.landscapes, self.kind.landscape_cap)

    @property
    def pools(self) -> int:
        return min(self.landscapes.pools, self.runs)

    @property
    def survey(self) -> dict[str, Any]:
        """The sizes of one pool's landscape."""
        multiple = 1 if self.kind.has_gates else self.landscapes.basic_multiple
        networks = -(-self.landscapes.networks * multiple // self.pools)
        return {
            "network": self.trained,
            "networks": networks,
            "cap": self.landscape_cap,
            "grid": self.grid,
        }

    @property
    def grid(self) -> int:
        """A basic network's landscape has every architecture, and so no grid."""
        return self.landscapes.grid if self.kind.has_gates else 0

    @property
    def drift_blocks(self) -> list[list[int]]:
        return blocks(self.seed, self.frequency_runs, 20 * self.runs_per_job)

    @property
    def search(self) -> Tuning:
        """With only what one search reads."""
        count = getattr(self.tuning, self.kind.tuned_networks)
        return changed(self.tuning, networks=count, basic_networks=count, searches=2)

    @property
    def seed_blocks(self) -> list[list[int]]:
        return blocks(self.seed, self.runs, self.runs_per_job)

    @property
    def essence(self) -> tuple[Any, ...]:
        """Equal where two points give the same runs."""
        return self.trained, self.selection, self.cap, self.seed
