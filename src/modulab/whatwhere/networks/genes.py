"""A genome is a row of numbers: the architecture, then each expert's learning parameters.

Rates and initial weight ranges are held as powers of ten, so that they blend and mutate by ratio.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from modulab.settings.whatwhere import GenomeSettings
from modulab.whatwhere.networks.architectures import architecture_of

# Lowest, highest, and the range from which founders are drawn.
RATE = (-3.0, 1.5, -1.5, 0.0)
MOMENTUM = (0.0, 0.95, 0.0, 0.9)
WEIGHT_RANGE = (-2.0, 1.0, -1.0, 0.0)

RATES = ("eta_ih", "eta_bh", "eta_ho", "eta_bo")
WITH_NO_HIDDEN_LAYER = {"eta_ih": "eta_ho", "eta_bh": "eta_bo"}


class Genome:
    """The names, places and limits of one kind of network's genes."""

    def __init__(self, genome_settings: GenomeSettings) -> None:
        self.experts = genome_settings.experts
        self.architecture = architecture = architecture_of(genome_settings)
        limits: dict[str, tuple[float, ...]]
        limits = dict.fromkeys(architecture.names, (0.0, architecture.span) * 2)
        self.architecture_genes = slice(0, len(limits))  # the architecture's genes
        plain = set(limits)

        fixed = genome_settings.weight_range
        weight_range = WEIGHT_RANGE if fixed is None else (np.log10(fixed),) * 4
        learning = dict.fromkeys(RATES, RATE) | {"momentum": MOMENTUM, "weight_range": weight_range}
        for size in self.experts:
            plain.add(architecture.gene_name("momentum", size))
            for parameter, own_limits in learning.items():
                if size or parameter not in WITH_NO_HIDDEN_LAYER:
                    limits[architecture.gene_name(parameter, size)] = own_limits
        if genome_settings.learn_gates:
            limits["eta_gates"] = RATE

        self.names = list(limits)
        self.place = {name: place for place, name in enumerate(self.names)}
        self.lowest, self.highest, self.first_low, self.first_high = np.array([*limits.values()]).T
        self.is_logarithm = np.array([name not in plain for name in self.names])

    def of_experts(self, *parameters: str) -> np.ndarray:
        """[expert, parameter] -> gene"""

        def place(parameter: str, size: int) -> int:
            own = parameter if size else WITH_NO_HIDDEN_LAYER.get(parameter, parameter)
            return self.place[self.architecture.gene_name(own, size)]

        return np.array([[place(name, size) for name in parameters] for size in self.experts])

    def founders(self, count: int, rng: np.random.Generator) -> np.ndarray:
        genes = rng.uniform(self.first_low, self.first_high, (count, len(self.names)))
        genes[:, self.architecture_genes] = self.architecture.founders(count, rng)
        return genes

    def typical(self) -> np.ndarray:
        """Mid-range learning parameters, on a fully distributed architecture."""
        genes = (self.first_low + self.first_high) / 2
        genes[self.architecture_genes] = self.architecture.span / len(self.experts)
        return genes

    def repair(self, genes: np.ndarray) -> np.ndarray:
        """A copy that is in range, and satisfies the architecture's rule."""
        genes = np.minimum(np.maximum(genes, self.lowest), self.highest)
        self.architecture.repair(genes)
        return genes

    def natural(self, genes: np.ndarray) -> np.ndarray:
        """With rates and ranges as themselves."""
        return np.power(10.0, genes, out=genes.astype(float), where=self.is_logarithm)

    def columns(self, genes: np.ndarray) -> dict[str, np.ndarray]:
        return dict(zip(self.names, self.natural(genes).T, strict=True))

    def from_columns(self, columns: Mapping[str, Any]) -> np.ndarray:
        genes = np.column_stack([columns[name] for name in self.names]).astype(float)
        genes[:, self.is_logarithm] = np.log10(genes[:, self.is_logarithm])
        return genes
