"""Learning parameters tuned for one fixed architecture, by the cross-entropy method."""

import numpy as np

from modulab.files.columns import Shard, stack
from modulab.settings.base import blocks
from modulab.settings.whatwhere import LEARNED, NetworkSettings, Tuning
from modulab.whatwhere.measures.learning_time import newborns, slowness, train_to_mastery
from modulab.whatwhere.networks.trainer import Trainer

ELITE = 0.25
SMOOTHING = 0.5
PATIENCE = 2  # candidates get this many times the epochs that the last elite took
FIRST_CAP = 100
SHARING_ORDERS = 16  # networks that are timed on the same orders of patterns


def tune(trainer: Trainer, architecture: list[float], settings: Tuning, seed: int) -> np.ndarray:
    """Genes with this architecture, and learning parameters that minimise mean learning time."""
    genome, rng = trainer.genome, np.random.default_rng([seed, 4])
    mean, spread = genome.typical(), (genome.first_high - genome.first_low) / 2
    mean[genome.architecture_genes], spread[genome.architecture_genes] = architecture, 0
    least_spread, allowed = spread / 10, min(settings.search_cap, FIRST_CAP)
    for generation in range(settings.generations):
        draws = rng.normal(mean, spread, (settings.candidates, len(mean)))
        candidates, stream = draws.clip(genome.lowest, genome.highest), [seed, 4, generation]
        scores = slowness(trainer, candidates.repeat(settings.tries, axis=0), allowed, stream)
        score = scores.reshape(settings.candidates, -1).mean(axis=1)
        elite = np.argsort(score, kind="stable")[: round(ELITE * settings.candidates)]
        distance = np.sqrt(np.mean((candidates[elite] - mean) ** 2, axis=0))
        mean += (1 - SMOOTHING) * (candidates[elite].mean(axis=0) - mean)
        spread = np.maximum(SMOOTHING * spread + (1 - SMOOTHING) * distance, least_spread)
        allowed = min(settings.search_cap, int(PATIENCE * score[elite].mean()) + 1)
    return mean


def tuned(
    network: NetworkSettings, architectures: list[str], settings: Tuning, cap: int, seed: int
) -> Shard:
    """One search for each of these landmarks, and its result timed on fresh networks."""
    trainer, rows = Trainer(network), []
    genome = trainer.genome
    known = genome.architecture.landmarks() | {
        LEARNED: genome.typical()[genome.architecture_genes].tolist()
    }
    for name in architectures:
        genes = tune(trainer, known[name], settings, seed)[None]
        for replicates in blocks(0, settings.networks, SHARING_ORDERS):
            final, stream = genes.repeat(len(replicates), axis=0), [seed, 5, replicates[0]]
            (networks,) = newborns(trainer, final, stream)
            learned = train_to_mastery(trainer, networks, cap, stream)._asdict()
            if network.learn_gates:
                sound = ~trainer.diverged(networks)
                final[sound, genome.architecture_genes] = trainer.gates(networks)[:, 0].reshape(
                    len(final), -1
                )[sound]
            labels = {"architecture": name, "search": seed, "replicate": np.array(replicates)}
            rows.append(labels | learned | genome.columns(final))
    return {"networks": stack(rows)}
