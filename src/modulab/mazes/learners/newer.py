"""Causal sequence learners made of Keras layers, all trained on cross-entropy by one loop."""

from functools import lru_cache
from typing import Any, ClassVar, Self

import numpy as np

from modulab.mazes.learners.adam import Adam, Tensors
from modulab.mazes.learners.tensorflow_setup import tf
from modulab.settings.base import parse
from modulab.settings.mazes import KerasOptions, TransformerOptions

keras = tf.keras
layers = keras.layers


def _initial(variable: Any, seed: int) -> np.ndarray:
    """As Keras draws it, but from our seed and with no global state."""
    if variable.name == "recurrent_kernel":
        return np.asarray(keras.initializers.Orthogonal(seed=seed)(variable.shape))
    if variable.name in ("kernel", "embeddings"):
        return np.asarray(keras.initializers.GlorotUniform(seed=seed)(variable.shape))
    return variable.numpy()


@lru_cache(maxsize=4)
def _network(body: Any, options: Any, steps: int, marks: int, responses: int) -> tuple[Any, Adam]:
    """Trials at one setting differ only in weights and targets, so they share a compilation."""
    rooms = keras.Input((steps, marks))
    model = keras.Model(rooms, layers.Dense(responses)(body(rooms, options)))

    def gradients(weights: Tensors, data: Tensors) -> Tensors:
        with tf.GradientTape() as tape:
            tape.watch(weights)
            logits, _ = model.stateless_call(weights, model.non_trainable_variables, data[0])
            cost = tf.reduce_mean(tf.nn.softmax_cross_entropy_with_logits(data[1], logits))
        return [tf.convert_to_tensor(slope) for slope in tape.gradient(cost, weights)]

    return model, Adam(gradients)


class KerasLearner:
    OPTIONS: ClassVar[type[KerasOptions]] = KerasOptions

    def __init__(self, seed: int = 0, **options: Any) -> None:
        self.seed = seed
        self.options = parse(self.OPTIONS, options)

    @staticmethod
    def body(rooms: Any, options: Any) -> Any:
        """[sequence, step, unit], where no step sees a later one."""
        raise NotImplementedError

    def fit(self, inputs: np.ndarray, targets: np.ndarray) -> Self:
        options = self.options
        model, adam = _network(self.body, options, *inputs.shape[1:], targets.shape[2])
        seeds = np.random.default_rng(self.seed).integers(2**30, size=len(model.weights))
        start = list(map(_initial, model.weights, seeds.tolist()))
        data = [array.astype(np.float32) for array in (inputs, targets)]
        self.weights_ = adam.train(start, data, options.learning_rate, options.epochs)
        return self

    def outputs(self, inputs: np.ndarray) -> np.ndarray:
        model, _ = _network(self.body, self.options, *inputs.shape[1:], len(self.weights_[-1]))
        return model.stateless_call(
            self.weights_, model.non_trainable_variables, inputs.astype(np.float32)
        )[0].numpy()

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        return self.outputs(inputs).argmax(axis=2)


class GRU(KerasLearner):
    @staticmethod
    def body(rooms: Any, options: Any) -> Any:
        return layers.GRU(options.units, return_sequences=True, unroll=True)(rooms)


class TCN(KerasLearner):
    """Residual convolutions over two steps, whose gap doubles until they span the sequence."""

    @staticmethod
    def body(rooms: Any, options: Any) -> Any:
        hidden, steps = layers.Dense(options.units)(rooms), rooms.shape[1]
        for gap in (2**depth for depth in range((steps - 1).bit_length())):
            # A dense layer on two shifted copies is that convolution, and far quicker under XLA.
            earlier = layers.ZeroPadding1D((gap, 0))(hidden)[:, :steps]
            both = layers.Concatenate()([earlier, hidden])
            hidden = hidden + layers.Dense(options.units, "relu")(both)
        return hidden


class _Attention(layers.Layer):  # type: ignore[name-defined]
    """Causal self-attention, with a learned bias for each head and distance as its only clock."""

    def __init__(self, steps: int, units: int, heads: int) -> None:
        super().__init__()
        self.shape = (-1, steps, heads, -(-units // heads))
        self.projections = [layers.Dense(heads * self.shape[3]) for _ in range(3)]
        self.mixing = layers.Dense(units)
        self.by_distance = self.add_weight(
            shape=(heads, steps), initializer="zeros", name="by_distance"
        )
        self.distance = np.subtract.outer(range(steps), range(steps))

    def build(self, shape: tuple[int, ...]) -> None:
        for projection in self.projections:
            projection.build(shape)
        self.mixing.build((*shape[:2], self.shape[2] * self.shape[3]))

    def call(self, hidden: Any) -> Any:
        query, key, value = (
            tf.transpose(tf.reshape(p(hidden), self.shape), (0, 2, 1, 3)) for p in self.projections
        )
        bias = tf.gather(tf.convert_to_tensor(self.by_distance), abs(self.distance), axis=1)
        scores = tf.matmul(query, key, transpose_b=True) / self.shape[3] ** 0.5 + bias
        attended = tf.nn.softmax(tf.where(self.distance >= 0, scores, -1e9)) @ value
        joined = (*self.shape[:2], self.shape[2] * self.shape[3])
        return self.mixing(tf.reshape(tf.transpose(attended, (0, 2, 1, 3)), joined))


class Transformer(KerasLearner):
    OPTIONS = TransformerOptions

    @staticmethod
    def body(rooms: Any, options: Any) -> Any:
        hidden = layers.Dense(options.units)(rooms)
        for _ in range(options.layers):
            attention = _Attention(rooms.shape[1], options.units, options.heads)
            hidden = hidden + attention(layers.LayerNormalization()(hidden))
            wide = layers.Dense(2 * options.units, "relu")(layers.LayerNormalization()(hidden))
            hidden = hidden + layers.Dense(options.units)(wide)
        return hidden
