"""Runs of an evolution as tables: their years, their final populations, and a row for each."""

from collections.abc import Callable
from typing import Any

import numpy as np

from modulab.files.columns import Shard, stack
from modulab.settings.whatwhere import Evolution, GenomeSettings, NetworkSettings
from modulab.whatwhere.evolution.years import History, evolve
from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
from modulab.whatwhere.measures.lesions import lesion_damage
from modulab.whatwhere.measures.modularity import MODULAR, modularity
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trainer import Trainer


def outcome(genome: Genome, history: History) -> dict[str, Any]:
    """The final population's means."""
    innate = modularity(genome.architecture.reliance(history.genes))
    row = {
        "years": len(history.means) - 1,
        "settled": history.settled,
        "modularity": innate.mean(),
        "modular_share": np.mean(innate >= MODULAR),
    }
    return row | genome.architecture.unit_counts(history.genes) | genome.columns(history.means[-1])


def examine(
    trainer: Trainer,
    history: History,
    cap: int,
    seed: int,
    keep: Callable[[np.ndarray], object] = id,
) -> Shard:
    """Rear the final genes afresh, time their learning, then lesion them."""
    genome, parts = trainer.genome, []
    damage_names = [
        f"damage_{m}_to_{t}"
        for t in trainer.network.task.names
        for m in genome.architecture.modules
    ]
    for networks in newborns(trainer, history.genes, [seed]):
        learned = train_to_mastery(trainer, networks, cap, [seed], each_epoch=lambda *_: None)
        keep(networks)
        damage = lesion_damage(trainer, networks)
        by_name = dict(zip(damage_names, damage.reshape(len(networks), -1).T, strict=True))
        parts.append(learned._asdict() | {"lesion_modularity": modularity(damage)} | by_name)
    each = stack(parts)

    innate = {
        "age": history.ages,
        "modularity": modularity(genome.architecture.reliance(history.genes)),
    }
    spreads = {f"{name}_sd": sd for name, sd in zip(genome.names, history.spreads.T, strict=True)}
    summary = {name: column.mean() for name, column in each.items()} | {
        "median_epochs": np.median(each["epochs"]),
        "fastest_tenth_epochs": np.sort(each["epochs"])[: -(-len(each["epochs"]) // 10)].mean(),
        "lesion_modular_share": np.mean(each["lesion_modularity"] >= MODULAR),
    }
    return {
        "yearly": {"year": np.arange(len(history.means))} | genome.columns(history.means) | spreads,
        "population": innate | each | genome.columns(history.genes),
        "runs": stack([outcome(genome, history) | summary]),
    }


def evolutions(network: NetworkSettings, evolution: Evolution, cap: int, seeds: list[int]) -> Shard:
    trainer = Trainer(network)
    runs = {
        seed: examine(trainer, evolve(trainer.genome, trainer, evolution, seed), cap, seed)
        for seed in seeds
    }
    return {
        part: stack({"seed": seed} | run[part] for seed, run in runs.items())
        for part in runs[seeds[0]]
    }


def drifts(genome_settings: GenomeSettings, evolution: Evolution, seeds: list[int]) -> Shard:
    """The control: where the operators take the genes with selection off."""
    genome = Genome(genome_settings)
    rows = [
        {"seed": seed} | outcome(genome, evolve(genome, None, evolution, seed)) for seed in seeds
    ]
    return {"runs": stack(rows)}
