"""Layers as plain TensorFlow functions, which compute and start as Keras 3's do.

Keras itself would follow the user's choice of backend and precision, and draw from their random
numbers. Here a layer gets each of its weights by calling `take`, always in the same order.
"""

import math
from collections.abc import Callable

import numpy as np

from modulab.mazes.learners.tensorflow_setup import tf

type Shape = tuple[int, ...]
type Initialiser = Callable[[Shape, int], tf.Tensor]  # of a shape and a seed
type Take = Callable[[Initialiser, Shape], tf.Tensor]  # gives the network's next weights

VARIANCE_FLOOR = 1e-3
HIDDEN_FROM_VIEW = -1e9  # an attention score that the softmax makes 0


def zeros(shape: Shape, seed: int) -> tf.Tensor:
    return tf.zeros(shape)


def ones(shape: Shape, seed: int) -> tf.Tensor:
    return tf.ones(shape)


def glorot(shape: Shape, seed: int) -> tf.Tensor:
    limit = math.sqrt(6 / sum(shape))
    return tf.random.stateless_uniform(shape, [seed, 0], -limit, limit)


def orthogonal(shape: Shape, seed: int) -> tf.Tensor:
    """Orthonormal rows, of which there must be no more than columns."""
    q, r = tf.linalg.qr(tf.random.stateless_normal(shape[::-1], [seed, 0]))
    return tf.transpose(q * tf.sign(tf.linalg.diag_part(r)))


def dense(take: Take, inputs: tf.Tensor, units: int) -> tf.Tensor:
    """[sequence, step, input] -> [sequence, step, unit], with no activation."""
    kernel = take(glorot, (inputs.shape[-1], units))
    bias = take(zeros, (units,))
    return tf.nn.bias_add(tf.tensordot(inputs, kernel, axes=[[-1], [0]]), bias)


def normalised(take: Take, inputs: tf.Tensor) -> tf.Tensor:
    """Layer normalisation of each step of [sequence, step, unit]."""
    scale = take(ones, (inputs.shape[-1],))
    shift = take(zeros, (inputs.shape[-1],))
    mean, variance = tf.nn.moments(inputs, [2], keepdims=True)
    factor = tf.math.rsqrt(variance + VARIANCE_FLOOR) * scale
    return (inputs - mean) * factor + shift


def gru(take: Take, inputs: tf.Tensor, units: int) -> tf.Tensor:
    """[sequence, step, input] -> [sequence, step, unit]. The reset gate acts after the product."""
    kernel = take(glorot, (inputs.shape[-1], 3 * units))
    recurrent = take(orthogonal, (units, 3 * units))
    biases = take(zeros, (2, 3 * units))
    state = tf.zeros((inputs.shape[0], units))
    states = []
    for step in tf.unstack(tf.transpose(inputs, (1, 0, 2))):
        input_bias, state_bias = tf.unstack(biases)
        from_input = tf.nn.bias_add(step @ kernel, input_bias)
        input_update, input_reset, input_candidate = tf.split(from_input, 3, axis=1)
        from_state = state @ recurrent + state_bias
        update = tf.sigmoid(input_update + from_state[:, :units])
        reset = tf.sigmoid(input_reset + from_state[:, units : 2 * units])
        candidate = tf.tanh(input_candidate + reset * from_state[:, 2 * units :])
        state = update * state + (1 - update) * candidate
        states.append(state)
    return tf.transpose(tf.stack(states), (1, 0, 2))


def attention(take: Take, inputs: tf.Tensor, heads: int) -> tf.Tensor:
    """Causal self-attention over [sequence, step, unit].

    Its only clock is a learned bias for each head and distance.
    """
    _, steps, units = inputs.shape
    head_size = math.ceil(units / heads)
    by_distance = take(zeros, (heads, steps))

    def projection() -> tf.Tensor:
        """[sequence, head, step, unit of the head]"""
        projected = dense(take, inputs, heads * head_size)
        return tf.transpose(tf.reshape(projected, (-1, steps, heads, head_size)), (0, 2, 1, 3))

    query = projection()
    key = projection()
    value = projection()
    distance = np.subtract.outer(range(steps), range(steps))  # [step, step attended to]
    bias = tf.gather(by_distance, abs(distance), axis=1)
    scores = tf.matmul(query, key, transpose_b=True) / head_size**0.5 + bias
    attended = tf.nn.softmax(tf.where(distance >= 0, scores, HIDDEN_FROM_VIEW)) @ value
    joined = tf.reshape(tf.transpose(attended, (0, 2, 1, 3)), (-1, steps, heads * head_size))
    return dense(take, joined, units)
