"""Full-batch Adam as Keras has it, with all epochs in one TensorFlow loop."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from modulab.mazes.learners.tensorflow_setup import compiled, tf

BETA_1 = 0.9
BETA_2 = 0.999
EPSILON = 1e-7

type Tensors = list[tf.Tensor]
type Gradients = Callable[[Tensors, Any], Tensors]  # of weights and data


def _loop(
    gradients_of: Gradients, weights: Tensors, data: Any, rate: tf.Tensor, epochs: tf.Tensor
) -> Tensors:
    """Return the weights after these epochs of full-batch Adam, as one TensorFlow loop."""

    def epoch(done: tf.Tensor, weights: Tensors, means: Tensors, squares: Tensors) -> tuple:
        """`means` and `squares` are the running means of the gradients and of their squares."""
        done += 1
        step_size = rate * tf.sqrt(1 - BETA_2**done) / (1 - BETA_1**done)
        new_weights, new_means, new_squares = [], [], []
        each_array = zip(weights, gradients_of(weights, data), means, squares, strict=True)
        for weight, gradient, mean, square in each_array:
            mean += (gradient - mean) * (1 - BETA_1)
            square += (gradient * gradient - square) * (1 - BETA_2)
            new_weights.append(weight - step_size * mean / (tf.sqrt(square) + EPSILON))
            new_means.append(mean)
            new_squares.append(square)
        return done, new_weights, new_means, new_squares

    zeros = [tf.zeros_like(weight) for weight in weights]
    start = (tf.zeros(()), weights, zeros, zeros)
    _, trained, _, _ = tf.while_loop(lambda done, *_: done < epochs, epoch, start)
    return trained


class Adam:
    """Compiled once for each shape of weights and data."""

    def __init__(self, gradients_of: Gradients) -> None:
        self._compiled = compiled(partial(_loop, gradients_of))

    def train(
        self, weights: list[np.ndarray], data: Any, rate: float, epochs: int
    ) -> list[np.ndarray]:
        """The weights after `epochs` steps. `data` is arrays, which `gradients_of` is passed."""
        arguments = (weights, data, np.float32(rate), np.float32(epochs))
        trained = self._compiled(*tf.nest.map_structure(tf.constant, arguments))
        return [weight.numpy() for weight in trained]
