"""From genes to untrained networks."""

import numpy as np

from modulab.simd.compile import kernel
from modulab.whatwhere.genes import Genome
from modulab.whatwhere.kernel.layout import RATES, TASKS, TILE, Layout, Patterns

ALWAYS = -1  # the trait that is 1 in everyone


@kernel
def _fill(
    networks: np.ndarray,
    traits: np.ndarray,
    draws: np.ndarray,
    weights: np.ndarray,
    tail: np.ndarray,
) -> None:
    """Compiled, because an evolution has births every few milliseconds."""
    for index in range(len(networks)):
        network, own, drawn = networks[index], traits[index], draws[index % len(draws)]
        for weight in range(len(weights)):
            value = (2 * drawn[weight] - 1) * own[weights[weight, 2]] * own[weights[weight, 3]]
            network[weights[weight, 0]] = network[weights[weight, 1]] = value
        for item in range(len(tail)):
            network[tail[item, 0]] = own[tail[item, 1]]


class Recipe:
    """Which trait each number in a network comes from.

    An individual's traits are its genes, then a basic network's `feeds`, then a 1.
    """

    def __init__(
        self, genome: Genome, layout: Layout, patterns: Patterns, layers: list[list[np.ndarray]]
    ) -> None:
        self._genome, self._size = genome, layout.size
        genes = np.arange(len(genome.names))
        feeds = np.full((TASKS, layout.units), ALWAYS)
        if genome.is_basic:
            hidden = genome.experts[0]
            feeds[:, :hidden] = len(genes) + np.arange(TASKS * hidden).reshape(TASKS, hidden)
        self._traits = len(genes) + np.count_nonzero(feeds != ALWAYS) + 1
        gates = [ALWAYS] * TASKS if genome.is_basic else genes[genome.architecture]
        # The last gene is the gates' rate, if they have one.
        tail = np.r_[gates, genome.gene_of[:, :RATES].ravel(), genes[-1], feeds.ravel()]
        self._tail = np.column_stack([layout.gates + np.arange(len(tail)), tail])

        parts = []
        for expert, places in zip(genome.gene_of, layers, strict=True):
            distances = layout.units, layout.second_before - layout.second
            for layer, (place, distance) in enumerate(zip(places, distances, strict=False)):
                exists = np.full(place.shape, ALWAYS)
                if layer:
                    exists[:-1] = feeds[patterns.tasks[0].repeat(TILE), : len(place) - 1].T
                fields = np.broadcast_arrays(place, place + distance, expert[-1], exists)
                parts.append(np.stack(fields, axis=2).reshape(-1, 4))
        # [weight] -> its two copies, its range, and whether it exists
        self._weights = np.concatenate(parts)
        self.weight_count = len(self._weights)

    def build(self, genes: np.ndarray, draws: np.ndarray) -> np.ndarray:
        genome, count = self._genome, len(genes)
        traits = np.empty((count, self._traits))
        traits[:, : genes.shape[1]], traits[:, ALWAYS] = genome.natural(genes), 1
        if genome.is_basic:
            traits[:, genes.shape[1] : ALWAYS] = genome.feeds(genes).reshape(count, -1)
        networks = np.zeros((count, self._size), np.float32)
        _fill(networks, traits, draws, self._weights, self._tail)
        return networks
