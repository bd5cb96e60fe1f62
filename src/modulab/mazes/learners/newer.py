"""Newer causal sequence learners, all trained on cross-entropy by full-batch Adam."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar, NamedTuple, Self

import numpy as np

from modulab.mazes.learners import layers
from modulab.mazes.learners.adam import Adam, Tensors
from modulab.mazes.learners.layers import Take, dense, normalised
from modulab.mazes.learners.tensorflow_setup import tf
from modulab.settings.base import parse
from modulab.settings.mazes import NewerOptions, TransformerOptions


class Network(NamedTuple):
    """A learner's body under a dense layer of responses. It holds no weights."""

    body: Callable[[Take, tf.Tensor, Any], tf.Tensor]
    options: NewerOptions
    responses: int

    def _run(self, take: Take, rooms: tf.Tensor) -> tf.Tensor:
        return dense(take, self.body(take, rooms, self.options), self.responses)

    def initial_weights(self, steps: int, marks: int, seed: int) -> list[np.ndarray]:
        """Found by running the network once, and drawing each array as it is asked for."""
        rng = np.random.default_rng(seed)
        weights = []

        def draw(initialiser: layers.Initialiser, shape: layers.Shape) -> tf.Tensor:
            weights.append(initialiser(shape, int(rng.integers(2**30))))
            return weights[-1]

        self._run(draw, tf.zeros((1, steps, marks)))
        return [each.numpy() for each in weights]

    def logits(self, weights: Tensors, rooms: tf.Tensor) -> tf.Tensor:
        """[sequence, step, response], from rooms [sequence, step, mark]."""
        remaining = iter(weights)
        return self._run(lambda initialiser, shape: next(remaining), rooms)

    def gradients(self, weights: Tensors, data: Tensors) -> Tensors:
        """Of the mean cross-entropy. `data` is the rooms and their one-hot targets."""
        rooms, targets = data
        with tf.GradientTape() as tape:
            tape.watch(weights)
            logits = self.logits(weights, rooms)
            cost = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(targets, logits))
        return [tf.convert_to_tensor(gradient) for gradient in tape.gradient(cost, weights)]


@lru_cache(maxsize=4)
def _optimiser(network: Network) -> Adam:
    """Trials at one setting differ only in weights and targets, so they share a compilation."""
    return Adam(network.gradients)


class SequenceLearner:
    """A maze learner, once a subclass gives it a `body`."""

    OPTIONS: ClassVar[type[NewerOptions]] = NewerOptions

    def __init__(self, seed: int = 0, **options: Any) -> None:
        self.seed = seed
        self.options = parse(self.OPTIONS, options)

    @staticmethod
    def body(take: Take, rooms: tf.Tensor, options: Any) -> tf.Tensor:
        """[sequence, step, unit], where no step sees a later one."""
        raise NotImplementedError

    def fit(self, inputs: np.ndarray, targets: np.ndarray) -> Self:
        _, steps, marks = inputs.shape
        network = Network(self.body, self.options, responses=targets.shape[2])
        start = network.initial_weights(steps, marks, self.seed)
        data = [inputs.astype(np.float32), targets.astype(np.float32)]
        rate, epochs = self.options.learning_rate, self.options.epochs
        self.weights_ = _optimiser(network).train(start, data, rate, epochs)
        return self

    def outputs(self, inputs: np.ndarray) -> np.ndarray:
        """The logits [sequence, step, response]."""
        output_biases = self.weights_[-1]
        network = Network(self.body, self.options, responses=len(output_biases))
        weights = [tf.constant(each) for each in self.weights_]
        return network.logits(weights, tf.constant(inputs.astype(np.float32))).numpy()

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return self.outputs(inputs).argmax(axis=2)


class GRU(SequenceLearner):
    """One gated recurrent layer."""

    @staticmethod
    def body(take: Take, rooms: tf.Tensor, options: Any) -> tf.Tensor:
        return layers.gru(take, rooms, options.units)


class TCN(SequenceLearner):
    """Residual convolutions over two steps, whose gap doubles until they span the sequence."""

    @staticmethod
    def body(take: Take, rooms: tf.Tensor, options: Any) -> tf.Tensor:
        steps = rooms.shape[1]
        hidden = dense(take, rooms, options.units)
        gap = 1
        while gap < steps:
            # A dense layer on two shifted copies is that convolution, and far quicker under XLA.
            earlier = tf.pad(hidden, [(0, 0), (gap, 0), (0, 0)])[:, :steps]
            both = tf.concat([earlier, hidden], axis=2)
            hidden = hidden + tf.nn.relu(dense(take, both, options.units))
            gap *= 2
        return hidden


class Transformer(SequenceLearner):
    """Residual layers of attention and then of a wider dense layer, each normalised first."""

    OPTIONS = TransformerOptions

    @staticmethod
    def body(take: Take, rooms: tf.Tensor, options: Any) -> tf.Tensor:
        hidden = dense(take, rooms, options.units)
        for _ in range(options.layers):
            hidden = hidden + layers.attention(take, normalised(take, hidden), options.heads)
            wide = tf.nn.relu(dense(take, normalised(take, hidden), 2 * options.units))
            hidden = hidden + dense(take, wide, options.units)
        return hidden
