"""Runs of an evolution as tables: their years, their final populations, and a row for each."""

import logging
from collections.abc import Callable
from typing import Any

import numpy as np

from modulab.files.columns import Columns, Shard, stack
from modulab.settings.whatwhere import Evolution, GenomeSettings, NetworkSettings
from modulab.whatwhere.evolution.goals import Goal, goal_in_turn
from modulab.whatwhere.evolution.years import History, Run, evolve
from modulab.whatwhere.kinds import AnyGenome, AnyTrainer, trainer_for
from modulab.whatwhere.measures.fastest import fastest_tenth
from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
from modulab.whatwhere.measures.lesions import lesion_damage
from modulab.whatwhere.measures.modularity import MODULAR, modularity
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trainer import Trainer
from modulab.whatwhere.sparse import measures as sparse_measures
from modulab.whatwhere.sparse.trainer import SparseTrainer

logger = logging.getLogger(__name__)

YEARS_BETWEEN_REPORTS = 250


def evolutions(network: NetworkSettings, evolution: Evolution, cap: int, seeds: list[int]) -> Shard:
    """Evolve a population for each seed. Return the tables of `examine`, with a `seed` column."""
    trainer = trainer_for(network)
    parts: dict[str, list[dict[str, Any]]] = {"yearly": [], "population": [], "runs": []}
    for number, seed in enumerate(seeds, start=1):
        logger.info("Seed %d: run %d of %d", seed, number, len(seeds))
        run = Run(trainer.genome, trainer, evolution, seed)
        while not run.is_finished:
            run.advance()
            if run.year % YEARS_BETWEEN_REPORTS == 0:
                logger.info("Seed %d: year %d of at least %d", seed, run.year, evolution.years)
        for name, table in examine(trainer, run.history(), cap, seed).items():
            parts[name].append({"seed": seed} | table)
    return {name: stack(tables) for name, tables in parts.items()}


def drifts(genome_settings: GenomeSettings, evolution: Evolution, seeds: list[int]) -> Shard:
    """The control: where the operators take the genes with selection off.

    Returns the table "runs", with each seed's `outcome`.
    """
    genome = Genome(genome_settings)
    rows = []
    for seed in seeds:
        history = evolve(genome, None, evolution, seed)
        rows.append({"seed": seed} | outcome(genome, history))
    return {"runs": stack(rows)}


def outcome(genome: AnyGenome, history: History) -> dict[str, Any]:
    """A run's length, and its final population's means of all that the genes alone show."""
    by_genes = _modularity_by_genes(genome, history)
    row = {
        "years": len(history.means) - 1,
        "settled": history.settled,
        "modularity": by_genes.mean(),
        "modular_share": _modular_share(by_genes),
    }
    return row | genome.unit_counts(history.genes) | genome.columns(history.means[-1])


def examine(
    trainer: AnyTrainer,
    history: History,
    cap: int,
    seed: int,
    keep: Callable[[np.ndarray], object] | None = None,
) -> Shard:
    """Rear a run's final genes afresh, time their learning up to `cap` epochs, then lesion them.

    They learn the task of the run's last year. Returns three tables: "yearly", with each gene's
    mean and spread and then the yearly measures; "population", with a row for each final
    individual; and "runs", with one row. `keep` is given each batch of trained networks.
    """
    genome = trainer.genome
    goal = goal_in_turn(trainer, history.turn)
    batches = []
    reared = 0
    for networks in newborns(goal.trainer, history.genes, [seed]):
        genes = history.genes[reared : reared + len(networks)]
        reared += len(networks)
        learning = _rear(goal.trainer, genes, networks, cap, seed)
        batches.append(learning | _held_out_columns(goal, genes, networks))
        if keep is not None:
            keep(networks)
    measured = stack(batches)

    last_year = {}
    if isinstance(trainer, SparseTrainer):
        measured |= sparse_measures.graph_columns(trainer.genome, history.genes, seed)
        last_year["last_year_wrong"] = history.measures["wrong"][-1]
    individuals = {"age": history.ages, "modularity": _modularity_by_genes(genome, history)}
    return {
        "yearly": _yearly(genome, history),
        "population": individuals | measured | genome.columns(history.genes),
        "runs": stack([outcome(genome, history) | _summary(measured) | last_year]),
    }


def _modularity_by_genes(genome: AnyGenome, history: History) -> np.ndarray:
    return modularity(genome.reliance(history.genes))


def _modular_share(modularities: np.ndarray) -> float:
    """With one task there is no modularity, and so no share."""
    if np.isnan(modularities).all():
        return np.nan
    return float(np.mean(modularities >= MODULAR))


def _rear(
    trainer: AnyTrainer, genes: np.ndarray, networks: np.ndarray, cap: int, seed: int
) -> Columns:
    """Train newborn networks in place. Return a table of their learning and their lesions."""
    if isinstance(trainer, SparseTrainer):
        return sparse_measures.rear(trainer, genes, networks, cap, seed)
    learned = train_to_mastery(trainer, networks, cap, [seed], exactly=True)
    times = {"epochs": learned.epochs, "mastered": learned.mastered}
    return times | _lesion_columns(trainer, networks)


def _held_out_columns(goal: Goal, genes: np.ndarray, networks: np.ndarray) -> Columns:
    """Each network's accuracy on any held-out patterns: the mean over its tasks, and on each."""
    accuracies = goal.held_out_accuracies(genes, networks)
    if accuracies is None:
        return {}
    columns = {"held_out_accuracy": accuracies.mean(axis=1)}
    for task, name in enumerate(goal.trainer.network.task.names):
        columns[f"held_out_accuracy_{name}"] = accuracies[:, task]
    return columns


def _lesion_columns(trainer: Trainer, networks: np.ndarray) -> Columns:
    """Each network's modularity by lesion, and the damage that each module's loss does a task."""
    damage = lesion_damage(trainer, networks)
    columns = {"lesion_modularity": modularity(damage)}
    for task, task_name in enumerate(trainer.network.task.names):
        for module, module_name in enumerate(trainer.genome.architecture.modules):
            columns[f"damage_{module_name}_to_{task_name}"] = damage[:, task, module]
    return columns


def _mean_of_known(column: np.ndarray) -> float:
    known = column[~np.isnan(column)]
    return known.mean() if len(known) > 0 else np.nan


def _summary(measured: Columns) -> dict[str, Any]:
    """The population's mean of each measure, and three more figures."""
    means = {name: _mean_of_known(column) for name, column in measured.items()}
    return means | {
        "median_epochs": np.median(measured["epochs"]),
        "fastest_tenth_epochs": fastest_tenth(measured["epochs"]),
        "lesion_modular_share": _modular_share(measured["lesion_modularity"]),
    }


def _yearly(genome: AnyGenome, history: History) -> Columns:
    """Means are in natural units. The spreads of rates and weight ranges stay in decades."""
    columns = {"year": np.arange(len(history.means))} | genome.columns(history.means)
    for gene, name in enumerate(genome.names):
        columns[f"{name}_sd"] = history.spreads[:, gene]
    return columns | history.measures
