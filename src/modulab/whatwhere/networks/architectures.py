"""What the architecture genes mean. All that tells basic from gated networks is here.

Methods take whole genomes, [individual, gene], whose first genes are the architecture's.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import numpy as np

from modulab.settings.whatwhere import GenomeSettings


class Architecture(ABC):
    names: list[str]  # of its genes
    span: float  # their highest value
    gated_experts: int
    modules: list[str]  # the parts that a lesion can remove
    rule: str  # what its genes must satisfy
    usual: list[float]  # for training with no evolution
    axes: list[str]  # what a landscape shows of each task

    def __init__(self, genome_settings: GenomeSettings) -> None:
        self.experts, self.tasks = genome_settings.experts, genome_settings.tasks

    @abstractmethod
    def gene_name(self, parameter: str, expert_size: int) -> str: ...

    @abstractmethod
    def founders(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Drawn evenly from all that are possible."""

    @abstractmethod
    def repair(self, genes: np.ndarray) -> None:
        """In place, so that they satisfy `rule`."""

    @abstractmethod
    def gates(self, genes: np.ndarray) -> np.ndarray:
        """[individual, task, expert]"""

    @abstractmethod
    def feeds(self, genes: np.ndarray) -> np.ndarray:
        """[individual, task, unit], for the hidden units whose wiring evolves."""

    @abstractmethod
    def reliance(self, genes: np.ndarray) -> np.ndarray:
        """[individual, task, part]: how much each task draws on each expert or unit."""

    @abstractmethod
    def connections(self, genes: np.ndarray, inputs: int, outputs: list[int]) -> np.ndarray:
        """[individual]: the weights, biases aside, that carry a signal to some output."""

    @abstractmethod
    def lesion(self, module: int, gates: np.ndarray, feeds: np.ndarray) -> np.ndarray:
        """Remove a module: shut its `gates`, or return [network, unit] false at its units."""

    @abstractmethod
    def plane(self, grid: int) -> tuple[np.ndarray, np.ndarray]:
        """A landscape's places [point, task], and their genes, using the last two experts."""

    @abstractmethod
    def places(self, table: Mapping[str, Any]) -> tuple[np.ndarray, np.ndarray]:
        """Each row's place on that plane [row, task], and the share of gates that is off it."""

    @abstractmethod
    def landmarks(self) -> dict[str, list[float]]:
        """Architectures that get learning parameters of their own."""

    def unit_counts(self, genes: np.ndarray) -> dict[str, float]:
        return {}

    def complete(self, chosen: dict[int, float]) -> list[float]:
        """The usual genes, with these set by hand."""
        return [chosen.get(gene, usual) for gene, usual in enumerate(self.usual)]


class SharedLayer(Architecture):
    """The basic network (Fig. 1). Two genes say how many hidden units feed each task."""

    def __init__(self, genome_settings: GenomeSettings) -> None:
        super().__init__(genome_settings)
        (self.hidden,) = self.experts
        self.names = [f"{task}_units" for task in self.tasks]
        self.span, self.gated_experts = float(self.hidden), 0
        self.modules = [self.tasks[0], "shared", self.tasks[1]]
        self.rule = "{} and {} must sum to at least {}".format(*self.names, self.hidden)
        self.usual = [self.span, self.span]
        self.axes = [f'Units feeding "{task}"' for task in self.tasks]
        self._from_end = np.array([np.arange(self.span), np.arange(self.span)[::-1]])

    def gene_name(self, parameter: str, expert_size: int) -> str:
        return parameter

    def founders(self, count: int, rng: np.random.Generator) -> np.ndarray:
        return self.span * (1 - rng.dirichlet(np.ones(3), count)[:, :2])

    def repair(self, genes: np.ndarray) -> None:
        genes[:, :2] += np.maximum(self.span - genes[:, :1] - genes[:, 1:2], 0) / 2

    def gates(self, genes: np.ndarray) -> np.ndarray:
        return np.ones((len(genes), 2, 1))

    def feeds(self, genes: np.ndarray) -> np.ndarray:
        """One task reads from one end of the layer, and one from the other."""
        counts = np.rint(genes[:, :2, None])
        counts[:, 1] = np.maximum(counts[:, 1], self.span - counts[:, 0])
        return self._from_end < counts

    reliance = feeds

    def connections(self, genes: np.ndarray, inputs: int, outputs: list[int]) -> np.ndarray:
        return inputs * self.hidden + self.feeds(genes).sum(axis=2) @ outputs

    def _blocks(self, feeds: np.ndarray) -> np.ndarray:
        """[individual, module, unit]"""
        first, second = feeds[:, 0] > 0, feeds[:, 1] > 0
        return np.stack([first & ~second, first & second, second & ~first], axis=1)

    def unit_counts(self, genes: np.ndarray) -> dict[str, float]:
        sizes = self._blocks(self.feeds(genes)).sum(axis=2).mean(axis=0)
        return {f"hidden_{name}": size for name, size in zip(self.modules, sizes, strict=True)}

    def lesion(self, module: int, gates: np.ndarray, feeds: np.ndarray) -> np.ndarray:
        return ~self._blocks(feeds)[:, module]

    def plane(self, grid: int) -> tuple[np.ndarray, np.ndarray]:
        counts = np.indices((self.hidden + 1, self.hidden + 1)).reshape(2, -1).T
        possible = counts[counts.sum(axis=1) >= self.hidden]
        return possible, possible

    def places(self, table: Mapping[str, Any]) -> tuple[np.ndarray, np.ndarray]:
        places = np.column_stack([table[name] for name in self.names])
        return places, np.zeros(len(places))

    def landmarks(self) -> dict[str, list[float]]:
        hidden = self.hidden
        firsts = [min(hidden - 1, round(hidden * k / 18)) for k in (15, 14, 12)]
        splits: dict[str, list[float]] = {
            f"split {n}+{hidden - n}": [n, hidden - n] for n in firsts
        }
        return splits | {"centre": [round(hidden * 2 / 3)] * 2, "distributed": [hidden, hidden]}


