"""A sparse network's genes, and how its wiring is inherited.

A row of genes has three parts. First is the count of connections in use, which is not inherited:
it stands where other networks have their architecture genes, so that tables and trends follow it.
Then come the learning genes. Last is the wiring, with a 0 or 1 for each possible connection.
"""

import numpy as np

from modulab.settings.whatwhere import NetworkSettings
from modulab.whatwhere.networks.genes import Limits, NamedGenes, learning_limits

FOUNDERS_SHARE = 0.5  # of the possible connections
CONNECTIONS = 0  # the place of their count in a row


class SparseGenome(NamedGenes):
    """The genes of one size of sparse network. Methods take genes[individual, gene].

    A *wiring* is [individual, hidden unit, end]: whether the unit is connected to each input, and
    then to each output. Biases are always there.
    """

    def __init__(self, network: NetworkSettings) -> None:
        (self.hidden,) = network.experts
        self.inputs = network.task.input_count
        self.outputs = sum(network.task.outputs)
        self.first_outputs = np.cumsum([0, *network.task.outputs[:-1]])  # [task]
        self._possible = self.hidden * (self.inputs + self.outputs)
        count = Limits(0, self._possible, 0, 0, is_logarithm=False)
        super().__init__({"connections": count} | learning_limits(network.weight_range))
        self.architecture_genes = slice(CONNECTIONS, CONNECTIONS + 1)
        self.row_length = len(self.names) + self._possible

    def wiring(self, genes: np.ndarray) -> np.ndarray:
        """Return the wiring that the genes give."""
        connected = genes[:, len(self.names) :] > 0
        return connected.reshape(len(genes), self.hidden, self.inputs + self.outputs)

    def in_use(self, wiring: np.ndarray) -> np.ndarray:
        """Return the wiring less the units that carry no signal, having no input or no output."""
        has_input = wiring[:, :, : self.inputs].any(axis=2, keepdims=True)
        has_output = wiring[:, :, self.inputs :].any(axis=2, keepdims=True)
        return wiring & has_input & has_output

    def with_wiring(self, named_genes: np.ndarray, wiring: np.ndarray) -> np.ndarray:
        """Return whole rows, from genes[individual, named gene] and a wiring."""
        genes = np.hstack([named_genes, wiring.reshape(len(wiring), self._possible)])
        genes[:, CONNECTIONS] = self.in_use(wiring).sum(axis=(1, 2))
        return genes

    def founders(self, count: int, rng: np.random.Generator) -> np.ndarray:
        """Return a random first generation."""
        named_genes = rng.uniform(self.first_low, self.first_high, (count, len(self.names)))
        draws = rng.random((count, self.hidden, self.inputs + self.outputs))
        return self.with_wiring(named_genes, draws < FOUNDERS_SHARE)

    def inherited_wiring(
        self, first: np.ndarray, second: np.ndarray, flips: float, rng: np.random.Generator
    ) -> np.ndarray:
        """Return the wiring of the children of two parents' genes[child, gene].

        Each hidden unit comes whole from one parent, since half of each parent's unit would do
        neither's job. Then `flips` connections, on average, are made or cut.
        """
        from_first = rng.random((len(first), self.hidden, 1)) < 0.5
        wiring = np.where(from_first, self.wiring(first), self.wiring(second))
        is_flipped = rng.random(wiring.shape) < flips / self._possible
        return wiring ^ is_flipped

    def reliance(self, genes: np.ndarray) -> np.ndarray:
        """Return [individual, task, hidden unit]: the unit's connections in use to that task."""
        to_outputs = self.in_use(self.wiring(genes))[:, :, self.inputs :]
        by_task = np.add.reduceat(to_outputs.astype(int), self.first_outputs, axis=2)
        return by_task.swapaxes(1, 2)

    def unit_counts(self, genes: np.ndarray) -> dict[str, float]:
        """Return the mean number of hidden units that carry a signal, by its column's name."""
        is_used = self.in_use(self.wiring(genes)).any(axis=2)
        return {"hidden_in_use": is_used.sum(axis=1).mean()}

    def rates_in_use(self, genes: np.ndarray, least_gate: float) -> np.ndarray:
        """Return the places of the weights' learning rates. With no gates, both are always used."""
        return np.array([self.place["eta_ih"], self.place["eta_ho"]])
