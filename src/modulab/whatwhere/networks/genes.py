"""An individual's genes are a row of numbers: the architecture, then each expert's parameters.

Rates and initial weight ranges are held as powers of ten, so that they blend and mutate by ratio.
Their *natural* values are the rates and ranges themselves.
"""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from modulab.settings.whatwhere import GenomeSettings
from modulab.whatwhere.networks.architectures import Architecture, architecture_of


class Limits(NamedTuple):
    """One gene's bounds, and the range from which the first generation is drawn."""

    lowest: float
    highest: float
    first_low: float
    first_high: float
    is_logarithm: bool


RATE = Limits(-3.0, 1.5, first_low=-1.5, first_high=0.0, is_logarithm=True)
MOMENTUM = Limits(0.0, 0.95, first_low=0.0, first_high=0.9, is_logarithm=False)
WEIGHT_RANGE = Limits(-2.0, 1.0, first_low=-1.0, first_high=0.0, is_logarithm=True)

# From inputs and the bias to hidden units; from hidden units and the bias to outputs.
RATES = ("eta_ih", "eta_bh", "eta_ho", "eta_bo")
# An expert with no hidden layer lacks two of those genes. These stand in for them.
WITH_NO_HIDDEN_LAYER = {"eta_ih": "eta_ho", "eta_bh": "eta_bo"}


def learning_limits(weight_range: float | None) -> dict[str, Limits]:
    """Return the limits of one expert's learning genes. A `weight_range` that is given is fixed."""
    limits = dict.fromkeys(RATES, RATE) | {"momentum": MOMENTUM, "weight_range": WEIGHT_RANGE}
    if weight_range is not None:
        fixed = np.log10(weight_range)
        limits["weight_range"] = Limits(fixed, fixed, fixed, fixed, is_logarithm=True)
    return limits


def _limits_by_gene(settings: GenomeSettings, architecture: Architecture) -> dict[str, Limits]:
    """Return every gene's limits by its name, in the order of a row."""
    whole_span = Limits(0.0, architecture.span, 0.0, architecture.span, is_logarithm=False)
    limits = dict.fromkeys(architecture.names, whole_span)

    parameters = learning_limits(settings.weight_range)
    for hidden in settings.experts:
        for parameter, own_limits in parameters.items():
            if hidden > 0 or parameter not in WITH_NO_HIDDEN_LAYER:
                limits[architecture.gene_name(parameter, hidden)] = own_limits

    if settings.learn_gates:
        limits["eta_gates"] = RATE
    return limits


class NamedGenes:
    """The names, places and limits of the genes that start a row, and that tables show.

    names: [gene]
    place: name -> gene
    lowest, highest, first_low, first_high, is_logarithm: [gene], as in `Limits`
    """

    def __init__(self, limits: dict[str, Limits]) -> None:
        self.names = list(limits)
        self.place = {name: place for place, name in enumerate(self.names)}
        self.lowest = np.array([gene.lowest for gene in limits.values()])
        self.highest = np.array([gene.highest for gene in limits.values()])
        self.first_low = np.array([gene.first_low for gene in limits.values()])
        self.first_high = np.array([gene.first_high for gene in limits.values()])
        self.is_logarithm = np.array([gene.is_logarithm for gene in limits.values()])

    def in_range(self, genes: np.ndarray) -> np.ndarray:
        """Return a copy of genes[individual, gene] with each brought within its bounds."""
        return np.minimum(np.maximum(genes, self.lowest), self.highest)

    def natural(self, genes: np.ndarray) -> np.ndarray:
        """Return a copy of genes[..., gene] with rates and ranges as themselves."""
        values = genes.astype(float)
        np.power(10.0, genes, out=values, where=self.is_logarithm)
        return values

    def columns(self, genes: np.ndarray) -> dict[str, np.ndarray]:
        """Return genes[individual, gene] as a table: by name, the natural values [individual]."""
        named_genes = genes[..., : len(self.names)]
        return dict(zip(self.names, self.natural(named_genes).T, strict=True))

    def from_columns(self, columns: Mapping[str, Any]) -> np.ndarray:
        """Return genes[individual, gene] from such a table, which may have other columns too."""
        genes = np.column_stack([columns[name] for name in self.names]).astype(float)
        genes[:, self.is_logarithm] = np.log10(genes[:, self.is_logarithm])
        return genes


class Genome(NamedGenes):
    """The genes of one of the papers' kinds of network. All are named.

    experts: each one's hidden units
    architecture_genes: the slice of a row that holds them
    """

    def __init__(self, genome_settings: GenomeSettings) -> None:
        self.experts = genome_settings.experts
        self.architecture = architecture_of(genome_settings)
        self.architecture_genes = slice(0, len(self.architecture.names))
        super().__init__(_limits_by_gene(genome_settings, self.architecture))
        self.row_length = len(self.names)

    def _place_of(self, parameter: str, hidden: int) -> int:
        if hidden == 0:
            parameter = WITH_NO_HIDDEN_LAYER.get(parameter, parameter)
        return self.place[self.architecture.gene_name(parameter, hidden)]

    def of_experts(self, *parameters: str) -> np.ndarray:
        """Return [expert, parameter] -> gene, for learning parameters such as "eta_ih"."""
        places = []
        for hidden in self.experts:
            places.append([self._place_of(parameter, hidden) for parameter in parameters])
        return np.array(places)

    def founders(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Return a random first generation, [individual, gene]."""
        genes = rng.uniform(self.first_low, self.first_high, (count, len(self.names)))
        genes[:, self.architecture_genes] = self.architecture.founders(count, rng)
        return genes

    def typical(self) -> np.ndarray:
        """Return [gene]: mid-range learning parameters, on a fully distributed architecture."""
        genes = (self.first_low + self.first_high) / 2
        genes[self.architecture_genes] = self.architecture.span / len(self.experts)
        return genes

    def repair(self, genes: np.ndarray) -> np.ndarray:
        """Return a copy of genes[individual, gene] that is in range and a valid architecture."""
        genes = self.in_range(genes)
        self.architecture.repair(genes)
        return genes

    def reliance(self, genes: np.ndarray) -> np.ndarray:
        """Return [individual, task, part]: how much each task draws on each expert or unit."""
        return self.architecture.reliance(genes)

    def unit_counts(self, genes: np.ndarray) -> dict[str, float]:
        """Return each module's mean number of hidden units, by column name, if those evolve."""
        return self.architecture.unit_counts(genes)

    def rates_in_use(self, genes: np.ndarray, least_gate: float) -> np.ndarray:
        """Return the places of the weights' rates, for experts with a gate above `least_gate`.

        genes: [gene], such as a population's means
        """
        (gates,) = self.architecture.gates(genes[None])  # [task, expert]
        return self.of_experts("eta_ih", "eta_ho")[gates.max(axis=0) > least_gate]
