"""The paper's LSTM, as Keras 2.2.4 initialised and trained it."""

from typing import Any, Self

import numpy as np

from modulab.mazes.learners.lstm_graph import Graph, graph_for
from modulab.settings.base import parse
from modulab.settings.mazes import LSTMOptions


def initial_weights(marks: int, units: int, responses: int, seed: int) -> list[np.ndarray]:
    """In Keras's order: input, recurrent, bias (gates i, f, c, o), then dense and its bias."""
    rng = np.random.default_rng(seed)

    def glorot(rows: int, columns: int) -> np.ndarray:
        return rng.uniform(-1, 1, (rows, columns)) * np.sqrt(6 / (rows + columns))

    q, r = np.linalg.qr(rng.standard_normal((4 * units, units)))
    orthogonal = (q * np.sign(np.diag(r))).T
    bias = np.repeat([0, 1, 0, 0], units)
    dense = [glorot(units, responses), np.zeros(responses)]
    return [w.astype(np.float32) for w in [glorot(marks, 4 * units), orthogonal, bias, *dense]]


class LSTM:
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
        return self._graph(inputs).outputs(self.weights_)

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return self.outputs(inputs).argmax(axis=2)

    def _graph(self, inputs: np.ndarray) -> Graph:
        return graph_for(inputs.astype(np.float32).tobytes(), inputs.shape, self.options.gates)
