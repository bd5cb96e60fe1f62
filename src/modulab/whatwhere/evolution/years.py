"""Steady-state evolution of a population of mixed ages (Bullinaria 2002, section 4)."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from modulab.errors import InputError, blaming
from modulab.jobs.plugins import load
from modulab.settings.whatwhere import Evolution
from modulab.simd.compile import kernel
from modulab.whatwhere.evolution.operators import Operators
from modulab.whatwhere.evolution.pupils import Pupils
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trainer import Trainer

WINDOWS = 6  # in the least number of years; trends are judged on the last three
TREND = 0.1  # of a gene's range
IN_USE = 0.25  # an expert with no mean gate above this is idle, and its genes only drift


class History(NamedTuple):
    means: np.ndarray  # [year, gene], from the founders in year 0
    spreads: np.ndarray  # [year, gene]: standard deviations
    genes: np.ndarray  # [individual, gene], at the end
    ages: np.ndarray  # [individual]
    settled: bool


def is_trending(means: np.ndarray, genome: Genome, window: int) -> bool:
    """Whether the architecture, or a weights' rate in use, has kept moving one way, and far.

    Bias rates are left out: selection hardly acts on them, so they sink without end.
    """
    first, middle, last = means[-3 * window :].reshape(3, window, -1).mean(axis=1)
    one_way = (middle - first) * (last - middle) > 0
    moving = one_way & (np.abs(last - first) > TREND * (genome.highest - genome.lowest))
    in_use = genome.architecture.gates(last[None])[0].max(axis=0) > IN_USE
    learning = genome.of_experts("eta_ih", "eta_ho")[in_use]
    return bool(moving[genome.architecture_genes].any() or moving[learning].any())


def judge(pupils: Pupils, function: Callable[[Pupils], np.ndarray]) -> np.ndarray:
    """Whatever the function says, a network that has diverged is least fit."""
    with blaming("the fitness"):
        given = function(pupils)
    try:
        fitness = np.asarray(given, float)
    except (TypeError, ValueError):
        raise InputError(
            f"fitness must give one number per individual, not {given!r:.60}"
        ) from None
    if fitness.shape != pupils.diverged.shape:
        raise InputError(f"fitness must give one number per individual, not shape {fitness.shape}")
    unusable = pupils.diverged | np.isnan(fitness)
    if unusable.all() and not pupils.diverged.all():
        raise InputError("fitness gave NaN for every individual, so nothing would be selected")
    return np.where(unusable, -np.inf, fitness)


@kernel
def _describe(genes: np.ndarray, means: np.ndarray, spreads: np.ndarray) -> None:
    """Each gene's mean and standard deviation, which NumPy takes 2% of a short year to find."""
    for gene in range(genes.shape[1]):
        means[gene], spreads[gene] = genes[:, gene].mean(), genes[:, gene].std()


def evolve(
    genome: Genome,
    trainer: Trainer | None,
    settings: Evolution,
    seed: int,
    each_year: Callable[[], object] = lambda: None,
    function: Callable[[Pupils], np.ndarray] | None = None,  # in place of the settings' fitness
) -> History:
    """With no trainer nobody learns and all are equally fit: the operators act alone."""
    count = settings.population
    rng, learning_rng = np.random.default_rng(seed).spawn(2)
    function, operators = function or load(settings.fitness_path), Operators(genome, settings)
    genes, ages, fitness = genome.founders(count, rng), np.zeros(count, int), np.zeros(count)
    pupils = Pupils(trainer, settings, learning_rng) if trainer else None
    if pupils:
        pupils.replace(np.arange(count), genes)

    means, spreads = np.zeros((2, settings.years + settings.extra_years + 1, genes.shape[1]))
    _describe(genes, means[0], spreads[0])
    seeds = rng.integers(2**32, size=len(means)).tolist()
    window, settled = max(1, settings.years // WINDOWS), False
    for year in range(1, len(means)):
        if pupils:
            pupils.learn_for_a_year()
            fitness = judge(pupils, function) - settings.connection_cost * pupils.connections
        each_year()
        ages += 1
        dead, children = operators.turn_over(genes, fitness, ages, seeds[year])
        genes[dead], ages[dead] = children, 0
        if pupils:
            pupils.replace(dead, children)
        _describe(genes, means[year], spreads[year])

        due = year >= settings.years and (year - settings.years) % window == 0
        if due and (settled := not is_trending(means[: year + 1], genome, window)):
            break
    return History(means[: year + 1], spreads[: year + 1], genes, ages, settled)
