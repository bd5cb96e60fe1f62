"""Building sparse networks from genes, and training and testing many at a time."""

import math

import numpy as np

from modulab.settings.whatwhere import NetworkSettings
from modulab.simd.vector import aligned_zeros
from modulab.whatwhere.networks.encoding import bits
from modulab.whatwhere.networks.genes import RATES
from modulab.whatwhere.networks.kernel.layout import padded
from modulab.whatwhere.networks.trainer import NO_OUTPUTS, output_costs
from modulab.whatwhere.sparse.genome import CONNECTIONS, SparseGenome
from modulab.whatwhere.sparse.inputs import Scale, input_values, scale_of
from modulab.whatwhere.sparse.kernel import (
    CELL,
    LANES,
    MASK,
    PARAMETERS,
    SECOND_COPY,
    SLOT_ROWS,
    Group,
    Layout,
    Mode,
    train_and_test,
)

CACHED_FLOATS = 9000  # in a group: as many as suit a first-level cache
LARGEST_GROUP = 8
NO_MISSES = np.zeros((0, 0), np.int64)


def _lay_out(genome: SparseGenome) -> Layout:
    """Return where each part of a network lies in its row of floats."""
    blocks = math.ceil(genome.hidden / LANES)
    cells = genome.inputs + 1 + genome.outputs
    output_biases = blocks * cells * CELL * LANES
    parameters = output_biases + 2 * genome.outputs
    return Layout(
        inputs=genome.inputs,
        outputs=genome.outputs,
        blocks=blocks,
        cells=cells,
        output_biases=output_biases,
        output_biases_before=output_biases + genome.outputs,
        parameters=parameters,
        size=padded(parameters + PARAMETERS, LANES),
    )


def _weight_places(layout: Layout, hidden: int) -> np.ndarray:
    """Return [cell, hidden unit]: where that weight is in a row."""
    block, lane = np.divmod(np.arange(hidden), LANES)
    cell = block * layout.cells + np.arange(layout.cells)[:, None]
    return cell * CELL * LANES + lane


