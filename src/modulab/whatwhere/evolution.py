"""Steady-state evolution of a population of mixed ages (Bullinaria 2002, section 4)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from modulab.errors import InputError
from modulab.plugins import load
from modulab.settings.whatwhere import FITNESS, Evolution
from modulab.simd.compile import kernel
from modulab.whatwhere.genes import Genome
from modulab.whatwhere.networks import Trainer
from modulab.whatwhere.operators import Operators
from modulab.whatwhere.pupils import Pupils

WINDOWS = 6  # in the least number of years; trends are judged on the last three
TREND = 0.1  # of a gene's range
IN_USE = 0.1  # an expert with no mean gate above this is idle, and its genes only drift


class History(NamedTuple):
    means: np.ndarray  # [year, gene], from the founders in year 0
    spreads: np.ndarray  # [year, gene]: standard deviations
    genes: np.ndarray  # [individual, gene], at the end
    ages: np.ndarray  # [individual]
    settled: bool


def is_trending(means: np.ndarray, genome: Genome, window: int) -> bool:
    """Whether some gene in use has kept moving one way, and far, over the last three windows."""
    first, middle, last = means[-3 * window :].reshape(3, window, -1).mean(axis=1)
    one_way = (middle - first) * (last - middle) > 0
    moving = one_way & (np.abs(last - first) > TREND * (genome.highest - genome.lowest))
    in_use = genome.gates(last[None])[0].max(axis=0) > IN_USE
    return bool(moving[genome.architecture].any() or moving[genome.gene_of[in_use]].any())


def judge(pupils: Pupils, function: Callable[[Pupils], np.ndarray]) -> np.ndarray:
    """Whatever the function says, a network that has diverged is least fit."""
    fitness = np.asarray(function(pupils), float)
    if fitness.shape != pupils.diverged.shape:
        raise InputError(f"fitness must give one number per individual, not shape {fitness.shape}")
    return np.where(pupils.diverged | np.isnan(fitness), -np.inf, fitness)


@kernel
def _describe(genes: np.ndarray, means: np.ndarray, spreads: np.ndarray) -> None:
    """Each gene's mean and standard deviation, which NumPy takes 2% of a short year to find."""
    for gene in range(genes.shape[1]):
        means[gene], spreads[gene] = genes[:, gene].mean(), genes[:, gene].std()


def evolve(
    trainer: Trainer,
    settings: Evolution,
    seed: int,
    *,
    selection: bool = True,
    each_year: Callable[[Pupils], object] = lambda _: None,
) -> History:
    """With `selection` off nobody learns and all are equally fit: the operators act alone."""
    genome, count = trainer.genome, settings.population
    rng, learning_rng = np.random.default_rng(seed).spawn(2)
    function = load(FITNESS.get(settings.fitness, settings.fitness))
    genes, ages, fitness = genome.founders(count, rng), np.zeros(count, int), np.zeros(count)
    pupils, operators = Pupils(trainer, settings, learning_rng), Operators(genome, settings)
    pupils.replace(np.arange(count), genes)

    means, spreads = np.zeros((2, settings.years + settings.extra_years + 1, genes.shape[1]))
    _describe(genes, means[0], spreads[0])
    seeds = rng.integers(2**32, size=len(means)).tolist()
    window, settled = max(1, settings.years // WINDOWS), False
    for year in range(1, len(means)):
        if selection:
            pupils.learn_for_a_year()
            fitness = judge(pupils, function)
        each_year(pupils)
        ages += 1
        dead, children = operators.turn_over(genes, fitness, ages, seeds[year])
        genes[dead], ages[dead] = children, 0
        if selection:
            pupils.replace(dead, children)
        _describe(genes, means[year], spreads[year])

        due = year >= settings.years and (year - settings.years) % window == 0
        if due and (settled := not is_trending(means[: year + 1], genome, window)):
            break
    return History(means[: year + 1], spreads[: year + 1], genes, ages, settled)
