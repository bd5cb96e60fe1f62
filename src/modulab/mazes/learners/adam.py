"""Full-batch Adam as Keras has it, with all epochs in one TensorFlow loop."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from modulab.mazes.learners.tensorflow_setup import compiled, tf

BETA_1, BETA_2, EPSILON = 0.9, 0.999, 1e-7

Tensors = list[tf.Tensor]
Gradients = Callable[[Tensors, Any], Tensors]  # of weights and data


def _loop(
    gradients_of: Gradients, weights: Tensors, data: Any, rate: tf.Tensor, epochs: tf.Tensor
) -> Tensors:
    def epoch(done: tf.Tensor, weights: Tensors, means: Tensors, squares: Tensors) -> tuple:
        gradients = gradients_of(weights, data)
        done += 1
        size = rate * tf.sqrt(1 - BETA_2**done) / (1 - BETA_1**done)
        means = [m + (g - m) * (1 - BETA_1) for m, g in zip(means, gradients, strict=True)]
        squares = [s + (g * g - s) * (1 - BETA_2) for s, g in zip(squares, gradients, strict=True)]
        weights = [
            w - size * m / (tf.sqrt(s) + EPSILON)
            for w, m, s in zip(weights, means, squares, strict=True)
        ]
        return done, weights, means, squares

    zeros = [tf.zeros_like(w) for w in weights]
    start = (tf.zeros(()), weights, zeros, zeros)
    return tf.while_loop(lambda done, *_: done < epochs, epoch, start)[1]


class Adam:
    """Compiled once for each shape of weights and data."""

    def __init__(self, gradients_of: Gradients) -> None:
        self._compiled = compiled(partial(_loop, gradients_of))

    def train(
        self, weights: list[np.ndarray], data: Any, rate: float, epochs: int
    ) -> list[np.ndarray]:
        arguments = (weights, data, np.float32(rate), np.float32(epochs))
        return [w.numpy() for w in self._compiled(*tf.nest.map_structure(tf.constant, arguments))]
