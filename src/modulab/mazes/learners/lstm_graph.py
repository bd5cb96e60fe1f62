"""The LSTM's outputs and gradients, as a TensorFlow graph.

Gradients are written out, so that the recurrent weights get one large product per epoch.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from modulab.mazes.learners.adam import Adam, Tensors
from modulab.mazes.learners.prefixes import prefix_tree
from modulab.mazes.learners.tensorflow_setup import tf, xla

HARD_SLOPE = 0.2  # of Keras 2.2.4's hard sigmoid


class Step(NamedTuple):
    """What the backward pass needs of one level; each is [prefix, unit]."""

    input_gate: tf.Tensor
    forget_gate: tf.Tensor
    candidate: tf.Tensor
    output_gate: tf.Tensor
    previous_cell: tf.Tensor
    squashed_cell: tf.Tensor
    hidden: tf.Tensor


def _stored(tensor: tf.Tensor) -> tf.Tensor:
    """The same tensor, which XLA may not fuse into its users."""
    return xla.optimization_barrier(tensor)[0]


def _spread(rows: tf.Tensor, index: np.ndarray) -> tf.Tensor:
    """`rows[index]`, at no cost where that would change nothing."""
    if np.array_equal(index, np.arange(len(index))):
        return rows
    return tf.gather(rows, index)


def _collect(rows: tf.Tensor, index: np.ndarray) -> tf.Tensor:
    """The transpose of `_spread`."""
    if np.array_equal(index, np.arange(len(index))):
        return rows
    return tf.math.unsorted_segment_sum(rows, index, index.max() + 1)


class Graph:
    """The computation for one set of input sequences. Weights and targets are arguments."""

    def __init__(self, inputs: np.ndarray, gates: str) -> None:
        self.levels = prefix_tree(inputs)
        self.hard = gates == "hard"
        self.prefixes = [len(level.room_of) for level in self.levels]
        self.rooms = np.concatenate([level.rooms for level in self.levels])
        # [sequence, step] -> row among the prefixes of all levels
        self.rows = np.column_stack([level.prefix_of for level in self.levels])
        self.rows += np.cumsum([0, *self.prefixes[:-1]])
        self._adam = Adam(self._gradients)

    def outputs(self, weights: list[np.ndarray]) -> np.ndarray:
        """[sequence, step, response]"""
        _, _, outputs = self._forward([tf.constant(w) for w in weights])
        return outputs.numpy()[self.rows]

    def train(
        self, weights: list[np.ndarray], targets: np.ndarray, rate: float, epochs: int
    ) -> list[np.ndarray]:
        """The weights after training towards targets [sequence, step, response]."""
        target_sums = np.zeros((sum(self.prefixes), targets.shape[2]), np.float32)
        np.add.at(target_sums, self.rows, targets)
        return self._adam.train(weights, target_sums, rate, epochs)

    def _gate(self, net: tf.Tensor) -> tf.Tensor:
        if self.hard:
            return tf.clip_by_value(HARD_SLOPE * net + 0.5, 0.0, 1.0)
        return tf.sigmoid(net)

    def _slope(self, gate: tf.Tensor) -> tf.Tensor:
        """The derivative of `_gate`, from its value."""
        if self.hard:
            return tf.where((gate > 0) & (gate < 1), HARD_SLOPE, 0.0)
        return gate * (1 - gate)

    def _forward(self, weights: Tensors) -> tuple[list[Step], tf.Tensor, tf.Tensor]:
        """Each level's state, and the hidden units and outputs of all the prefixes in turn."""
        kernel, recurrent, bias, dense, dense_bias = weights
        room_counts = [len(level.rooms) for level in self.levels]
        from_rooms = tf.split(tf.matmul(self.rooms, kernel) + bias, room_counts)
        steps: list[Step] = []
        cell = tf.zeros(())
        for level, from_room in zip(self.levels, from_rooms, strict=True):
            net = _spread(from_room, level.room_of)
            if steps:
                net += _spread(steps[-1].hidden @ recurrent, level.parent_of)
                cell = _spread(cell, level.parent_of)
            to_input, to_forget, to_candidate, to_output = tf.split(net, 4, axis=1)
            input_gate = self._gate(to_input)
            forget_gate = self._gate(to_forget)
            candidate = tf.tanh(to_candidate)
            output_gate = self._gate(to_output)
            previous = cell
            cell = forget_gate * previous + input_gate * candidate
            squashed = tf.tanh(cell)
            hidden = output_gate * squashed
            steps.append(
                Step(input_gate, forget_gate, candidate, output_gate, previous, squashed, hidden)
            )
        all_hidden = tf.concat([step.hidden for step in steps], axis=0)
        return steps, all_hidden, all_hidden @ dense + dense_bias

    def _net_gradient(self, step: Step, d_hidden: tf.Tensor, d_cell: tf.Tensor) -> tf.Tensor:
        """The gradient at one level's net inputs, [prefix, gate and unit]."""
        by_gate = [
            d_cell * step.candidate * self._slope(step.input_gate),
            d_cell * step.previous_cell * self._slope(step.forget_gate),
            d_cell * step.input_gate * (1 - step.candidate * step.candidate),
            d_hidden * step.squashed_cell * self._slope(step.output_gate),
        ]
        return tf.concat(by_gate, axis=1)

    def _gradients(self, weights: Tensors, target_sums: tf.Tensor) -> Tensors:
        """Of the mean squared error. A prefix counts once for each sequence that has it.

        Each `d_x` is the error's derivative with respect to x.
        """
        _, recurrent, _, dense, _ = weights
        steps, hidden, outputs = self._forward(weights)
        counts = np.bincount(self.rows.ravel()).astype(np.float32)[:, None]
        terms = self.rows.size * dense.shape[1]
        d_outputs = (outputs * counts - target_sums) * (2 / terms)
        from_outputs = tf.split(tf.matmul(d_outputs, dense, transpose_b=True), self.prefixes)
        transposed = _stored(tf.transpose(recurrent))

        d_hidden = d_cell = tf.zeros(())
        by_room: Tensors = []  # for each level, d_net summed over the prefixes that end in a room
        by_parent: Tensors = []  # and summed over the prefixes that share a parent
        for depth in reversed(range(len(steps))):
            level = self.levels[depth]
            step = steps[depth]
            d_hidden += from_outputs[depth]
            d_squashed = d_hidden * step.output_gate
            # Otherwise XLA works out the whole chain of later cells again, for each gate.
            d_cell = _stored(d_cell + d_squashed * (1 - step.squashed_cell * step.squashed_cell))
            d_net = self._net_gradient(step, d_hidden, d_cell)
            ends_in_room = np.eye(len(level.rooms), dtype=np.float32)[:, level.room_of]
            by_room.insert(0, tf.matmul(ends_in_room, d_net))
            if depth > 0:
                by_parent.insert(0, _collect(d_net, level.parent_of))
                d_hidden = by_parent[0] @ transposed
                d_cell = _collect(d_cell * step.forget_gate, level.parent_of)

        d_rooms = _stored(tf.concat(by_room, axis=0))
        # XLA's fast product takes no transposed operand on the left.
        parents = _stored(tf.transpose(hidden[: -self.prefixes[-1]]))
        d_kernel = tf.matmul(self.rooms.T, d_rooms)
        d_recurrent = parents @ tf.concat(by_parent, axis=0)
        d_bias = tf.reduce_sum(d_rooms, axis=0)
        d_dense = tf.matmul(hidden, d_outputs, transpose_a=True)
        d_dense_bias = tf.reduce_sum(d_outputs, axis=0)
        return [d_kernel, d_recurrent, d_bias, d_dense, d_dense_bias]


@lru_cache(maxsize=4)
def graph_for(inputs: bytes, shape: tuple[int, ...], gates: str) -> Graph:
    """Trials at one setting differ only in their targets, so they share one compilation."""
    return Graph(np.frombuffer(inputs, np.float32).reshape(shape), gates)
