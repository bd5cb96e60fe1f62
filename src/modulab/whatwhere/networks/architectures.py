"""What the architecture genes mean. All that tells basic from gated networks is here.

Methods take genes[individual, gene], whose first genes are the architecture's.
"""

import itertools
from abc import ABC, abstractmethod
from collections.abc import Mapping
from typing import Any

import numpy as np

from modulab.settings.whatwhere import GenomeSettings

# Of the paper's 18 hidden units, how many feed the first task in the splits that are landmarks.
PAPER_HIDDEN = 18
LANDMARK_SPLITS = (15, 14, 12)


class Architecture(ABC):
    """How one kind of network's genes connect its hidden units to the two tasks."""

    names: list[str]  # of its genes
    span: float  # their highest value
    gated_experts: int  # 0 for the basic network
    modules: list[str]  # the parts that a lesion can remove
    rule: str  # what its genes must satisfy, in words
    usual: list[float]  # its genes for training with no evolution

    def __init__(self, genome_settings: GenomeSettings) -> None:
        self.experts = genome_settings.experts
        self.tasks = genome_settings.tasks

    @abstractmethod
    def gene_name(self, parameter: str, expert_size: int) -> str:
        """Return the name of an expert's gene for a learning parameter, such as "eta_ih"."""

    @abstractmethod
    def founders(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Return [individual, architecture gene], drawn evenly from all that are possible."""

    @abstractmethod
    def repair(self, genes: np.ndarray) -> None:
        """Change genes in place, so that they satisfy `rule`."""

    @abstractmethod
    def gates(self, genes: np.ndarray) -> np.ndarray:
        """Return [individual, task, expert]. A task's gates sum to 1."""

    @abstractmethod
    def feeds(self, genes: np.ndarray) -> np.ndarray:
        """Return [individual, task, unit]: whether it feeds the task. Gated networks list none."""

    @abstractmethod
    def reliance(self, genes: np.ndarray) -> np.ndarray:
        """Return [individual, task, part]: how much each task draws on each expert or unit."""

    @abstractmethod
    def connections(self, genes: np.ndarray, inputs: int, outputs: list[int]) -> np.ndarray:
        """Return [individual]: the weights, biases aside, that carry a signal to some output.

        `inputs` counts the input units, and `outputs` each task's output units.
        """

    @abstractmethod
    def lesion(self, module: int, gates: np.ndarray, feeds: np.ndarray) -> np.ndarray:
        """Remove one of `modules`, given the networks' gates[..., expert] and feeds.

        An expert's gates are shut in place. Returns [network, unit]: false at the hidden units
        whose weights to the outputs the caller must clear. Gated networks list none.
        """

    @abstractmethod
    def plane(self, grid: int) -> tuple[np.ndarray, np.ndarray]:
        """Return a landscape's places [point, task], and their genes [point, architecture gene].

        A gated landscape has `grid` points a side, and its genes are for two experts.
        """

    @abstractmethod
    def places(self, table: Mapping[str, Any]) -> tuple[np.ndarray, np.ndarray]:
        """Return where the rows of a table of genes lie on that plane, [row, task].

        Also returns [row]: the larger of the tasks' shares of gates that are off the plane.
        """

    @abstractmethod
    def landmarks(self) -> dict[str, list[float]]:
        """Return, by name, the genes of architectures that get tuned parameters of their own."""

    def unit_counts(self, genes: np.ndarray) -> dict[str, float]:
        """Return each module's mean number of hidden units, by column name, if those evolve."""
        return {}

    def complete(self, chosen: dict[int, float]) -> list[float]:
        """Return the usual architecture genes, with those in `chosen` (gene -> value) set."""
        return [chosen.get(gene, usual) for gene, usual in enumerate(self.usual)]


class SharedLayer(Architecture):
    """The basic network (Fig. 1). Two genes say how many hidden units feed each task.

    The first task reads from one end of the layer and the second from the other, so that any
    units in the middle are shared.
    """

    def __init__(self, genome_settings: GenomeSettings) -> None:
        super().__init__(genome_settings)
        (self.hidden,) = self.experts
        first_task, second_task = self.tasks
        self.names = [f"{task}_units" for task in self.tasks]
        self.span = float(self.hidden)
        self.gated_experts = 0
        self.modules = [first_task, "shared", second_task]
        self.rule = f"{' and '.join(self.names)} must sum to at least {self.hidden}"
        self.usual = [self.span, self.span]
        units = np.arange(self.hidden)
        self._distance_from_end = np.array([units, units[::-1]])  # [task, unit]

    def gene_name(self, parameter: str, expert_size: int) -> str:
        return parameter

    def founders(self, count: int, rng: np.random.Generator) -> np.ndarray:
        # The shares of units that miss the first task, that miss the second, and that feed both.
        shares = rng.dirichlet(np.ones(3), count)
        return self.span * (1 - shares[:, :2])

    def repair(self, genes: np.ndarray) -> None:
        unused_units = np.maximum(self.span - genes[:, 0] - genes[:, 1], 0)
        genes[:, :2] += unused_units[:, None] / 2

    def gates(self, genes: np.ndarray) -> np.ndarray:
        return np.ones((len(genes), len(self.tasks), 1))

    def feeds(self, genes: np.ndarray) -> np.ndarray:
        counts = np.rint(genes[:, :2])  # [individual, task]
        # Rounding must not leave a unit that feeds neither task.
        counts[:, 1] = np.maximum(counts[:, 1], self.span - counts[:, 0])
        return self._distance_from_end < counts[:, :, None]

    def reliance(self, genes: np.ndarray) -> np.ndarray:
        return self.feeds(genes)

    def connections(self, genes: np.ndarray, inputs: int, outputs: list[int]) -> np.ndarray:
        units_by_task = self.feeds(genes).sum(axis=2)
        return inputs * self.hidden + units_by_task @ outputs

    def _membership(self, feeds: np.ndarray) -> np.ndarray:
        """Return [individual, module, unit]: whether the unit is in the module."""
        feeds_first = feeds[:, 0] > 0
        feeds_second = feeds[:, 1] > 0
        first_only = feeds_first & ~feeds_second
        shared = feeds_first & feeds_second
        second_only = feeds_second & ~feeds_first
        return np.stack([first_only, shared, second_only], axis=1)

    def unit_counts(self, genes: np.ndarray) -> dict[str, float]:
        sizes = self._membership(self.feeds(genes)).sum(axis=2)
        means = sizes.mean(axis=0)
        return {f"hidden_{name}": mean for name, mean in zip(self.modules, means, strict=True)}

    def lesion(self, module: int, gates: np.ndarray, feeds: np.ndarray) -> np.ndarray:
        return ~self._membership(feeds)[:, module]

    def plane(self, grid: int) -> tuple[np.ndarray, np.ndarray]:
        counts = np.array(list(itertools.product(range(self.hidden + 1), repeat=2)))
        possible = counts[counts.sum(axis=1) >= self.hidden]
        return possible, possible

    def places(self, table: Mapping[str, Any]) -> tuple[np.ndarray, np.ndarray]:
        places = np.column_stack([table[name] for name in self.names])
        return places, np.zeros(len(places))

    def landmarks(self) -> dict[str, list[float]]:
        hidden = self.hidden
        landmarks: dict[str, list[float]] = {}
        for in_paper in LANDMARK_SPLITS:
            first = min(hidden - 1, round(hidden * in_paper / PAPER_HIDDEN))
            second = hidden - first
            landmarks[f"split {first}+{second}"] = [first, second]
        two_thirds = round(hidden * 2 / 3)
        landmarks["centre"] = [two_thirds, two_thirds]
        landmarks["distributed"] = [hidden, hidden]
        return landmarks


class GatedExperts(Architecture):
    """The gated and spatial networks (Fig. 2). Each task has a gate on each expert.

    The last two experts are the small and the large one. Before them may come one with no hidden
    layer, which landscapes leave out.
    """

    SMALL, LARGE = -2, -1

    def __init__(self, genome_settings: GenomeSettings) -> None:
        super().__init__(genome_settings)
        self.names = []
        for task in self.tasks:
            self.names += [f"g{size}_{task}" for size in self.experts]
        self.span = 1.0
        self.gated_experts = len(self.experts)
        self.modules = [str(size) for size in self.experts]
        self.rule = "each task's gates must sum to 1"
        self.usual = self._all_to(self.LARGE) + self._all_to(self.SMALL)

    def _all_to(self, expert: int) -> list[float]:
        """Return the gates of a task that uses one expert alone."""
        gates = [0.0] * len(self.experts)
        gates[expert] = 1.0
        return gates

    def gene_name(self, parameter: str, expert_size: int) -> str:
        return f"{parameter}_{expert_size}"

    def founders(self, count: int, rng: np.random.Generator) -> np.ndarray:
        gates = rng.dirichlet(np.ones(len(self.experts)), (count, len(self.tasks)))
        return gates.reshape(count, len(self.names))

    def repair(self, genes: np.ndarray) -> None:
        gates = self.gates(genes)
        all_shut = gates.sum(axis=2, keepdims=True) == 0
        gates = np.where(all_shut, 1.0, gates)
        gates /= gates.sum(axis=2, keepdims=True)
        genes[:, : len(self.names)] = gates.reshape(len(genes), len(self.names))

    def gates(self, genes: np.ndarray) -> np.ndarray:
        return genes[:, : len(self.names)].reshape(len(genes), len(self.tasks), len(self.experts))

    def feeds(self, genes: np.ndarray) -> np.ndarray:
        return np.zeros((len(genes), len(self.tasks), 0), bool)

    def reliance(self, genes: np.ndarray) -> np.ndarray:
        return self.gates(genes)

    def connections(self, genes: np.ndarray, inputs: int, outputs: list[int]) -> np.ndarray:
        hidden = np.array(self.experts)
        is_open = self.gates(genes) > 0  # [individual, task, expert]
        hidden_in_use = np.where(is_open.any(axis=1), hidden, 0).sum(axis=1)
        feeding_outputs = np.where(hidden > 0, hidden, inputs)  # [expert]
        feeding_each_task = np.where(is_open, feeding_outputs, 0).sum(axis=2)
        return inputs * hidden_in_use + feeding_each_task @ outputs

    def lesion(self, module: int, gates: np.ndarray, feeds: np.ndarray) -> np.ndarray:
        gates[..., module] = 0
        return np.zeros((len(gates), 0), bool)

    def plane(self, grid: int) -> tuple[np.ndarray, np.ndarray]:
        steps = np.arange(grid) / (grid - 1)
        on_small = np.array(list(itertools.product(steps, repeat=2)))  # [point, task]
        gates = np.stack([on_small, 1 - on_small], axis=2)
        return on_small, gates.reshape(len(gates), -1)

    def places(self, table: Mapping[str, Any]) -> tuple[np.ndarray, np.ndarray]:
        gates = self.gates(np.column_stack([table[name] for name in self.names]))
        off_the_plane = gates[:, :, : self.SMALL].sum(axis=2)
        return gates[:, :, self.SMALL], off_the_plane.max(axis=1)

    def landmarks(self) -> dict[str, list[float]]:
        """The corners and centre of the paper's landscapes, and two points that lie off them.

        Each is the first task's gates and then the second's. The last two give the second task to
        the expert with no hidden layer, if there is one.
        """
        small = self._all_to(self.SMALL)
        large = self._all_to(self.LARGE)
        both = np.mean([small, large], axis=0).tolist()
        landmarks = {
            "bottom right": large + small,
            "bottom left": large + large,
            "top left": small + large,
            "top right": small + small,
            "centre": both + both,
        }
        if 0 in self.experts:
            no_hidden_layer = self._all_to(self.experts.index(0))
            landmarks["large, none"] = large + no_hidden_layer
            landmarks["both, none"] = both + no_hidden_layer
        return landmarks

    def complete(self, chosen: dict[int, float]) -> list[float]:
        """Setting one of a task's gates shuts those of its others that are not set."""
        chosen_tasks = {gene // len(self.experts) for gene in chosen}
        genes = []
        for gene, usual in enumerate(self.usual):
            task = gene // len(self.experts)
            default = 0.0 if task in chosen_tasks else usual
            genes.append(chosen.get(gene, default))
        return genes


def architecture_of(genome_settings: GenomeSettings) -> Architecture:
    """Return what the architecture genes of this kind of network mean."""
    if genome_settings.has_gates:
        return GatedExperts(genome_settings)
    return SharedLayer(genome_settings)
