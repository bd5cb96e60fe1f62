"""Learning parameters tuned for one fixed architecture, by the cross-entropy method."""

import numpy as np

from modulab.jobs.columns import Shard, stack
from modulab.settings.whatwhere import Network, Tuning
from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
from modulab.whatwhere.networks.trainer import Trainer

ELITE = 0.25
SMOOTHING = 0.5
PATIENCE = 2  # candidates get this many times the epochs that the last elite took
FIRST_CAP = 100


def tune(trainer: Trainer, architecture: list[float], settings: Tuning, seed: int) -> np.ndarray:
    """Genes with this architecture, and learning parameters that minimise mean learning time."""
    genome, rng = trainer.genome, np.random.default_rng([seed, 4])
    mean, spread = genome.typical(), (genome.first_high - genome.first_low) / 2
    mean[genome.shape], spread[genome.shape] = architecture, 0
    least_spread, allowed = spread / 10, min(settings.search_cap, FIRST_CAP)
    for generation in range(settings.generations):
        draws = rng.normal(mean, spread, (settings.candidates, len(mean)))
        candidates, stream = draws.clip(genome.lowest, genome.highest), [seed, 4, generation]
        scores = []
        for networks in newborns(trainer, candidates.repeat(settings.tries, axis=0), stream):
            epochs, mastered = train_to_mastery(trainer, networks, allowed, stream)
            # Those that ran out of time are ranked by how much they had left to learn.
            left = np.log2(2 + trainer.test(networks)[0].sum(axis=1)) / 4
            scores.append(np.where(mastered, epochs, allowed * (1 + left)))
        score = np.concatenate(scores).reshape(settings.candidates, -1).mean(axis=1)
        elite = np.argsort(score, kind="stable")[: round(ELITE * settings.candidates)]
        distance = np.sqrt(np.mean((candidates[elite] - mean) ** 2, axis=0))
        mean += (1 - SMOOTHING) * (candidates[elite].mean(axis=0) - mean)
        spread = np.maximum(SMOOTHING * spread + (1 - SMOOTHING) * distance, least_spread)
        allowed = min(settings.search_cap, int(PATIENCE * score[elite].mean()) + 1)
    return mean


def tuned(network: Network, settings: Tuning, cap: int, seed: int) -> Shard:
    """Tune each architecture, then time it on fresh networks that each get their own orders."""
    trainer, rows = Trainer(network), []
    genome = trainer.genome
    even = {"learned gates": genome.typical()[genome.shape].tolist()}
    for name, architecture in (
        even if network.learn_gates else genome.architecture.landmarks()
    ).items():
        genes = tune(trainer, architecture, settings, seed)[None]
        for replicate in range(settings.networks):
            (one,) = newborns(trainer, genes, [seed, 5, replicate])
            learned = train_to_mastery(trainer, one, cap, [seed, 5, replicate])._asdict()
            final = genes.copy()
            if network.learn_gates and not trainer.diverged(one)[0]:
                final[:, genome.shape] = trainer.gates(one).ravel()
            rows.append(
                {"architecture": name, "replicate": replicate} | learned | genome.columns(final)
            )
    return {"networks": stack(rows)}
