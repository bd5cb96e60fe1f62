"""The paper's LSTM, as Keras 2.2.4 initialised and trained it."""

from typing import Any, Self

import numpy as np

from modulab.mazes.learners.lstm_graph import Graph, graph_for
from modulab.settings.base import parse
from modulab.settings.mazes import LSTMOptions


def initial_weights(marks: int, units: int, responses: int, seed: int) -> list[np.ndarray]:
    """In Keras's order: the input and recurrent weights and their bias, then the dense layer's.

    The first three have `units` columns each for the input gate, forget gate, candidate and output
    gate.
    """
    rng = np.random.default_rng(seed)

    def glorot(rows: int, columns: int) -> np.ndarray:
        return rng.uniform(-1, 1, (rows, columns)) * np.sqrt(6 / (rows + columns))

    q, r = np.linalg.qr(rng.standard_normal((4 * units, units)))
    recurrent = (q * np.sign(np.diag(r))).T  # orthogonal
    bias = np.repeat([0, 1, 0, 0], units)  # the forget gate starts open
    dense = glorot(units, responses)
    kernel = glorot(marks, 4 * units)
    weights = [kernel, recurrent, bias, dense, np.zeros(responses)]
    return [each.astype(np.float32) for each in weights]


class LSTM:
    """One LSTM layer and a linear one, trained on squared error by full-batch Adam."""

    def __init__(self, seed: int = 0, **options: Any) -> None:
        self.seed = seed
        self.options = parse(LSTMOptions, options)

    def fit(self, inputs: np.ndarray, targets: np.ndarray) -> Self:
        options = self.options
        start = initial_weights(inputs.shape[2], options.units, targets.shape[2], self.seed)
        graph = self._graph(inputs)
        self.weights_ = graph.train(start, targets, options.learning_rate, options.epochs)
        return self

    def outputs(self, inputs: np.ndarray) -> np.ndarray:
        """The linear layer's, [sequence, step, response]."""
        return self._graph(inputs).outputs(self.weights_)

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return self.outputs(inputs).argmax(axis=2)

    def _graph(self, inputs: np.ndarray) -> Graph:
        return graph_for(inputs.astype(np.float32).tobytes(), inputs.shape, self.options.gates)