class GatedExperts(Architecture):
    """The gated and spatial networks (Fig. 2). Each task has a gate on each expert."""

    def __init__(self, genome_settings: GenomeSettings) -> None:
        super().__init__(genome_settings)
        self.names = [f"g{size}_{task}" for task in self.tasks for size in self.experts]
        self.span, self.gated_experts = 1.0, len(self.experts)
        self.modules = [str(size) for size in self.experts]
        self.rule = "each task's gates must sum to 1"
        self.usual = np.eye(len(self.experts))[[-1, -2]].ravel().tolist()
        self.axes = [f"g{self.experts[-2]}({task})" for task in self.tasks]

    def gene_name(self, parameter: str, expert_size: int) -> str:
        return f"{parameter}_{expert_size}"

    def founders(self, count: int, rng: np.random.Generator) -> np.ndarray:
        return rng.dirichlet(np.ones(len(self.experts)), (count, 2)).reshape(count, -1)

    def repair(self, genes: np.ndarray) -> None:
        gates = self.gates(genes)
        gates = gates + (gates.sum(axis=2, keepdims=True) == 0)
        gates /= gates.sum(axis=2, keepdims=True)
        genes[:, : len(self.names)] = gates.reshape(len(genes), len(self.names))

    def gates(self, genes: np.ndarray) -> np.ndarray:
        return genes[:, : len(self.names)].reshape(len(genes), 2, len(self.experts))

    reliance = gates

    def feeds(self, genes: np.ndarray) -> np.ndarray:
        return np.zeros((len(genes), 2, 0), bool)

    def connections(self, genes: np.ndarray, inputs: int, outputs: list[int]) -> np.ndarray:
        is_open, hidden = self.gates(genes) > 0, np.array(self.experts)
        to_outputs = is_open @ np.where(hidden, hidden, inputs) @ outputs
        return is_open.any(axis=1) @ hidden * inputs + to_outputs

    def lesion(self, module: int, gates: np.ndarray, feeds: np.ndarray) -> np.ndarray:
        gates[..., module] = 0
        return np.zeros((len(gates), 0), bool)

    def plane(self, grid: int) -> tuple[np.ndarray, np.ndarray]:
        places = np.indices((grid, grid)).reshape(2, -1).T / (grid - 1)
        return places, np.stack([places, 1 - places], axis=2).reshape(-1, 4)

    def places(self, table: Mapping[str, Any]) -> tuple[np.ndarray, np.ndarray]:
        gates = self.gates(np.column_stack([table[name] for name in self.names]))
        return gates[:, :, -2], gates[:, :, :-2].sum(axis=2).max(axis=1)

    def landmarks(self) -> dict[str, list[float]]:
        none, small, large, both = [1.0, 0, 0], [0.0, 1, 0], [0.0, 0, 1], [0.0, 0.5, 0.5]
        return {
            "bottom right": large + small,
            "bottom left": large + large,
            "top left": small + large,
            "top right": small + small,
            "centre": both + both,
            "large, none": large + none,
            "both, none": both + none,
        }

    def complete(self, chosen: dict[int, float]) -> list[float]:
        """Setting one of a task's gates shuts the rest."""
        touched = {gene // len(self.experts) for gene in chosen}
        return [
            chosen.get(gene, 0 if gene // len(self.experts) in touched else usual)
            for gene, usual in enumerate(self.usual)
        ]


def architecture_of(genome_settings: GenomeSettings) -> Architecture:
    return (
        GatedExperts(genome_settings) if genome_settings.has_gates else SharedLayer(genome_settings)
    )
