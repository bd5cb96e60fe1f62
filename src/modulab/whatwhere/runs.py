"""Runs of an evolution as tables: their years, their final populations, and a row for each."""

from typing import Any

import numpy as np

from modulab.columns import Shard, stack
from modulab.settings.whatwhere import Evolution, Network
from modulab.whatwhere.evolution import History, evolve
from modulab.whatwhere.genes import Genome
from modulab.whatwhere.learning_time import newborns, train_to_mastery
from modulab.whatwhere.lesions import lesion_damage, module_names
from modulab.whatwhere.modularity import BLOCKS, MODULAR, blocks, innate_modularity, modularity
from modulab.whatwhere.networks import Trainer
from modulab.whatwhere.task import TASK_NAMES


def outcome(genome: Genome, history: History) -> dict[str, Any]:
    """The final population's means."""
    innate = innate_modularity(genome, history.genes)
    row = {
        "years": len(history.means) - 1,
        "settled": history.settled,
        "modularity": innate.mean(),
        "modular_share": np.mean(innate >= MODULAR),
    }
    if genome.is_basic:
        sizes = blocks(genome.feeds(history.genes)).sum(axis=2).mean(axis=0)
        row |= {f"hidden_{name}": size for name, size in zip(BLOCKS, sizes, strict=True)}
    return row | genome.columns(history.means[-1])


def examine(trainer: Trainer, history: History, cap: int, seed: int) -> Shard:
    """Rear the final genes afresh, time their learning, then lesion them."""
    genome, parts = trainer.genome, []
    damage_names = [f"damage_{m}_to_{t}" for t in TASK_NAMES for m in module_names(genome)]
    for networks in newborns(trainer, history.genes, [seed]):
        learned = train_to_mastery(trainer, networks, cap, [seed])
        damage = lesion_damage(trainer, networks)
        by_name = dict(zip(damage_names, damage.reshape(len(networks), -1).T, strict=True))
        parts.append(learned._asdict() | {"lesion_modularity": modularity(damage)} | by_name)
    each = stack(parts)

    innate = {"age": history.ages, "modularity": innate_modularity(genome, history.genes)}
    spreads = {f"{name}_sd": sd for name, sd in zip(genome.names, history.spreads.T, strict=True)}
    summary = {name: column.mean() for name, column in each.items()} | {
        "median_epochs": np.median(each["epochs"]),
        "lesion_modular_share": np.mean(each["lesion_modularity"] >= MODULAR),
    }
    return {
        "yearly": {"year": np.arange(len(history.means))} | genome.columns(history.means) | spreads,
        "population": innate | each | genome.columns(history.genes),
        "runs": stack([outcome(genome, history) | summary]),
    }


def evolutions(network: Network, evolution: Evolution, cap: int, seeds: list[int]) -> Shard:
    trainer = Trainer(network)
    runs = {seed: examine(trainer, evolve(trainer, evolution, seed), cap, seed) for seed in seeds}
    return {
        part: stack({"seed": seed} | run[part] for seed, run in runs.items())
        for part in runs[seeds[0]]
    }


def drifts(network: Network, evolution: Evolution, seeds: list[int]) -> Shard:
    """The control: where the operators take the genes with selection off."""
    trainer = Trainer(network)
    rows = [
        {"seed": seed} | outcome(trainer.genome, evolve(trainer, evolution, seed, selection=False))
        for seed in seeds
    ]
    return {"runs": stack(rows)}
