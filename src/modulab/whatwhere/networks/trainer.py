"""Building networks from genes, and training and testing many at a time."""

from typing import NamedTuple

import numpy as np

from modulab.settings.whatwhere import NetworkSettings
from modulab.simd.vector import aligned_zeros
from modulab.whatwhere.networks.birth import Builder
from modulab.whatwhere.networks.encoding import encode_patterns, feed_places, lay_out, weight_places
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.kernel.batch import NO_FULL_TEST, Job, kernel_for
from modulab.whatwhere.networks.kernel.group import group_size
from modulab.whatwhere.networks.kernel.layout import LANES, TASKS, Mode

EPOCHS_AT_ONCE = 50  # bounds the memory of their schedule
LEAST_PROBABILITY = 1e-7  # keeps cross-entropy finite in float32

# Results that are not wanted. They are not None, for which the kernel would be compiled again.
NO_MASTERY = np.zeros(0, np.int64)
NO_WRONG = np.zeros((0, 0, TASKS), np.int64)
NO_OUTPUTS = np.zeros((0, 0, 0), np.float32)


def output_costs(cost: str, outputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """Return each output's share of the cost "sse" or "ce"."""
    if cost == "sse":
        return (outputs - targets) ** 2 / 2
    outputs = outputs.clip(LEAST_PROBABILITY, 1 - LEAST_PROBABILITY)
    return -(targets * np.log(outputs) + (1 - targets) * np.log(1 - outputs))


class Curves(NamedTuple):
    """The epochs after which to count networks' wrong outputs, and room for the counts."""

    test_after: np.ndarray  # [epoch - 1] -> full test, or NO_FULL_TEST
    wrong: np.ndarray  # [full test, network, task]


class Trainer:
    """Builds, trains and tests one kind of network, on one task.

    Wherever a method takes `networks`, they are the rows of a float32 array [network, size]. Their
    layout depends on the processor, so weights are `networks[:, trainer.layers[expert][layer]]`.

    inputs: [pattern, input then bias]
    targets: [pattern, padded output], 0 or 1
    layers: by expert and layer, where weight [from unit then bias, to unit] is in a row
    size: the numbers in a row
    weight_count: the random draws that a new network takes
    """

    def __init__(self, network: NetworkSettings) -> None:
        self.network = network
        self.genome = Genome(network.genome_settings)
        self.inputs, self.patterns = encode_patterns(network)
        self.targets = self.patterns.binary
        pattern_count, rows = self.inputs.shape
        self.layout, experts = lay_out(network, pattern_count, rows, len(self.patterns.counted))
        self.size = self.layout.size * self.layout.slices
        self.layers = weight_places(self.layout, experts, network.experts)
        self._feeds = feed_places(self.layout, experts, network.experts)
        self._builder = Builder(self.genome, self.layout, self.patterns, self.layers, self._feeds)
        self.weight_count = self._builder.weight_count

        self._mode = Mode(
            post_sigmoid=network.gating == "post",
            cross_entropy=network.cost == "ce",
            learns_gates=network.learn_gates,
            tolerance=float(network.tolerance),
            sigmoid_prime_offset=float(network.sigmoid_prime_offset),
        )
        self._counts = aligned_zeros((TASKS, LANES), np.float32)
        self._memory = aligned_zeros((group_size(self.layout), LANES), np.float32)
        self._kernel = kernel_for(self.layout, experts)

    def on(self, network: NetworkSettings) -> Trainer:
        """Return a trainer of the same networks for other settings, such as another task."""
        return Trainer(network)

    @property
    def learned_places(self) -> np.ndarray:
        """Where both copies of each weight are in a row, in the same order on any processor."""
        layout = self.layout
        places = []
        for from_inputs, *further_layers in self.layers:
            places += [from_inputs, from_inputs + layout.units]
            for layer in further_layers:
                places += [layer, layer + layout.output_layer_before - layout.output_layer]
        return np.concatenate(places, axis=None)

    def connections(self, genes: np.ndarray) -> np.ndarray:
        """Return [network]: the weights, biases aside, that carry a signal to some output."""
        inputs = self.inputs.shape[1] - 1  # without the bias
        return self.genome.architecture.connections(genes, inputs, self.network.task.outputs)

    def draws(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Return random numbers [network, weight] for `build`."""
        return rng.random((count, self.weight_count), np.float32)

    def build(self, genes: np.ndarray, draws: np.ndarray) -> np.ndarray:
        """Return untrained networks for genes[network, gene].

        draws: [network, weight] in [0, 1), which set the weights; or one row that all share
        """
        return self._builder.build(genes, draws)

    def gates(self, networks: np.ndarray) -> np.ndarray:
        """Return a view, [network, slice, task, expert]. A network's slices all have the same."""
        layout = self.layout
        slices = networks.reshape(len(networks), layout.slices, layout.size)
        gates = slices[:, :, layout.gates : layout.parameters]
        return gates.reshape(len(networks), layout.slices, TASKS, layout.experts)

    def feeds(self, networks: np.ndarray) -> np.ndarray:
        """Return [network, task, hidden unit]: 1 where the unit feeds that task's outputs."""
        return networks[:, self._feeds]

    def orders(self, epochs: int, rng: np.random.Generator) -> np.ndarray:
        """Return [epoch, step] -> pattern. Blocked order shuffles each task, "what" first."""
        patterns = self.layout.patterns
        blocks = TASKS if self.network.order == "blocked" else 1
        orders = np.arange(patterns).reshape(1, blocks, -1).repeat(epochs, axis=0)
        rng.permuted(orders, axis=2, out=orders)
        return orders.reshape(epochs, patterns)

    def _run(self, job: Job) -> None:
        self._kernel(
            tuple(self._mode), tuple(self.patterns), self._counts, self._memory, tuple(job)
        )

    def train(
        self,
        networks: np.ndarray,
        members: np.ndarray,
        orders: np.ndarray,
        *,
        wrong: np.ndarray | None = None,
        outputs: np.ndarray = NO_OUTPUTS,
    ) -> None:
        """Train the rows `members` in place, on orders[epoch, step], and fill the results passed.

        wrong: [network, task], the members' wrong outputs at the end
        outputs: [network, pattern, padded output] at the end; only together with `wrong`
        """
        # With no epochs there is still one job, which only tests.
        for start in range(0, max(1, len(orders)), EPOCHS_AT_ONCE):
            one_stretch = orders[start : start + EPOCHS_AT_ONCE].reshape(1, -1)
            job = Job(
                networks=networks,
                members=members,
                orders=one_stretch,
                epochs_done=start,
                stop_at_mastery=False,
                test_after=np.array([NO_FULL_TEST if wrong is None else 0]),
                mastered_at=NO_MASTERY,
                wrong=NO_WRONG if wrong is None else wrong[None],
                outputs=outputs,
            )
            self._run(job)

    def train_and_time(
        self,
        networks: np.ndarray,
        members: np.ndarray,
        orders: np.ndarray,
        mastered_at: np.ndarray,
        *,
        epochs_done: int,
        stop_at_mastery: bool,
        curves: Curves | None = None,
    ) -> None:
        """Train the rows `members` in place, on orders[epoch, step], with a test after each epoch.

        mastered_at: [network]. Where this is 0, it gets the first epoch with no wrong output.
        epochs_done: before this call; epochs are numbered on from there
        stop_at_mastery: whether to leave a network as it was in that epoch
        curves: to fill. With `stop_at_mastery`, a network's counts after that epoch mean nothing.
        """
        for start in range(0, len(orders), EPOCHS_AT_ONCE):
            epochs = orders[start : start + EPOCHS_AT_ONCE]
            done = epochs_done + start
            if curves is None:
                test_after = np.full(len(epochs), NO_FULL_TEST)
            else:
                test_after = curves.test_after[done : done + len(epochs)]
            job = Job(
                networks=networks,
                members=members[mastered_at[members] == 0] if stop_at_mastery else members,
                orders=epochs,
                epochs_done=done,
                stop_at_mastery=stop_at_mastery,
                test_after=test_after,
                mastered_at=mastered_at,
                wrong=NO_WRONG if curves is None else curves.wrong,
                outputs=NO_OUTPUTS,
            )
            self._run(job)

    def _test(self, networks: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        """Return the wrong outputs [network, task], and fill `outputs` unless it is empty."""
        wrong = np.zeros((len(networks), TASKS), np.int64)
        no_epochs = np.zeros((0, self.layout.patterns), np.int64)
        self.train(networks, np.arange(len(networks)), no_epochs, wrong=wrong, outputs=outputs)
        return wrong

    def test(self, networks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return wrong outputs [network, task], and outputs [network, pattern, padded output]."""
        outputs = np.zeros((len(networks), *self.patterns.binary.shape), np.float32)
        wrong = self._test(networks, outputs)
        return wrong, outputs

    def wrong_by_task(self, networks: np.ndarray) -> np.ndarray:
        """Return [network, task]: outputs that are beyond the tolerance."""
        return self._test(networks, NO_OUTPUTS)

    def wrong(self, networks: np.ndarray) -> np.ndarray:
        """Return [network]: outputs beyond the tolerance, in both tasks together."""
        return self.wrong_by_task(networks).sum(axis=1)

    def diverged(self, networks: np.ndarray) -> np.ndarray:
        """Return [network]: whether its weights have become NaN or infinite."""
        is_finite = np.ones(len(networks), bool)
        for layers in self.layers:
            # Such a value anywhere in an expert soon reaches the bias of its first unit.
            biases = layers[0][-1]
            is_finite &= np.isfinite(networks[:, biases[0]])
        return ~is_finite

    def cost(self, outputs: np.ndarray) -> np.ndarray:
        """Return [network]: the cost of `test`'s outputs, summed over the patterns."""
        costs = output_costs(self.network.cost, outputs, self.patterns.targets)
        return (costs * self.patterns.counted).sum(axis=(1, 2))
