"""Who dies, who mates, and what their children inherit (Bullinaria 2002, section 4)."""

import numpy as np

from modulab.settings.whatwhere import Evolution
from modulab.whatwhere.genes import Genome


def deaths(
    fitness: np.ndarray, ages: np.ndarray, settings: Evolution, rng: np.random.Generator
) -> np.ndarray:
    """The least fit of each of a few random groups, then a few of the old at random."""
    count = len(fitness)
    beaten = max(1, round(settings.competition_deaths * count))
    size = min(settings.tournament, count // beaten)
    groups = rng.permutation(count)[: beaten * size].reshape(beaten, size)
    losers = groups[np.arange(beaten), fitness[groups].argmin(axis=1)]
    is_old = ages > settings.old_age
    is_old[losers] = False
    old = rng.permutation(np.flatnonzero(is_old))
    return np.concatenate([losers, old[: round(settings.old_age_deaths * count)]])


def parents(
    fitness: np.ndarray, children: int, fittest: float, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """For each child, one of the fittest and a mate from everyone else. Ties fall at random."""
    count = len(fitness)
    ranked = np.lexsort((rng.random(count), -fitness))
    first = ranked[rng.integers(max(1, round(fittest * count)), size=children)]
    return first, (first + rng.integers(1, count, size=children)) % count


def blend(
    first: np.ndarray, second: np.ndarray, genome: Genome, reach: float, rng: np.random.Generator
) -> np.ndarray:
    """Each gene somewhere between its parents', or up to `reach` of their distance beyond."""
    position = rng.uniform(-reach, 1 + reach, first.shape)
    if not genome.is_basic:
        # One draw for all gates lets a child keep a parent's whole arrangement, so swaps spread.
        position[:, genome.architecture] = position[:, :1]
    return first + position * (second - first)


def noise(count: int, genome: Genome, settings: Evolution, rng: np.random.Generator) -> np.ndarray:
    """[child, gene]. Only some children's architecture mutates, so that gates can stay at 0."""
    levels = np.where(genome.is_logarithm, settings.rate_noise, settings.momentum_noise)
    levels[genome.architecture] = settings.architecture_noise * genome.span
    drawn = levels * rng.standard_normal((count, len(levels)))
    drawn[:, genome.architecture] *= rng.random((count, 1)) < settings.architecture_mutations
    return drawn


def swap_gates(genes: np.ndarray, genome: Genome, rate: float, rng: np.random.Generator) -> None:
    """In a share `rate` of the rows, two experts trade gates: for "what", "where" or both."""
    experts = len(genome.experts)
    for row in np.flatnonzero(rng.random(len(genes)) < rate) if experts > 1 else ():
        pair = rng.choice(experts, 2, replace=False)
        for task in [[0], [1], [0, 1]][rng.integers(3)]:
            gates = task * experts + pair
            genes[row, gates] = genes[row, gates[::-1]]
