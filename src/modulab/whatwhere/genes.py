"""A genome is a row of numbers: the architecture, then each expert's learning parameters.

Rates and initial weight ranges are held as powers of ten, so that they blend and mutate by ratio.
"""

from collections.abc import Mapping
from typing import Any

import numpy as np

from modulab.settings.whatwhere import Network
from modulab.whatwhere.task import TASK_NAMES

LEARNING = ("eta_ih", "eta_bh", "eta_ho", "eta_bo", "momentum", "weight_range")

# Lowest, highest, and the range from which founders are drawn.
RATE = (-3.0, 1.5, -1.5, 0.0)
MOMENTUM = (0.0, 0.95, 0.0, 0.9)
WEIGHT_RANGE = (-2.0, 1.0, -1.0, 0.0)


class Genome:
    """The names, places and limits of one kind of network's genes."""

    def __init__(self, network: Network) -> None:
        self.experts = network.experts
        self.is_basic = network.kind == "basic"
        if self.is_basic:
            self.span = float(self.experts[0])
            names = [f"{task}_units" for task in TASK_NAMES]
        else:
            self.span = 1.0
            names = [f"g{size}_{task}" for task in TASK_NAMES for size in self.experts]
        self._from_end = np.array([np.arange(self.span), np.arange(self.span)[::-1]])
        self.architecture = slice(0, len(names))
        self.learning = slice(len(names), None)
        limits = [(0.0, self.span, 0.0, self.span)] * len(names)

        # [expert, LEARNING] -> gene. With no hidden layer, etaHO and etaBO are the only rates.
        self.gene_of = np.zeros((len(self.experts), len(LEARNING)), int)
        for expert, size in enumerate(self.experts):
            for column in range(0 if size else 2, len(LEARNING)):
                self.gene_of[expert, column] = len(names)
                names.append(LEARNING[column] + ("" if self.is_basic else f"_{size}"))
                limits.append([RATE, RATE, RATE, RATE, MOMENTUM, WEIGHT_RANGE][column])
            if not size:
                self.gene_of[expert, :2] = self.gene_of[expert, 2:4]
        if network.learn_gates:
            names.append("eta_gates")
            limits.append(RATE)

        self.names = names
        self.lowest, self.highest, self.first_low, self.first_high = np.array(limits).T
        self.is_logarithm = self.lowest < 0

    def founders(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Architectures are drawn evenly from all that are possible."""
        genes = rng.uniform(self.first_low, self.first_high, (count, len(self.names)))
        if self.is_basic:
            genes[:, :2] = self.span * (1 - rng.dirichlet(np.ones(3), count)[:, :2])
        else:
            gates = rng.dirichlet(np.ones(len(self.experts)), (count, 2))
            genes[:, self.architecture] = gates.reshape(count, -1)
        return genes

    def typical(self) -> np.ndarray:
        """Mid-range learning parameters, on a fully distributed architecture."""
        genes = (self.first_low + self.first_high) / 2
        genes[self.architecture] = self.span / len(self.experts)
        return genes

    def repair(self, genes: np.ndarray) -> np.ndarray:
        """Genes in range, every hidden unit in use, and each task's gates summing to 1."""
        genes = np.minimum(np.maximum(genes, self.lowest), self.highest)
        if self.is_basic:
            unused = np.maximum(self.span - genes[:, :1] - genes[:, 1:2], 0)
            genes[:, :2] += unused / 2
        else:
            gates = self.gates(genes)
            gates = gates + (gates.sum(axis=2, keepdims=True) == 0)
            gates /= gates.sum(axis=2, keepdims=True)
            genes[:, self.architecture] = gates.reshape(len(genes), -1)
        return genes

    def gates(self, genes: np.ndarray) -> np.ndarray:
        """[individual, task, expert]"""
        if self.is_basic:
            return np.ones((len(genes), 2, 1))
        return genes[:, self.architecture].reshape(len(genes), 2, len(self.experts))

    def feeds(self, genes: np.ndarray) -> np.ndarray:
        """[individual, task, unit]: "what" reads from one end of the layer, "where" the other."""
        counts = np.rint(genes[:, :2, None])
        counts[:, 1] = np.maximum(counts[:, 1], self.span - counts[:, 0])
        return self._from_end < counts

    def natural(self, genes: np.ndarray) -> np.ndarray:
        """With rates and ranges as themselves."""
        return np.power(10.0, genes, out=genes.astype(float), where=self.is_logarithm)

    def columns(self, genes: np.ndarray) -> dict[str, np.ndarray]:
        return dict(zip(self.names, self.natural(genes).T, strict=True))

    def from_columns(self, columns: Mapping[str, Any]) -> np.ndarray:
        genes = np.column_stack([columns[name] for name in self.names]).astype(float)
        genes[:, self.is_logarithm] = np.log10(genes[:, self.is_logarithm])
        return genes
