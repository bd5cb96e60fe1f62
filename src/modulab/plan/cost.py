"""What a simulation is expected to take, in seconds of one core and in memory.

The times are those of the machine in docs/performance.md, at the papers' sizes. Other sizes are
scaled from them, more roughly.
"""

import math

from modulab.plan.simulation import LEARNER_NAMES, Simulation
from modulab.settings.mazes import MazeSettings
from modulab.settings.whatwhere import Evolution, NetworkSettings, Tuning, WhatWhereStudy

START_UP = 1.0  # of any job

# One maze trial at the centre: its seconds, and its epochs.
TRIAL = {
    "morphognosis": (0.4, 5000),
    "lstm": (1.1, 1000),
    "nearest": (0.1, 1),
    "gru": (0.15, 500),
    "tcn": (0.1, 500),
    "transformer": (0.8, 500),
}
TENSORFLOW_START_UP = 7.0
GROWTH_WITH_MARKS = 0.8  # as a power: the kernels skip much of a larger data set

# By gating, and by whether the outputs learn slowly: under SSE, or with targets inside 0 and 1.
EVOLUTION = {
    ("basic", "slow"): 7.7,
    ("basic", "fast"): 1.9,
    ("post", "slow"): 18,
    ("post", "fast"): 11,
    ("pre", "slow"): 15,
    ("pre", "fast"): 5.2,
}
# For 1,000 networks, choosing included.
LANDSCAPE = {
    ("basic", "slow"): 3.0,
    ("basic", "fast"): 1.2,
    ("post", "slow"): 5.3,
    ("post", "fast"): 5.3,
    ("pre", "slow"): 3.9,
    ("pre", "fast"): 1.2,
}
# A sparse network takes the first for each pattern, and the second more for each possible weight.
SPARSE_PATTERN, SPARSE_WEIGHT = 15e-9, 0.1e-9
SPARSE_LEARNERS = 0.5  # the share of a population that has yet to master its task
SPARSE_GRAPHS = 1.0  # to measure a run's wiring
SEARCH = 4.0  # for one architecture
GROWTH_WITH_UNITS = 0.3  # as a power: a larger network needs fewer epochs
DRIFT = 0.08
WITHOUT_STOPPING = 3.0  # times as long, if individuals learn on after mastery


def _may_use_tensorflow(learner: str | None) -> bool:
    return learner not in ("morphognosis", "nearest")


def _learner_name(simulation: Simulation) -> str | None:
    """None for a user's own."""
    return LEARNER_NAMES.get(simulation.arguments["learner"])


def _marks(mazes: MazeSettings) -> int:
    training, _ = mazes.shapes
    return math.prod(training)


def _maze_seconds(simulation: Simulation) -> float:
    """A central trial's time, scaled by the epochs and by the size of the data set."""
    learner = _learner_name(simulation)
    if learner is None:
        return 0.0
    seconds, usual_epochs = TRIAL[learner]
    epochs = simulation.arguments["options"].get("epochs", usual_epochs)
    size = _marks(simulation.arguments["mazes"]) / _marks(MazeSettings())
    trial = seconds * (epochs / usual_epochs) * size**GROWTH_WITH_MARKS
    start_up = TENSORFLOW_START_UP if _may_use_tensorflow(learner) else 0.0
    return start_up + trial * len(simulation.seeds)


def _pace(network: NetworkSettings) -> tuple[str, str]:
    is_slow = network.cost == "sse" or network.target_offset > 0
    gating = "basic" if network.kind == "basic" else network.gating
    return gating, "slow" if is_slow else "fast"


def _relative_size(network: NetworkSettings) -> float:
    """Its cost over that of the same kind of network at the paper's sizes."""
    usual = WhatWhereStudy().network_of(network.kind, network.cost)
    patterns = len(network.task.inputs) / len(usual.task.inputs)
    return patterns * (sum(network.experts) / sum(usual.experts)) ** GROWTH_WITH_UNITS


def _relative_lives(evolution: Evolution) -> float:
    usual = Evolution()
    return (evolution.population * evolution.years) / (usual.population * usual.years)


def _sparse_run_seconds(network: NetworkSettings, evolution: Evolution, cap: int) -> float:
    task = network.task
    weights = sum(network.experts) * (task.input_count + sum(task.outputs))
    epoch = len(task.inputs) * (SPARSE_PATTERN + SPARSE_WEIGHT * weights)
    epochs_each = evolution.years * (evolution.epochs_per_year + 1) + cap  # a test is like an epoch
    learners = SPARSE_LEARNERS if evolution.stop_at_mastery else 1
    return SPARSE_GRAPHS + epoch * epochs_each * evolution.population * learners


def _evolution_seconds(simulation: Simulation) -> float:
    """A run's time at the paper's sizes, scaled by the network, the population and its epochs."""
    network, evolution = simulation.arguments["network"], simulation.arguments["evolution"]
    if network.evolves_wiring:
        run = _sparse_run_seconds(network, evolution, simulation.arguments["cap"])
        return run * len(simulation.seeds)
    run = EVOLUTION[_pace(network)] * _relative_size(network) * _relative_lives(evolution)
    run *= evolution.epochs_per_year / Evolution().epochs_per_year
    if not evolution.stop_at_mastery:
        run *= WITHOUT_STOPPING
    return run * len(simulation.seeds)


def _drift_seconds(simulation: Simulation) -> float:
    return DRIFT * _relative_lives(simulation.arguments["evolution"]) * len(simulation.seeds)


def _tuning_seconds(simulation: Simulation) -> float:
    def tried(tuning: Tuning) -> int:
        return tuning.generations * tuning.candidates * tuning.tries

    arguments = simulation.arguments
    search = SEARCH * tried(arguments["settings"]) / tried(Tuning())
    return search * _relative_size(arguments["network"]) * len(arguments["architectures"])


def _landscape_seconds(simulation: Simulation) -> float:
    """In proportion to the networks that are timed, over all its points."""
    network, grid = simulation.arguments["network"], simulation.arguments["grid"]
    if network.kind == "basic":
        (hidden,) = network.experts
        points = (hidden + 1) * (hidden + 2) // 2
    else:
        points = grid**2
    thousands = points * simulation.arguments["networks"] / 1000
    return LANDSCAPE[_pace(network)] * _relative_size(network) * thousands


_SECONDS = {
    "maze_trials": _maze_seconds,
    "evolutions": _evolution_seconds,
    "drifts": _drift_seconds,
    "tunings": _tuning_seconds,
    "landscapes": _landscape_seconds,
}


def seconds(simulation: Simulation) -> float:
    """Of one core. The time that a user's own learner takes cannot be known, and is left out."""
    return START_UP + _SECONDS[simulation.kind](simulation)


def megabytes(simulation: Simulation) -> int:
    """To ask a cluster for, with room for Snakemake's own."""
    arguments = simulation.arguments
    if simulation.kind == "maze_trials":
        libraries = 2000 if _may_use_tensorflow(_learner_name(simulation)) else 1000
        return libraries + _marks(arguments["mazes"]) // 4000
    if simulation.kind == "evolutions":
        numbers = arguments["evolution"].population * arguments["network"].numbers
        return 1000 + 16 * numbers // 10**6
    return 1000
