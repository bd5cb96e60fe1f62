"""From genes to untrained networks."""

import numpy as np

from modulab.simd.compile import kernel
from modulab.whatwhere.networks.genes import RATES, Genome
from modulab.whatwhere.networks.kernel.layout import ETA_BO, ETA_HO, TASKS, TILE, Layout, Patterns

NEVER, ALWAYS = -2, -1  # the traits that are 0 and 1 in everyone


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

    An individual's traits are its genes, its gates, its `feeds`, and then 0 and 1.
    """

    def __init__(
        self,
        genome: Genome,
        layout: Layout,
        patterns: Patterns,
        layers: list[list[np.ndarray]],
        feed_places: np.ndarray,
    ) -> None:
        self._genome, self._size = genome, layout.size * layout.slices
        wired = genome.architecture.feeds(genome.typical()[None]).shape[2]
        gates = len(genome.names) + np.arange(TASKS * layout.experts)
        feeds = np.full(feed_places.shape, ALWAYS)
        feeds[:, :wired] = gates[-1] + 1 + np.arange(TASKS * wired).reshape(TASKS, wired)
        tail = [np.column_stack([feed_places.ravel(), feeds.ravel()])]
        rates = genome.of_experts(*RATES, "momentum")
        for start in range(layout.gates, self._size, layout.size):
            traits = np.r_[gates, rates.ravel(), genome.place.get("eta_gates", ALWAYS)]
            tail.append(np.column_stack([start + np.arange(len(traits)), traits]))
            # What only the first slice holds must stay 0 in the others.
            rates[:, ETA_BO] = rates[np.equal(genome.experts, 0), ETA_HO] = NEVER
        self._tail = np.concatenate(tail)

        parts = []
        for (weight_range,), places in zip(genome.of_experts("weight_range"), layers, strict=True):
            distances = layout.units, layout.second_before - layout.second
            for layer, (place, distance) in enumerate(zip(places, distances, strict=False)):
                exists = np.full(place.shape, ALWAYS)
                if layer:
                    exists[:-1] = feeds[patterns.tasks[0].repeat(TILE), : len(place) - 1].T
                fields = np.broadcast_arrays(place, place + distance, weight_range, exists)
                parts.append(np.stack(fields, axis=2).reshape(-1, 4))
        # [weight] -> its two copies, its range, and whether it exists
        self._weights = np.concatenate(parts)
        self.weight_count = len(self._weights)

    def build(self, genes: np.ndarray, draws: np.ndarray) -> np.ndarray:
        architecture, count = self._genome.architecture, len(genes)
        wiring = [
            part(genes).reshape(count, -1) for part in (architecture.gates, architecture.feeds)
        ]
        traits = np.concatenate([self._genome.natural(genes), *wiring, [[0, 1]] * count], axis=1)
        networks = np.zeros((count, self._size), np.float32)
        _fill(networks, np.ascontiguousarray(traits), draws, self._weights, self._tail)
        return networks
