"""Calling a fitness function, which may be the user's, and checking what it returns."""

from collections.abc import Callable

import numpy as np

from modulab.errors import InputError, blaming
from modulab.whatwhere.evolution.population import Population

type FitnessFunction = Callable[[Population], np.ndarray]


def judge(population: Population, function: FitnessFunction) -> np.ndarray:
    """Each individual's fitness. One that has diverged, or is given NaN, is least fit."""
    with blaming("the fitness"):
        given = function(population)
    try:
        fitness = np.asarray(given, float)
    except TypeError, ValueError:
        raise InputError(
            f"fitness must give one number per individual, not {given!r:.60}"
        ) from None
    if fitness.shape != population.diverged.shape:
        raise InputError(f"fitness must give one number per individual, not shape {fitness.shape}")
    unusable = population.diverged | np.isnan(fitness)
    if unusable.all() and not population.diverged.all():
        raise InputError("fitness gave NaN for every individual, so nothing would be selected")
    return np.where(unusable, -np.inf, fitness)