def _active_inputs(inputs: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the numbers and the values of the inputs that are not 0, each [pattern, entry].

    Zeros pad every pattern to the same even number of entries.
    """
    entries = padded(int(np.count_nonzero(inputs, axis=1).max()), 2)
    with_spare = np.pad(inputs, [(0, 0), (0, 1)])  # a 0 in the bias's place, for an odd count
    active = np.argsort(with_spare == 0, axis=1, kind="stable")[:, :entries]
    return active, np.take_along_axis(with_spare, active, axis=1)


def _group(layout: Layout, inputs: np.ndarray, targets: np.ndarray) -> Group:
    """Return the task, and room for as many networks as stay in the cache together."""
    members = min(max(1, CACHED_FLOATS // layout.size), LARGEST_GROUP)
    slots = padded(members * layout.outputs, LANES)
    targets_by_slot = aligned_zeros((len(targets), slots), np.float32)
    targets_by_slot[:, : members * layout.outputs] = np.tile(targets, members)
    active, active_values = _active_inputs(inputs)
    return Group(
        inputs=np.ascontiguousarray(inputs, np.float32),
        active_places=np.ascontiguousarray(CELL * active, np.int32),
        active_values=np.ascontiguousarray(active_values, np.float32),
        targets=targets_by_slot,
        networks=aligned_zeros((members, layout.size), np.float32),
        activity=aligned_zeros((members, layout.blocks, LANES), np.float32),
        products=aligned_zeros((slots, LANES), np.float32),
        slots=aligned_zeros((SLOT_ROWS, slots), np.float32),
    )


class SparseTrainer:
    """Builds, trains and tests one size of sparse network on one task, as `Trainer` does others.

    Wherever a method takes `networks`, they are the rows of a float32 array [network, size].

    scale: of the inputs; by default, that of the patterns that `network` is trained on
    inputs: [pattern, input], scaled
    targets: [pattern, output], 0 or 1
    to_hidden, to_outputs: where weight [from unit then bias, to unit] is in a row
    learned_places: where all that learning changes is in a row, in the same order on any processor
    """

    def __init__(self, network: NetworkSettings, scale: Scale | None = None) -> None:
        self.network = network
        self.genome = SparseGenome(network)
        self.scale = scale or scale_of(network.tasks_in_turn)
        self.inputs = self.scale.applied(input_values(network.task))
        self.targets = np.hstack([bits(rows) for rows in network.task.targets])

        layout = _lay_out(self.genome)
        self._layout = layout
        self.size = layout.size
        self._weights = _weight_places(layout, self.genome.hidden)
        biases = layout.output_biases + np.arange(layout.outputs)
        self.to_hidden = self._weights[: layout.inputs + 1]
        self.to_outputs = np.vstack([self._weights[layout.inputs + 1 :].T, biases])
        self.weight_count = self._weights.size + layout.outputs
        self._first_copies = np.concatenate([self._weights, biases], axis=None)
        biases_before = layout.output_biases_before + np.arange(layout.outputs)
        weights_before = self._weights + SECOND_COPY * LANES
        self._second_copies = np.concatenate([weights_before, biases_before], axis=None)
        self.learned_places = np.concatenate([self._first_copies, self._second_copies])

        mode = Mode(
            cross_entropy=network.cost == "ce",
            target_offset=float(network.target_offset),
            tolerance=float(network.tolerance),
            sigmoid_prime_offset=float(network.sigmoid_prime_offset),
        )
        self._fields = tuple(layout), tuple(mode), tuple(_group(layout, self.inputs, self.targets))

    def on(self, network: NetworkSettings) -> SparseTrainer:
        """Return a trainer of the same networks for other settings, with the same input scale."""
        return SparseTrainer(network, self.scale)

    def draws(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Return random numbers [network, weight] for `build`."""
        return rng.random((count, self.weight_count), np.float32)

    def build(self, genes: np.ndarray, draws: np.ndarray) -> np.ndarray:
        """Return untrained networks for genes[network, gene].

        draws: [network, weight] in [0, 1), which set the weights; or one row that all share
        """
        count = len(genes)
        values = self.genome.columns(genes)
        wiring = self.genome.wiring(genes).swapaxes(1, 2)
        masks = np.insert(wiring, self.genome.inputs, True, axis=1)  # [network, cell, hidden unit]
        weights = (2 * draws - 1) * values["weight_range"][:, None]
        weights[:, : self._weights.size] *= masks.reshape(count, -1)  # the output biases follow

        networks = np.zeros((count, self.size), np.float32)
        networks[:, self._first_copies] = weights
        networks[:, self._second_copies] = weights
        networks[:, self._weights + MASK * LANES] = masks
        for parameter, name in enumerate([*RATES, "momentum"]):
            networks[:, self._layout.parameters + parameter] = values[name]
        return networks

    def connections(self, genes: np.ndarray) -> np.ndarray:
        """Return [network]: the weights, biases aside, that carry a signal to some output."""
        return genes[:, CONNECTIONS]

    def orders(self, epochs: int, rng: np.random.Generator) -> np.ndarray:
        """Return [epoch, step] -> pattern."""
        orders = np.tile(np.arange(len(self.inputs)), (epochs, 1))
        return rng.permuted(orders, axis=1, out=orders)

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
        outputs: [network, pattern, output] at the end; only together with `wrong`
        """
        if wrong is None:
            train_and_test(self._fields, networks, members, orders.ravel(), NO_MISSES, outputs)
            return
        misses = np.zeros((len(networks), self.genome.outputs), np.int64)
        train_and_test(self._fields, networks, members, orders.ravel(), misses, outputs)
        wrong[members] = np.add.reduceat(misses[members], self.genome.first_outputs, axis=1)

    def _test(self, networks: np.ndarray, outputs: np.ndarray) -> np.ndarray:
        """Return the wrong outputs [network, task], and fill `outputs` unless it is empty."""
        wrong = np.zeros((len(networks), len(self.network.task.names)), np.int64)
        no_epochs = np.zeros((0, len(self.inputs)), np.int64)
        self.train(networks, np.arange(len(networks)), no_epochs, wrong=wrong, outputs=outputs)
        return wrong

    def test(self, networks: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Return wrong outputs [network, task], and outputs [network, pattern, output]."""
        outputs = np.zeros((len(networks), *self.targets.shape), np.float32)
        wrong = self._test(networks, outputs)
        return wrong, outputs

    def wrong_by_task(self, networks: np.ndarray) -> np.ndarray:
        """Return [network, task]: outputs that are beyond the tolerance."""
        return self._test(networks, NO_OUTPUTS)

    def diverged(self, networks: np.ndarray) -> np.ndarray:
        """Return [network]: whether its weights have become NaN or infinite."""
        # Such a value anywhere soon reaches the bias of every output.
        return ~np.isfinite(networks[:, self._layout.output_biases])

    def cost(self, outputs: np.ndarray) -> np.ndarray:
        """Return [network]: the cost of `test`'s outputs, summed over the patterns."""
        offset = self.network.target_offset
        targets = np.where(self.targets == 1, 1 - offset, offset).astype(np.float32)
        return output_costs(self.network.cost, outputs, targets).sum(axis=(1, 2))
