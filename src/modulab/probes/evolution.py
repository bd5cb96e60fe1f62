"""Probes of the evolution: its loop and operators, a year's learning, and each fitness."""

from types import SimpleNamespace
from typing import Any

import numpy as np

from modulab.jobs.plugins import load
from modulab.probes.inputs import ARCHITECTURES, SEED, STUDY, Probes, gentle_genes
from modulab.settings.whatwhere import Evolution
from modulab.whatwhere.evolution.judging import FitnessFunction
from modulab.whatwhere.evolution.population import Population
from modulab.whatwhere.evolution.runs import drifts, evolutions
from modulab.whatwhere.evolution.trends import is_trending
from modulab.whatwhere.evolution.years import evolve
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trainer import Trainer


def probes() -> Probes:
    yield from _loop()
    yield from _drift()
    yield from _trends()
    yield from _first_years()
    yield from _lifetimes()
    yield from _fitnesses()


def _by_wiring(population: Population) -> np.ndarray:
    """A fitness of basic networks that learning, and so rounding, cannot affect."""
    units = population.feeds.sum(axis=2)
    return -np.abs(units[:, 0] - 13) - np.abs(units[:, 1] - 7)


def _by_gates(population: Population) -> np.ndarray:
    """The same for gated networks. Rounded, so that equals tie on any processor."""
    gates = population.gates.astype(float)
    return np.round(gates[:, 0, 2] + gates[:, 1, 1], 2)


def _loop() -> Probes:
    """Runs that are long enough for deaths of old age, mutations and swaps."""
    usual = {"population": 80, "years": 60, "extra_years": 0, "epochs_per_year": 1}
    cases: dict[str, tuple[str, FitnessFunction, dict[str, Any]]] = {
        "basic": ("basic", _by_wiring, {}),
        "gated": ("gated", _by_gates, {"swap_rate": 0.2}),
        "gated, a draw for each gate": ("gated", _by_gates, {"gate_draws": "each"}),
        "basic, with a connection cost": ("basic", _by_wiring, {"connection_cost": 0.2}),
        "gated, with a connection cost": ("gated", _by_gates, {"connection_cost": 0.001}),
    }
    for case, (kind, fitness, changes) in cases.items():
        trainer = Trainer(STUDY.network_of(kind, "sse"))
        settings = Evolution.model_validate(usual | changes)
        history = evolve(trainer.genome, trainer, settings, SEED, function=fitness)
        founders, last = history.means[0], history.means[-1]
        yield f"evolution/{case}", np.r_[founders, last, history.spreads[-1], history.ages]


def _drift() -> Probes:
    """With no selection, genes wander: some runs seem to trend, and get extra years."""
    settings = Evolution(population=20, years=240, extra_years=120)
    seeds = list(range(SEED, SEED + 8))
    for kind in ("basic", "gated"):
        genome_settings = STUDY.network_of(kind, "sse").genome_settings
        runs = drifts(genome_settings, settings, seeds)["runs"]
        columns = ("years", "settled", "modularity", "modular_share")
        yield f"evolution/{kind} drift", [runs[name] for name in columns]


def _trends() -> Probes:
    """Whether a steady rise in each of an expert's rates counts, by how much it is used."""
    genome = Genome(STUDY.network_of("gated", "sse").genome_settings)
    trending = []
    for gate in (0.2, 0.24, 0.26, 0.3):
        for rate in ("eta_ih_18", "eta_bh_18", "eta_ho_18", "eta_bo_18"):
            means = gentle_genes(genome, [[0, gate, 1 - gate, 1, 0, 0]] * 30)
            means[:, genome.place[rate]] += np.linspace(0, 1, 30)
            trending.append(is_trending(means, genome, window=10))
    yield "evolution/trends in rates", trending


def _first_years() -> Probes:
    """The random weights and orders of patterns that a run's seed gives its individuals."""
    network = STUDY.network_of("basic", "sse")
    settings = Evolution(
        population=8, years=3, extra_years=0, epochs_per_year=1, fitness=f"{__name__}:_by_wiring"
    )
    costs = []

    def noting_costs(population: Population) -> np.ndarray:
        costs.append(population.cost())
        return _by_wiring(population)

    trainer = Trainer(network)
    evolve(trainer.genome, trainer, settings, SEED, function=noting_costs)
    yield "learning/costs in the first years", costs

    runs = evolutions(network, settings, cap=1, seeds=[SEED, SEED + 1])["runs"]
    columns = ("seed", "years", "modularity", "hidden_shared", "what_units", "eta_ih", "momentum")
    yield "evolution/a block of runs", [runs[name] for name in columns]


def _lifetimes() -> Probes:
    """What a fitness reads of individuals who live long enough to master the task."""
    trainer = Trainer(STUDY.network_of("basic", "ce"))
    genes = gentle_genes(trainer.genome, ARCHITECTURES["basic"] * 2)
    for case, stop in [("stopping at mastery", True), ("learning for life", False)]:
        settings = Evolution(population=len(genes), epochs_per_year=20, stop_at_mastery=stop)
        population = Population(trainer, settings, np.random.default_rng(SEED))
        population.replace(np.arange(len(genes)), genes)
        for _ in range(8):
            population.learn_for_a_year()
        population.replace(np.array([0]), genes[:1])
        population.learn_for_a_year()
        tests = np.c_[population.wrong, population.failed_tests, population.last_failure]
        yield f"counts/tests, {case}", tests
        yield f"learning/costs, {case}", population.cost()


def _fitnesses() -> Probes:
    """Each fitness of ours, on one made-up population."""
    population = SimpleNamespace(
        wrong=np.array([[0, 0], [0, 0], [0, 0], [3, 0], [0, 5], [40, 2]]),
        failed_tests=np.array([0, 2, 2, 1, 7, 30]),
        last_failure=np.array([0, 1, 9, 3, 5, 42]),
        cost=lambda: np.array([0.5, 1.25, 0.75, 4.0, 6.5, 80.0]),
    )
    for name in ("record", "wrong", "cost"):
        fitness = load(Evolution(fitness=name).fitness_path)
        yield f"fitness/{name}", fitness(population)
