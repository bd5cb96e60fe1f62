"""Genes that the user sets by hand."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from modulab.errors import InputError
from modulab.settings.base import did_you_mean
from modulab.whatwhere.networks.genes import Genome


def _read(genome: Genome, name: str, given: Any) -> tuple[int, float]:
    if (gene := genome.place.get(name := name.strip().lower())) is None:
        raise InputError(f"unknown gene {name!r}; {did_you_mean(name, genome.names)}")
    low, high = genome.natural(np.array([genome.lowest, genome.highest]))[:, gene]
    try:
        if not low <= (value := float(given)) <= high:
            raise ValueError
    except (TypeError, ValueError):
        raise InputError(
            f"{name} must be a number from {low:g} to {high:g}, not {given!r}"
        ) from None
    return gene, np.log10(value) if genome.is_logarithm[gene] else value


def chosen_genes(genome: Genome, values: Mapping[str, Any]) -> np.ndarray:
    """[1, gene]. The rest are mid-range, on the usual architecture."""
    chosen = dict(_read(genome, *item) for item in values.items())
    genes = genome.typical()
    genes[genome.architecture_genes] = genome.architecture.complete(chosen)
    genes[list(chosen)] = list(chosen.values())
    if not np.allclose(genome.repair(genes[None]), genes, atol=0.011):
        raise InputError(genome.architecture.rule)
    return genome.repair(genes[None])
