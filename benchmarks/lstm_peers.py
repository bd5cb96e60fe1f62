"""The LSTM, against Keras `fit` and a plain loop in one `tf.function`. Times are for an epoch."""

from functools import cache, partial
from typing import Any

import numpy as np
from paper_keras import hard_sigmoid, keras_model
from timing import Times, per_epoch, seconds

from modulab.mazes.dataset import generate
from modulab.mazes.learners.lstm import LSTM, initial_weights
from modulab.mazes.learners.prefixes import prefix_tree
from modulab.mazes.learners.tensorflow_setup import tf
from modulab.settings.mazes import MazeSettings

UNITS = 128
GATES = 4  # counting the candidate
MAZE_SEED = 4517


def _training_set(mazes: MazeSettings) -> tuple[np.ndarray, np.ndarray]:
    inputs, targets = generate(mazes, MAZE_SEED).train
    return inputs.astype(np.float32), targets.astype(np.float32)


@cache
def _ours(mazes: MazeSettings) -> float:
    inputs, targets = _training_set(mazes)

    def train(epochs: int) -> None:
        LSTM(epochs=epochs).fit(inputs, targets)

    return per_epoch(train, few=20, many=220, repeats=2)


def against_keras(mazes: MazeSettings) -> Times:
    inputs, targets = _training_set(mazes)
    model = keras_model(inputs, targets)

    def train(epochs: int) -> None:
        model.fit(inputs, targets, epochs=epochs, batch_size=len(inputs), verbose=0)

    return Times(_ours(mazes), per_epoch(train, few=5, many=45))


def _plain_outputs(weights: list[Any], inputs: np.ndarray) -> Any:
    """Return [sequence, step, response], by the textbook's equations."""
    kernel, recurrent, bias, dense, dense_bias = weights
    hidden = tf.zeros((len(inputs), UNITS))
    cell = tf.zeros((len(inputs), UNITS))
    outputs = []
    for rooms in list(inputs.swapaxes(0, 1)):  # a list, which TensorFlow unrolls
        net = tf.matmul(rooms, kernel) + hidden @ recurrent + bias
        input_gate, forget_gate, candidate, output_gate = tf.split(net, GATES, axis=1)
        cell = hard_sigmoid(forget_gate) * cell + hard_sigmoid(input_gate) * tf.tanh(candidate)
        hidden = hard_sigmoid(output_gate) * tf.tanh(cell)
        outputs.append(hidden @ dense + dense_bias)
    return tf.stack(outputs, axis=1)


def _plain_loop(mazes: MazeSettings, with_xla: bool) -> float:
    inputs, targets = _training_set(mazes)
    start = initial_weights(inputs.shape[2], UNITS, targets.shape[2], seed=0)
    weights = [tf.Variable(array) for array in start]
    adam = tf.keras.optimizers.Adam(0.001, epsilon=1e-7)
    adam.build(weights)

    @tf.function(jit_compile=with_xla)
    def loop(epochs: Any) -> Any:
        for _ in tf.range(epochs):
            with tf.GradientTape() as tape:
                loss = tf.reduce_mean((_plain_outputs(weights, inputs) - targets) ** 2)
            adam.apply(tape.gradient(loss, weights))
        return tf.identity(weights[-1])

    def train(epochs: int) -> None:
        loop(tf.constant(epochs)).numpy()  # reading the result waits for it

    return per_epoch(train, few=10, many=110, repeats=2)


def against_plain_loop(mazes: MazeSettings) -> Times:
    """Against the faster of the loop with XLA and without."""
    theirs = min(_plain_loop(mazes, with_xla=True), _plain_loop(mazes, with_xla=False))
    return Times(_ours(mazes), theirs)


def _peak() -> float:
    """Return the operations per second in a large matrix product."""
    side = 1500
    square = np.ones((side, side), np.float32)
    tensor = tf.constant(square)
    times = []
    for _ in range(10):
        # Either library may leave the widest vectors unused.
        times.append(seconds(partial(np.matmul, square, square)))
        times.append(seconds(partial(tf.matmul, tensor, tensor)))
    return 2 * side**3 / min(times)


def against_peak(mazes: MazeSettings) -> Times:
    """Against what an epoch's recurrent products alone would take at the peak."""
    inputs, _ = _training_set(mazes)
    prefixes_with_a_next_step = sum(len(level.room_of) for level in prefix_tree(inputs)[:-1])
    operations_per_product = 2 * prefixes_with_a_next_step * UNITS * GATES * UNITS
    products = 3  # one forward, and two for the gradients
    return Times(_ours(mazes), products * operations_per_product / _peak())
