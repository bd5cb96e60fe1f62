"""Settings of the what/where study. docs/assumptions.md gives the reasons for their values."""

from functools import cached_property
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, model_validator

from modulab.settings.base import (
    ANY_CASE,
    Real,
    Section,
    Seed,
    Share,
    Whole,
    is_below_default,
    is_name_or_import_path,
    parse,
    within,
)
from modulab.settings.shapes import Shapes, load_shapes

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

FITNESS = {
    name: f"modulab.whatwhere.fitness:{function}"
    for name, function in [
        ("wrong", "fewest_wrong"),
        ("record", "best_record"),
        ("cost", "lowest_cost"),
    ]
}
Fitness = Annotated[str, AfterValidator(lambda name: is_name_or_import_path(name, list(FITNESS)))]


class Network(Section):
    """A kind of network on a task: everything about it that does not evolve."""

    kind: Annotated[Literal["basic", "gated", "spatial"], ANY_CASE]
    cost: Cost
    gating: Annotated[Literal["post", "pre"], ANY_CASE]
    order: Annotated[Literal["random", "blocked"], ANY_CASE]
    experts: tuple[
        Annotated[Whole, within(0, 512)], ...
    ]  # hidden units; the basic network is one expert
    target_offset: Offset
    tolerance: Tolerance
    shapes: Shapes
    retina: Retina
    learn_gates: bool = False

    @model_validator(mode="after")
    def _can_be_blocked(self) -> Self:
        if self.order == "blocked" and self.kind != "gated":
            raise ValueError("only the gated network takes one task at a time, in blocked order")
        return self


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
    stop_at_mastery: bool = True


class Tuning(Section):
    candidates: Annotated[Whole, within(8, 4096)] = 32
    tries: Annotated[Whole, within(1, 100)] = 3
    generations: Annotated[Whole, within(1, 1000)] = 30
    search_cap: Epochs = 400
    networks: Networks = 64
    basic_networks: Networks = 1024


class TargetOffsets(Section):
    sse: Offset = 0.1
    ce: Offset = 0.0


class Landscapes(Section):
    grid: Annotated[Whole, within(3, 201)] = 21
    networks: Networks = 32
    cap: Epochs = 300
    basic_cap: Epochs = 1000


class Sensitivity(Section):
    runs: Runs = 8
    target_offsets: Annotated[list[Offset], Field(max_length=20)] = [0.0, 0.05, 0.1]
    tolerances: Annotated[list[Tolerance], Field(max_length=20)] = [0.15, 0.3]
    fitness: Annotated[list[Fitness], Field(max_length=20)] = ["wrong", "cost"]
    fittest: Annotated[list[Selection], Field(max_length=20)] = [0.5]


class WhatWhereStudy(Section):
    seed: Seed = 2002
    runs: Runs = 8
    frequency_runs: Runs = 24
    runs_per_job: Annotated[Whole, within(1, 100)] = 4
    shapes_file: str | None = None
    retina: Retina = 5
    hidden: Hidden = 18
    more_hidden: Hidden = 36
    small_expert: Hidden = 18
    large_expert: Hidden = 36
    target_offsets: TargetOffsets = TargetOffsets()
    tolerance: Tolerance = 0.2
    cap: Epochs = 1000
    evolution: Evolution = Evolution()
    tuning: Tuning = Tuning()
    landscapes: Landscapes = Landscapes()
    sensitivity: Sensitivity = Sensitivity()

    @cached_property
    def shapes(self) -> Shapes:
        return load_shapes(self.shapes_file, self.retina)

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if self.small_expert >= self.large_expert:
            raise ValueError("small_expert must be less than large_expert")
        shapes, side = self.shapes, self.retina + 1
        places = (side - len(shapes[0])) * (side - len(shapes[0][0]))
        hidden = max(self.hidden, self.more_hidden, self.small_expert + self.large_expert)
        outputs = len(shapes) + places
        each = 2 * (hidden + outputs) * side**2 + outputs * (2 * hidden + len(shapes) * places)
        if (numbers := each * self.evolution.population) > MAX_NUMBERS:
            raise ValueError(
                f"this population, retina and hidden units need about {numbers:,} numbers; "
                f"the limit is {MAX_NUMBERS:,}"
            )
        return self

    @property
    def is_reduced(self) -> bool:
        return is_below_default(self, "runs", "frequency_runs", "cap") or any(
            is_below_default(section, *keys)
            for section, keys in [
                (self.evolution, ["population", "years"]),
                (self.tuning, ["candidates", "generations", "networks"]),
                (self.landscapes, ["grid", "networks", "cap", "basic_cap"]),
            ]
        )

    def network(self, kind: str, cost: str, gating: str = "post", **changes: Any) -> Network:
        """With this study's task and sizes."""
        experts = [self.hidden] if kind == "basic" else [0, self.small_expert, self.large_expert]
        values = {
            "kind": kind,
            "cost": cost,
            "gating": "pre" if kind == "basic" else gating,
            "order": "random",
            "experts": experts,
            "target_offset": getattr(self.target_offsets, cost),
            "tolerance": self.tolerance,
            "shapes": self.shapes,
            "retina": self.retina,
        }
        return parse(Network, values | changes)
