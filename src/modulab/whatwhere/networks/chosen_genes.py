"""Genes that the user sets by hand."""

import math
from collections.abc import Mapping
from typing import Any

import numpy as np

from modulab.errors import InputError
from modulab.settings.base import did_you_mean
from modulab.whatwhere.networks.genes import Genome

ROUNDING = 0.011  # that a typed gate may be off by, so that three gates of 0.33 pass


def _gene_value(genome: Genome, name: str, given: Any) -> float:
    """Return what a row of genes holds for a natural value, given as a number or as text."""
    gene = genome.place[name]
    lowest = genome.natural(genome.lowest)[gene]
    highest = genome.natural(genome.highest)[gene]
    try:
        value = float(given)
    except TypeError, ValueError:
        value = math.nan  # which is in no range
    if not lowest <= value <= highest:
        raise InputError(f"{name} must be a number from {lowest:g} to {highest:g}, not {given!r}")
    return np.log10(value) if genome.is_logarithm[gene] else value


def chosen_genes(genome: Genome, values: Mapping[str, Any]) -> np.ndarray:
    """Return genes[1, gene] with these natural values, by name.

    The rest are mid-range, on the usual architecture. Raises InputError for an unknown name, a
    value out of range, or an impossible architecture.
    """
    chosen = {}
    for typed_name, given in values.items():
        name = typed_name.strip().lower()
        if name not in genome.place:
            raise InputError(f"unknown gene {name!r}; {did_you_mean(name, genome.names)}")
        chosen[genome.place[name]] = _gene_value(genome, name, given)

    genes = genome.typical()
    genes[genome.architecture_genes] = genome.architecture.complete(chosen)
    for gene, value in chosen.items():
        genes[gene] = value
    repaired = genome.repair(genes[None])
    if not np.allclose(repaired, genes, atol=ROUNDING):
        raise InputError(genome.architecture.rule)
    return repaired
