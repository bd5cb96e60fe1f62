"""Runs of an evolution as tables: their years, their final populations, and a row for each."""

import logging
from collections.abc import Callable
from typing import Any

import numpy as np

from modulab.files.columns import Columns, Shard, stack
from modulab.settings.whatwhere import Evolution, GenomeSettings, NetworkSettings
from modulab.whatwhere.evolution.years import History, Run, evolve
from modulab.whatwhere.measures.fastest import fastest_tenth
from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
from modulab.whatwhere.measures.lesions import lesion_damage
from modulab.whatwhere.measures.modularity import MODULAR, modularity
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trainer import Trainer

logger = logging.getLogger(__name__)

YEARS_BETWEEN_REPORTS = 250


def evolutions(network: NetworkSettings, evolution: Evolution, cap: int, seeds: list[int]) -> Shard:
    """Evolve a population for each seed. Return the tables of `examine`, with a `seed` column."""
    trainer = Trainer(network)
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


def outcome(genome: Genome, history: History) -> dict[str, Any]:
    """A run's length, and its final population's means of all that the genes alone show."""
    by_genes = _modularity_by_genes(genome, history)
    row = {
        "years": len(history.means) - 1,
        "settled": history.settled,
        "modularity": by_genes.mean(),
        "modular_share": np.mean(by_genes >= MODULAR),
    }
    return row | genome.architecture.unit_counts(history.genes) | genome.columns(history.means[-1])


def examine(
    trainer: Trainer,
    history: History,
    cap: int,
    seed: int,
    keep: Callable[[np.ndarray], object] | None = None,
) -> Shard:
    """Rear a run's final genes afresh, time their learning up to `cap` epochs, then lesion them.

    Returns three tables: "yearly", with each gene's mean and spread; "population", with a row for
    each final individual; and "runs", with one row. `keep` is given each batch of trained networks.
    """
    genome = trainer.genome
    batches = []
    for networks in newborns(trainer, history.genes, [seed]):
        learned = train_to_mastery(trainer, networks, cap, [seed], exactly=True)
        times = {"epochs": learned.epochs, "mastered": learned.mastered}
        batches.append(times | _lesion_columns(trainer, networks))
        if keep is not None:
            keep(networks)
    measured = stack(batches)

    individuals = {"age": history.ages, "modularity": _modularity_by_genes(genome, history)}
    return {
        "yearly": _yearly(genome, history),
        "population": individuals | measured | genome.columns(history.genes),
        "runs": stack([outcome(genome, history) | _summary(measured)]),
    }


def _modularity_by_genes(genome: Genome, history: History) -> np.ndarray:
    return modularity(genome.architecture.reliance(history.genes))


def _lesion_columns(trainer: Trainer, networks: np.ndarray) -> Columns:
    """Each network's modularity by lesion, and the damage that each module's loss does a task."""
    damage = lesion_damage(trainer, networks)
    columns = {"lesion_modularity": modularity(damage)}
    for task, task_name in enumerate(trainer.network.task.names):
        for module, module_name in enumerate(trainer.genome.architecture.modules):
            columns[f"damage_{module_name}_to_{task_name}"] = damage[:, task, module]
    return columns


def _summary(measured: Columns) -> dict[str, Any]:
    """The population's mean of each measure, and three more figures."""
    means = {name: column.mean() for name, column in measured.items()}
    return means | {
        "median_epochs": np.median(measured["epochs"]),
        "fastest_tenth_epochs": fastest_tenth(measured["epochs"]),
        "lesion_modular_share": np.mean(measured["lesion_modularity"] >= MODULAR),
    }


def _yearly(genome: Genome, history: History) -> Columns:
    """Means are in natural units. The spreads of rates and weight ranges stay in decades."""
    columns = {"year": np.arange(len(history.means))} | genome.columns(history.means)
    for gene, name in enumerate(genome.names):
        columns[f"{name}_sd"] = history.spreads[:, gene]
    return columns
