"""Genes that the user sets by hand."""

import numpy as np

from modulab.errors import InputError
from modulab.settings.base import did_you_mean
from modulab.whatwhere.genes import Genome

PAPER_GATES = [0, 0, 1, 0, 1, 0]


def _read(genome: Genome, assignment: str) -> tuple[int, float]:
    name, _, text = assignment.lower().partition("=")
    if name not in genome.names:
        raise InputError(f"unknown gene {name!r}; {did_you_mean(name, genome.names)}")
    gene = genome.names.index(name)
    low, high = genome.natural(np.array([genome.lowest, genome.highest]))[:, gene]
    try:
        if not low <= (value := float(text)) <= high:
            raise ValueError
    except ValueError:
        raise InputError(
            f"{name} must be a number from {low:g} to {high:g}, not {text!r}"
        ) from None
    return gene, np.log10(value) if genome.is_logarithm[gene] else value


def chosen_genes(genome: Genome, assignments: list[str]) -> np.ndarray:
    """[1, gene], from texts such as "eta_ih=0.3". Setting one of a task's gates shuts the rest."""
    chosen = dict(_read(genome, assignment) for assignment in assignments)
    genes = genome.typical()
    if not genome.is_basic:
        genes[genome.architecture] = PAPER_GATES
        for gates in np.arange(len(PAPER_GATES)).reshape(2, -1):
            genes[gates] *= chosen.keys().isdisjoint(gates)
    genes[list(chosen)] = list(chosen.values())
    if not np.allclose(genome.repair(genes[None]), genes, atol=0.011):
        basic_rule = f"what_units and where_units must sum to at least {genome.span:g}"
        raise InputError(basic_rule if genome.is_basic else "each task's gates must sum to 1")
    return genome.repair(genes[None])
