"""Settings of the what/where study. docs/assumptions.md gives the reasons for their values."""

from typing import Annotated, Literal

from pydantic import AfterValidator, Field

from modulab.settings.base import (
    ANY_CASE,
    Real,
    Section,
    Seed,
    Share,
    Whole,
    is_name_or_import_path,
    within,
)

Epochs = Annotated[Whole, within(1, 1_000_000)]
Years = Annotated[Whole, within(1, 100_000)]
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

# Rueckl, Cave and Kosslyn (1989), as transcribed in the repository henokyen/EOH.
PAPER_SHAPES = (
    ("111", "010", "010"),
    ("101", "110", "100"),
    ("010", "111", "010"),
    ("001", "001", "111"),
    ("110", "010", "011"),
    ("101", "010", "101"),
    ("010", "101", "101"),
    ("101", "111", "000"),
    ("011", "000", "111"),
)


class Network(Section):
    """A kind of network on a task: everything about it that does not evolve."""

    kind: Annotated[Literal["basic", "gated", "spatial"], ANY_CASE]
    cost: Cost
    gating: Annotated[Literal["post", "pre"], ANY_CASE]
    order: Annotated[Literal["random", "blocked"], ANY_CASE]
    experts: tuple[int, ...]  # hidden units; the basic network is one expert
    target_offset: Offset
    tolerance: Tolerance
    shapes: tuple[tuple[str, ...], ...]
    retina: Retina
    learn_gates: bool = False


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
    tournament: Annotated[Whole, within(1, 100)] = 2
    reach: Share = 0.3
    rate_noise: Share = 0.05
    momentum_noise: Share = 0.02
    architecture_noise: Share = 0.02
    stop_at_mastery: bool = True


class Tuning(Section):
    candidates: Annotated[Whole, within(8, 4096)] = 64
    generations: Annotated[Whole, within(1, 1000)] = 20


class TargetOffsets(Section):
    sse: Offset = 0.1
    ce: Offset = 0.0


class Landscapes(Section):
    grid: Annotated[Whole, within(3, 201)] = 21
    networks: Annotated[Whole, within(2, 10_000)] = 32
    cap: Epochs = 300


class Sensitivity(Section):
    runs: Runs = 8
    target_offsets: Annotated[list[Offset], Field(max_length=20)] = [0.0, 0.05, 0.1]
    tolerances: Annotated[list[Tolerance], Field(max_length=20)] = [0.15, 0.3]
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
    swap_rate: Share = 0.02
    evolution: Evolution = Evolution()
    tuning: Tuning = Tuning()
    landscapes: Landscapes = Landscapes()
    sensitivity: Sensitivity = Sensitivity()
