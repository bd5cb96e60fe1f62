"""Learning parameters tuned for one fixed architecture, by the cross-entropy method.

That method is a search, and has nothing to do with the cross-entropy cost: it draws candidates from
a normal distribution, and moves the distribution toward the best of them, the elite.
"""

import logging
from collections.abc import Callable
from functools import partial

import numpy as np

from modulab.files.columns import Columns, Shard, stack
from modulab.settings.base import blocks
from modulab.settings.whatwhere import LEARNED, NetworkSettings, Tuning
from modulab.whatwhere.measures import streams
from modulab.whatwhere.measures.learning_time import newborns, slowness, train_to_mastery
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trainer import Trainer

logger = logging.getLogger(__name__)

ELITE = 0.25  # the share of candidates that the distribution moves toward
SMOOTHING = 0.5  # the share of the old distribution that each generation keeps
FIRST_CAP = 100  # epochs, for the first generation's candidates
PATIENCE = 2  # later ones get this many times the epochs that the last elite took
SHARING_ORDERS = 16  # networks that are timed on the same orders of patterns


def tuned(
    network: NetworkSettings, architectures: list[str], settings: Tuning, cap: int, seed: int
) -> Shard:
    """One search for each architecture, and its result timed on fresh networks up to `cap` epochs.

    `architectures` are names of landmarks, or `LEARNED`. None affects another's rows.

    Returns the table "networks". Each row has a network's `architecture`, `search` (the seed),
    `replicate`, `epochs`, `mastered` and genes. Gates that are learned are given as they ended.
    """
    trainer = Trainer(network)
    parts = []
    for number, name in enumerate(architectures, start=1):
        logger.info("Seed %d: search %d of %d (%s)", seed, number, len(architectures), name)
        genes = tune(trainer, _architecture_genes(trainer.genome, name), settings, seed)
        for replicates in blocks(0, settings.networks, SHARING_ORDERS):
            stream = [seed, streams.TUNED_TIMING, replicates[0]]
            labels = {"architecture": name, "search": seed, "replicate": np.array(replicates)}
            parts.append(labels | _time_clones(trainer, genes, len(replicates), cap, stream))
    return {"networks": stack(parts)}


def tune(trainer: Trainer, architecture: list[float], settings: Tuning, seed: int) -> np.ndarray:
    """[gene]: this architecture, with the learning parameters that minimise mean learning time."""
    return search(trainer.genome, architecture, settings, seed, partial(slowness, trainer))


def search(
    genome: Genome,
    architecture: list[float],
    settings: Tuning,
    seed: int,
    score: Callable[[np.ndarray, int, list[int]], np.ndarray],
) -> np.ndarray:
    """[gene]: this architecture, with the learning parameters that minimise a mean score.

    `score` takes genes[network, gene], a cap and a stream's seed, and returns epochs [network].
    """
    rng = np.random.default_rng([seed, streams.TUNING_SEARCH])
    mean = genome.typical()
    mean[genome.architecture_genes] = architecture
    spread = (genome.first_high - genome.first_low) / 2
    spread[genome.architecture_genes] = 0
    least_spread = spread / 10
    cap = min(settings.search_cap, FIRST_CAP)

    for generation in range(settings.generations):
        draws = rng.normal(mean, spread, (settings.candidates, len(mean)))
        candidates = draws.clip(genome.lowest, genome.highest)
        tries = candidates.repeat(settings.tries, axis=0)
        scores = score(tries, cap, [seed, streams.TUNING_SEARCH, generation])
        mean_scores = scores.reshape(settings.candidates, settings.tries).mean(axis=1)
        fastest = np.argsort(mean_scores, kind="stable")[: round(ELITE * settings.candidates)]
        elite = candidates[fastest]

        # Measured from the old mean, so that the search stays wide while it is moving.
        elite_spread = np.sqrt(np.mean((elite - mean) ** 2, axis=0))
        mean += (1 - SMOOTHING) * (elite.mean(axis=0) - mean)
        spread = np.maximum(SMOOTHING * spread + (1 - SMOOTHING) * elite_spread, least_spread)
        cap = min(settings.search_cap, int(PATIENCE * mean_scores[fastest].mean()) + 1)
    return mean


def _architecture_genes(genome: Genome, name: str) -> list[float]:
    if name == LEARNED:
        equal_gates = genome.typical()[genome.architecture_genes]
        return equal_gates.tolist()
    return genome.architecture.landmarks()[name]


def _time_clones(
    trainer: Trainer, genes: np.ndarray, count: int, cap: int, stream: list[int]
) -> Columns:
    """Train so many networks with the same genes[gene]. Each one's learning time and genes."""
    genome = trainer.genome
    clones = np.tile(genes, (count, 1))
    (networks,) = newborns(trainer, clones, stream)
    learned = train_to_mastery(trainer, networks, cap, stream)
    if trainer.network.learn_gates:
        final_gates = trainer.gates(networks)[:, 0].reshape(count, -1)
        finite = ~trainer.diverged(networks)  # the others keep the gates that they began with
        clones[finite, genome.architecture_genes] = final_gates[finite]
    return {"epochs": learned.epochs, "mastered": learned.mastered} | genome.columns(clones)
