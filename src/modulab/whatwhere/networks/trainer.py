"""Building networks from genes, and training and testing many at a time."""

from functools import reduce

import numpy as np

from modulab.settings.whatwhere import NetworkSettings
from modulab.simd.vector import aligned_zeros
from modulab.whatwhere.networks.birth import Recipe
from modulab.whatwhere.networks.encoding import encode_patterns, feed_places, lay_out, weight_places
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.kernel import batch
from modulab.whatwhere.networks.kernel.group import scratch_size
from modulab.whatwhere.networks.kernel.layout import LANES, TASKS, Mode

EPOCHS_AT_ONCE = 50  # bounds the memory of their schedule

NO_MASTERY = np.zeros(0, np.int64)
NO_WRONG = np.zeros((0, TASKS), np.int64)
NO_OUTPUTS = np.zeros((0, 0, 0), np.float32)


class Trainer:
    """For one kind of network. The networks themselves are rows of a float32 array."""

    def __init__(self, network: NetworkSettings) -> None:
        self.network = network
        self.genome = Genome(network.genome_settings)
        self.inputs, self.patterns = encode_patterns(network)
        self.layout, experts = lay_out(
            network, len(self.inputs), self.inputs.shape[1], len(self.patterns.counted)
        )
        room = aligned_zeros((TASKS + self.layout.size + scratch_size(self.layout), LANES), "f4")
        choices = network.gating == "post", network.cost == "ce", network.learn_gates
        mode = Mode(*choices, float(network.tolerance), float(network.sigmoid_prime_offset))
        self._fixed = (tuple(mode), tuple(self.patterns), room)
        self._kernel = batch.kernel_for(self.layout, tuple(experts.ravel().tolist()))
        self._no_epochs = np.zeros((0, self.layout.patterns), np.int64)

        self.layers = weight_places(self.layout, experts, network.experts)
        self._feeds = feed_places(self.layout, experts, network.experts)
        self.size = self.layout.size * self.layout.slices  # of a network
        self._recipe = Recipe(self.genome, self.layout, self.patterns, self.layers, self._feeds)
        self.weight_count = self._recipe.weight_count
        self._first_biases = [expert[0][-1, 0] for expert in self.layers]
        blocks = TASKS if network.order == "blocked" else 1
        self._unshuffled = np.arange(self.layout.patterns).reshape(1, blocks, -1)

    def build(self, genes: np.ndarray, draws: np.ndarray) -> np.ndarray:
        """Untrained networks. Their weights come from draws[individual or 1, weight] in [0, 1)."""
        return self._recipe.build(genes, draws)

    def draws(self, count: int, rng: np.random.Generator) -> np.ndarray:
        return rng.random((count, self.weight_count), np.float32)

    def gates(self, networks: np.ndarray) -> np.ndarray:
        """A view, [network, slice, task, expert]. A network's slices all have the same."""
        layout = self.layout
        slices = networks.reshape(len(networks), layout.slices, layout.size)
        return slices[:, :, layout.gates : layout.rates].reshape(*slices.shape[:2], TASKS, -1)

    def feeds(self, networks: np.ndarray) -> np.ndarray:
        """[network, task, hidden unit]"""
        return networks[:, self._feeds]

    def orders(self, epochs: int, rng: np.random.Generator) -> np.ndarray:
        """[epoch, step] -> pattern. Blocked order shuffles within each task, "what" first."""
        orders = self._unshuffled.repeat(epochs, axis=0)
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
        """Train in place, filling whichever results are passed; see `batch.Job`."""
        for start in range(0, max(1, len(orders)), EPOCHS_AT_ONCE):
            part = orders[start : start + EPOCHS_AT_ONCE]
            # With no test between them, the epochs are one stretch.
            stretches = part if len(mastered_at) else part.reshape(1, -1)
            job = networks, members, stretches, epochs_done + start, mastered_at, wrong, outputs
            self._kernel(*self._fixed, job)

    def test(self, networks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Wrong outputs [network, task], and outputs [network, pattern, padded output]."""
        count = len(networks)
        wrong = np.zeros((count, TASKS), np.int64)
        outputs = np.zeros((count, *self.patterns.binary.shape), np.float32)
        self.train(networks, np.arange(count), self._no_epochs, wrong=wrong, outputs=outputs)
        return wrong, outputs

    def wrong(self, networks: np.ndarray) -> np.ndarray:
        return self.wrong_by_task(networks).sum(axis=1)

    def wrong_by_task(self, networks: np.ndarray) -> np.ndarray:
        wrong = np.zeros((len(networks), TASKS), np.int64)
        self.train(networks, np.arange(len(networks)), self._no_epochs, wrong=wrong)
        return wrong

    def diverged(self, networks: np.ndarray) -> np.ndarray:
        """[network]. NaN or infinity anywhere soon reaches the first unit's bias."""
        return ~reduce(np.logical_and, [np.isfinite(networks[:, at]) for at in self._first_biases])

    def cost(self, outputs: np.ndarray) -> np.ndarray:
        """[network], summed over the patterns."""
        targets = self.patterns.targets
        if self.network.cost == "sse":
            each = (outputs - targets) ** 2 / 2
        else:
            y = outputs.clip(1e-7, 1 - 1e-7)
            each = -(targets * np.log(y) + (1 - targets) * np.log(1 - y))
        return (each * self.patterns.counted).sum(axis=(1, 2))
