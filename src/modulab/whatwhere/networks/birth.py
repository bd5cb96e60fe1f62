"""From genes to untrained networks.

Each number in a new network comes from one of the individual's *traits*: its genes in natural
units, then its gates, its `feeds`, and the constants 0 and 1. Which trait goes where is worked out
once for each kind of network, so that a birth only follows two tables.
"""

import numpy as np

from modulab.simd.compile import kernel
from modulab.whatwhere.networks.genes import RATES, Genome
from modulab.whatwhere.networks.kernel.layout import ETA_BO, ETA_HO, TASKS, TILE, Layout, Patterns

ZERO, ONE = -2, -1  # the last two traits

# Columns of the table of weights: two places in a network, and two traits.
FIRST_COPY, SECOND_COPY, RANGE, EXISTS = range(4)
# Columns of the table of traits that are copied as they are.
PLACE, TRAIT = range(2)


@kernel
def _fill(
    networks: np.ndarray,
    traits: np.ndarray,
    draws: np.ndarray,
    weights: np.ndarray,
    copied: np.ndarray,
) -> None:
    """Fill networks[individual, place]. Compiled, since an evolution has births every few ms."""
    for individual in range(len(networks)):
        network = networks[individual]
        own_traits = traits[individual]
        own_draws = draws[individual % len(draws)]
        for weight in range(len(weights)):
            weight_range = own_traits[weights[weight, RANGE]]
            exists = own_traits[weights[weight, EXISTS]]
            value = (2 * own_draws[weight] - 1) * weight_range * exists
            network[weights[weight, FIRST_COPY]] = value
            network[weights[weight, SECOND_COPY]] = value
        for row in range(len(copied)):
            network[copied[row, PLACE]] = own_traits[copied[row, TRAIT]]


def _table(*columns: np.ndarray | int) -> np.ndarray:
    """Return [row, column], from arrays of one shape and from numbers, which are repeated."""
    return np.column_stack([column.ravel() for column in np.broadcast_arrays(*columns)])


class Builder:
    """Makes untrained networks of one kind. `layers` and `feed_places` are from `encoding`."""

    def __init__(
        self,
        genome: Genome,
        layout: Layout,
        patterns: Patterns,
        layers: list[list[np.ndarray]],
        feed_places: np.ndarray,
    ) -> None:
        self._genome = genome
        self._layout = layout
        first_gate = len(genome.names)
        first_feed = first_gate + TASKS * layout.experts
        gate_traits = np.arange(first_gate, first_feed)
        if genome.architecture.gated_experts > 0:  # every unit feeds both tasks
            feed_traits = np.full(feed_places.shape, ONE)
        else:
            feed_traits = first_feed + np.arange(feed_places.size).reshape(feed_places.shape)

        copied = [_table(feed_places, feed_traits)]
        for slice_index in range(layout.slices):
            copied.append(self._gates_and_parameters(slice_index, gate_traits))
        self._copied = np.concatenate(copied)

        task_of_output = patterns.tasks[0].repeat(TILE)
        self._weights = self._weight_table(layers, feed_traits[task_of_output].T)
        self.weight_count = len(self._weights)

    def _gates_and_parameters(self, slice_index: int, gate_traits: np.ndarray) -> np.ndarray:
        """Return rows of (PLACE, TRAIT) for one slice's gates and learning parameters."""
        genome = self._genome
        layout = self._layout
        parameters = genome.of_experts(*RATES, "momentum")
        if slice_index > 0:  # the weights that only the first slice holds must stay 0 here
            parameters[:, ETA_BO] = ZERO
            has_no_hidden_layer = np.array(genome.experts) == 0
            parameters[has_no_hidden_layer, ETA_HO] = ZERO
        gate_rate = genome.place.get("eta_gates", ONE)
        traits = np.concatenate([gate_traits, parameters.ravel(), [gate_rate]])
        places = slice_index * layout.size + np.arange(layout.gates, layout.feeds)
        return _table(places, traits)

    def _weight_table(self, layers: list[list[np.ndarray]], feeds: np.ndarray) -> np.ndarray:
        """Return a row of (FIRST_COPY, SECOND_COPY, RANGE, EXISTS) for each weight.

        feeds: [hidden unit of each expert in turn, output] -> the trait that connects them
        """
        layout = self._layout
        to_other_output_copy = layout.output_layer_before - layout.output_layer
        ranges = self._genome.of_experts("weight_range").ravel()
        tables = []
        first_unit = 0
        for expert, hidden in enumerate(self._genome.experts):
            places = layers[expert][0]
            tables.append(_table(places, places + layout.units, ranges[expert], ONE))
            if hidden > 0:
                places = layers[expert][1]
                biases_exist = np.full(layout.outputs, ONE)
                exists = np.vstack([feeds[first_unit : first_unit + hidden], biases_exist])
                tables.append(_table(places, places + to_other_output_copy, ranges[expert], exists))
            first_unit += hidden
        return np.concatenate(tables)

    def build(self, genes: np.ndarray, draws: np.ndarray) -> np.ndarray:
        """Return [individual, place] for genes[individual, gene] and draws[individual, weight]."""
        count = len(genes)
        architecture = self._genome.architecture
        gates = architecture.gates(genes).reshape(count, -1)
        feeds = architecture.feeds(genes).reshape(count, -1)
        constants = [[0, 1]] * count
        traits = np.concatenate([self._genome.natural(genes), gates, feeds, constants], axis=1)
        networks = np.zeros((count, self._layout.slices * self._layout.size), np.float32)
        _fill(networks, np.ascontiguousarray(traits), draws, self._weights, self._copied)
        return networks
