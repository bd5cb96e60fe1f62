"""Building networks from genes, and training and testing many at a time."""

import numpy as np

from modulab.settings.whatwhere import Network
from modulab.simd.vector import aligned_zeros
from modulab.whatwhere.genes import Genome
from modulab.whatwhere.kernel import batch
from modulab.whatwhere.kernel.group import scratch_size
from modulab.whatwhere.kernel.layout import LANES, RATES, TASKS, TILE, Layout, Patterns, padded
from modulab.whatwhere.task import images

NO_MASTERY = np.zeros(0, np.int64)
NO_WRONG = np.zeros((0, TASKS), np.int64)
NO_OUTPUTS = np.zeros((0, 0, 0), np.float32)


def _patterns(network: Network) -> tuple[np.ndarray, Patterns]:
    """The inputs [pattern, row], and the same patterns as the kernel reads them."""
    pixels, what, where = images(network.shapes, network.retina)
    count, sizes = len(pixels), [what.max() + 1, where.max() + 1]
    if network.kind == "gated":
        task = np.repeat([0, 1], count)
        inputs = np.column_stack([np.vstack([pixels, pixels]), task])
        width = padded(max(sizes))
        binary = np.eye(width)[np.concatenate([what, where])]
        counted = np.arange(width) < max(sizes)
        tasks = np.repeat(task[:, None], width // TILE, axis=1)
    else:
        inputs, widths = pixels, [padded(size) for size in sizes]
        binary = np.hstack([np.eye(widths[0])[what], np.eye(widths[1])[where]])
        counted = np.concatenate([np.arange(padded(size)) < size for size in sizes])
        tasks = np.tile(np.repeat([0, 1], np.array(widths) // TILE), (count, 1))
    inputs = np.column_stack([inputs, np.ones(len(inputs), int)])
    starts = np.concatenate([[0], np.cumsum(inputs.sum(axis=1))])
    targets = np.abs(binary - network.target_offset)
    whole = [np.ascontiguousarray(a, np.int64) for a in (starts, np.nonzero(inputs)[1], tasks)]
    real = [np.ascontiguousarray(a, np.float32) for a in (binary, targets, counted)]
    return inputs, Patterns(*whole, *real)


def _layout(network: Network, patterns: int, rows: int, outputs: int) -> tuple[Layout, np.ndarray]:
    experts, units, weights = [], 0, 0
    for hidden in network.experts:
        end = units + (padded(hidden) or outputs)
        experts.append((hidden, units, end, weights))
        units, weights = end, weights + (hidden + 1) * outputs * (hidden > 0)
    count = len(experts)
    parts = [2 * units * rows, weights, weights, TASKS * count, RATES * count + 1, TASKS * units]
    flags = [network.kind != "basic" and network.gating == "post", network.cost == "ce"]
    fields = [patterns, rows, count, units, outputs, *flags, network.learn_gates, *np.cumsum(parts)]
    return Layout(*map(int, fields)), np.array(experts, np.int64)


class Trainer:
    """For one kind of network. The networks themselves are rows of a float32 array."""

    def __init__(self, network: Network) -> None:
        self.network = network
        self.genome = Genome(network)
        self.inputs, self.patterns = _patterns(network)
        self.layout, self._experts = _layout(
            network, len(self.inputs), self.inputs.shape[1], len(self.patterns.counted)
        )
        room = aligned_zeros((TASKS + self.layout.size + scratch_size(self.layout), LANES), "f4")
        self._fixed = (
            tuple(self.layout),
            tuple(self.patterns),
            self._experts,
            room,
            network.tolerance,
        )
        self._no_epochs = np.zeros((0, self.layout.patterns), np.int64)

        self.layers = self._weight_places()
        by_expert = [np.concatenate([w.ravel() for w in expert]) for expert in self.layers]
        self._places = np.concatenate(by_expert)
        self._weights_per_expert = [len(places) for places in by_expert]
        self.weight_count = len(self._places)

    def _weight_places(self) -> list[list[np.ndarray]]:
        """Per expert and layer, where weight [from unit then bias, to unit] is in a network."""
        layout = self.layout
        first = np.arange(layout.second).reshape(-1, layout.rows, 2, TILE)[:, :, 0]
        first = first.swapaxes(0, 1).reshape(layout.rows, -1)
        layers = []
        for hidden, start, end, offset in self._experts:
            if not hidden:
                layers.append([first[:, start:end]])
                continue
            second = np.arange((hidden + 1) * layout.outputs).reshape(-1, hidden + 1, TILE)
            second = second.swapaxes(0, 1).reshape(hidden + 1, -1) + layout.second + offset
            layers.append([first[:, start : start + hidden], second])
        return layers

    def build(self, genes: np.ndarray, draws: np.ndarray) -> np.ndarray:
        """Untrained networks. Their weights come from draws[individual or 1, weight] in [0, 1)."""
        layout, genome = self.layout, self.genome
        natural = genome.natural(genes).astype(np.float32)
        learning = natural[:, genome.gene_of]
        networks = np.zeros((len(genes), layout.size), np.float32)
        ranges = learning[:, :, -1].repeat(self._weights_per_expert, axis=1)
        networks[:, self._places] = (2 * draws - 1) * ranges
        second = networks[:, layout.second : layout.second_before]
        networks[:, layout.second_before : layout.gates] = second
        networks[:, layout.rates : layout.feeds - 1] = learning[:, :, :RATES].reshape(
            len(genes), -1
        )
        if self.network.learn_gates:
            networks[:, layout.feeds - 1] = natural[:, -1]
        self.gates(networks)[:] = genome.gates(genes)
        if genome.is_basic:
            self.feeds(networks)[:, :, : genome.experts[0]] = genome.feeds(genes)
        else:
            self.feeds(networks)[:] = 1
        return networks

    def draws(self, count: int, rng: np.random.Generator) -> np.ndarray:
        return rng.random((count, self.weight_count), np.float32)

    def gates(self, networks: np.ndarray) -> np.ndarray:
        """A view, [network, task, expert]."""
        return networks[:, self.layout.gates : self.layout.rates].reshape(len(networks), TASKS, -1)

    def feeds(self, networks: np.ndarray) -> np.ndarray:
        """A view, [network, task, unit]."""
        return networks[:, self.layout.feeds :].reshape(len(networks), TASKS, -1)

    def orders(self, epochs: int, rng: np.random.Generator) -> np.ndarray:
        """[epoch, step] -> pattern. Blocked order shuffles within each task, "what" first."""
        blocks = TASKS if self.network.order == "blocked" else 1
        orders = np.arange(self.layout.patterns).reshape(1, blocks, -1).repeat(epochs, axis=0)
        return rng.permuted(orders, axis=2, out=orders).reshape(epochs, self.layout.patterns)

    def train(
        self,
        networks: np.ndarray,
        members: np.ndarray,
        orders: np.ndarray,
        *,
        epochs_done: int = 0,
        mastered_at: np.ndarray = NO_MASTERY,
        wrong: np.ndarray = NO_WRONG,
        outputs: np.ndarray = NO_OUTPUTS,
    ) -> None:
        """Train in place, filling whichever results are passed; see `batch.run`."""
        batch.run(*self._fixed, networks, members, orders, epochs_done, mastered_at, wrong, outputs)

    def test(self, networks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Wrong outputs [network, task], and outputs [network, pattern, padded output]."""
        count = len(networks)
        wrong = np.zeros((count, TASKS), np.int64)
        outputs = np.zeros((count, *self.patterns.binary.shape), np.float32)
        self.train(networks, np.arange(count), self._no_epochs, wrong=wrong, outputs=outputs)
        return wrong, outputs

    def diverged(self, networks: np.ndarray, members: np.ndarray) -> np.ndarray:
        """[member]. NaN or infinity anywhere soon reaches the first unit's bias."""
        biases = [expert[0][-1, 0] for expert in self.layers]
        return ~np.isfinite(networks[members[:, None], biases]).all(axis=1)

    def cost(self, outputs: np.ndarray) -> np.ndarray:
        """[network], summed over the patterns."""
        targets = self.patterns.targets
        if self.network.cost == "sse":
            each = (outputs - targets) ** 2 / 2
        else:
            y = outputs.clip(1e-7, 1 - 1e-7)
            each = -(targets * np.log(y) + (1 - targets) * np.log(1 - y))
        return (each * self.patterns.counted).sum(axis=(1, 2))
