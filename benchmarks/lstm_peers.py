"""The LSTM, against Keras `fit` and a plain loop in one `tf.function`."""

from functools import cache

import numpy as np
from paper_keras import hard_sigmoid, keras_model
from timing import per_epoch, seconds

from modulab.mazes.dataset import generate
from modulab.mazes.learners.lstm import LSTM, initial_weights
from modulab.mazes.learners.prefixes import prefix_tree
from modulab.mazes.learners.tensorflow_setup import tf

UNITS = 128


def _data(mazes):
    return [array.astype(np.float32) for array in generate(mazes, 4517).train]


@cache
def _ours(mazes):
    return per_epoch(lambda epochs: LSTM(epochs=epochs).fit(*_data(mazes)), 20, 220, repeats=2)


def against_keras(mazes):
    inputs, targets = _data(mazes)
    model = keras_model(inputs, targets)

    def fit(epochs):
        model.fit(inputs, targets, epochs=epochs, batch_size=len(inputs), verbose=0)

    return _ours(mazes), per_epoch(fit, 5, 45)


def _plain_loop(inputs, targets, jit_compile):
    start = initial_weights(inputs.shape[2], UNITS, targets.shape[2], 0)
    kernel, recurrent, bias, dense, dense_bias = weights = [tf.Variable(w) for w in start]
    adam = tf.keras.optimizers.Adam(0.001, epsilon=1e-7)
    adam.build(weights)

    @tf.function(jit_compile=jit_compile)
    def train(epochs):
        for _ in tf.range(epochs):
            with tf.GradientTape() as tape:
                hidden = cell = tf.zeros((len(inputs), UNITS))
                outputs = []
                for rooms in list(inputs.swapaxes(0, 1)):
                    net = tf.matmul(rooms, kernel) + hidden @ recurrent + bias
                    i, f, g, o = tf.split(net, 4, axis=1)
                    cell = hard_sigmoid(f) * cell + hard_sigmoid(i) * tf.tanh(g)
                    hidden = hard_sigmoid(o) * tf.tanh(cell)
                    outputs.append(hidden @ dense + dense_bias)
                loss = tf.reduce_mean((tf.stack(outputs, axis=1) - targets) ** 2)
            adam.apply(tape.gradient(loss, weights))
        return dense_bias + 0

    return per_epoch(lambda epochs: train(tf.constant(epochs)).numpy(), 10, 110, repeats=2)


def against_plain_loop(mazes):
    """The faster of the loop with XLA and without."""
    return _ours(mazes), min(_plain_loop(*_data(mazes), jit) for jit in (True, False))


@cache
def _peak():
    """Arithmetic per second in a large product."""
    square = np.ones((1500, 1500), np.float32)
    # Either library may leave the widest vectors unused.
    products = [(np.matmul, square), (tf.matmul, tf.constant(square))]
    return 2 * 1500**3 / min(seconds(product, x, x) for product, x in products for _ in range(10))


def against_peak(mazes):
    """An epoch, and what its recurrent products alone would take at the peak."""
    parents = sum(len(level.room_of) for level in prefix_tree(_data(mazes)[0])[:-1])
    return _ours(mazes), 3 * 2 * parents * UNITS * 4 * UNITS / _peak()
