"""Probes of the sparse network, of tasks in turn and of held-out patterns."""

from typing import Any

import numpy as np

from modulab.probes.inputs import SEED, STUDY, Probes
from modulab.settings.goals import hold_out
from modulab.settings.task import Task
from modulab.settings.whatwhere import Evolution, NetworkSettings
from modulab.whatwhere.evolution.judging import FitnessFunction
from modulab.whatwhere.evolution.population import Population
from modulab.whatwhere.evolution.years import evolve
from modulab.whatwhere.measures.accuracy import share_right
from modulab.whatwhere.measures.learning_time import newborns
from modulab.whatwhere.measures.modularity import modularity
from modulab.whatwhere.sparse.measures import graph_columns, lesion_damage, rear
from modulab.whatwhere.sparse.trainer import SparseTrainer

PATTERNS = range(24)
EPOCHS = 3


def probes() -> Probes:
    yield from _learning()
    yield from _loop()
    yield from _tasks_in_turn()
    yield from _measures()


def _task(divisor: int) -> Task:
    """Three real inputs, and three tasks that are told by a pattern's number."""
    return Task(
        names=("third", "multiple", "late"),
        inputs=tuple(f"{k / 4} {k % 3 - 5} {(7 * k) % 10 * 10}" for k in PATTERNS),
        targets=(
            tuple(("100", "010", "001")[k % 3] for k in PATTERNS),
            tuple("1" if k % divisor == 0 else "0" for k in PATTERNS),
            tuple("1" if k > 11 else "0" for k in PATTERNS),
        ),
        has_real_inputs=True,
    )


def _network(cost: str, *tasks: Task) -> NetworkSettings:
    return STUDY.network_of("sparse", cost).on(tasks)


def _gentle_genes(trainer: SparseTrainer) -> np.ndarray:
    """Two individuals, with learning so steady that rounding errors do not grow."""
    genome = trainer.genome
    founders = genome.founders(2, np.random.default_rng(SEED))
    named = (genome.first_low + genome.first_high) / 2 + np.linspace(0.15, -0.15, len(genome.names))
    return genome.with_wiring(np.tile(named, (2, 1)), genome.wiring(founders))


def _learning() -> Probes:
    """Weights and outputs after a few epochs, under each cost, from binary and from real inputs."""
    for cost in ("sse", "ce"):
        networks = {
            "what/where": STUDY.network_of("sparse", cost),
            "real": _network(cost, _task(2)),
        }
        for case, network in networks.items():
            trainer = SparseTrainer(network)
            genes = _gentle_genes(trainer)
            (rows,) = newborns(trainer, genes, [SEED])
            rear(trainer, genes, rows, EPOCHS, SEED)
            _, outputs = trainer.test(rows)
            weights = np.abs(rows[:, trainer.to_hidden]).mean(axis=2)
            yield f"learning/sparse {cost}, {case}", np.c_[weights[:, -3:], outputs[:, -1, :5]]


def _by_wiring(population: Population) -> np.ndarray:
    """A fitness that learning, and so rounding, cannot affect: connections from the first input."""
    return population.wiring[:, :, 0].sum(axis=1)


def _loop() -> Probes:
    """Short evolutions that select on the wiring alone, so that rounding cannot part them."""
    trainer = SparseTrainer(_network("ce", _task(2)))
    usual = {"population": 80, "years": 60, "extra_years": 0, "epochs_per_year": 1}
    cases: dict[str, tuple[FitnessFunction | None, dict[str, Any]]] = {
        "sparse": (_by_wiring, {"wiring_flips": 2}),
        "sparse, with errors ignored": (None, {"fitness": "none", "connection_cost": 0.001}),
    }
    for case, (fitness, changes) in cases.items():
        settings = Evolution.model_validate(usual | changes)
        history = evolve(trainer.genome, trainer, settings, SEED, function=fitness)
        yearly = [history.measures[name][1::20] for name in ("fitness", "modularity")]
        by_end = trainer.genome.wiring(history.genes).sum(axis=(0, 1))
        yield f"evolution/{case}", np.concatenate([history.means[-1], by_end, *yearly])


def _tasks_in_turn() -> Probes:
    """The patterns that a seed holds out, and the costs of a population whose task changes."""
    trained, held_out = hold_out((_task(2), _task(5)), 0.25, SEED)
    yield "choices/held-out patterns", [_task(2).inputs.index(row) for row in held_out[1].inputs]

    costs = []

    def noting_costs(population: Population) -> np.ndarray:
        costs.append(population.cost().mean())
        return _by_wiring(population)

    trainer = SparseTrainer(_network("sse", *trained))
    settings = Evolution(population=8, years=5, extra_years=0, epochs_per_year=1, switch_every=2)
    evolve(trainer.genome, trainer, settings, SEED, function=noting_costs)
    yield "learning/costs with tasks in turn", costs


def _measures() -> Probes:
    """Modularity by genes, Q, damage by lesion, and accuracy."""
    trainer = SparseTrainer(_network("ce", _task(2)))
    genes = _gentle_genes(trainer)
    yield "measures/sparse modularity", modularity(trainer.genome.reliance(genes))
    yield "graphs/Q and rewired copies", list(graph_columns(trainer.genome, genes, SEED).values())

    genes[:, trainer.genome.place["weight_range"]] = 0.7  # so that lesions matter with no learning
    (rows,) = newborns(trainer, genes, [SEED])
    yield "counts/sparse lesions", lesion_damage(trainer, rows).sum(axis=1)

    outputs = np.random.default_rng(SEED).random((2, 30, 3))
    one_of_three = np.tile(np.eye(3), (10, 1))
    accuracies = [share_right(outputs, targets) for targets in (one_of_three, 1 - one_of_three)]
    yield "measures/accuracy", accuracies
