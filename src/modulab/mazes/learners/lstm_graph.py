"""The LSTM's outputs and gradients, as a TensorFlow graph.

Gradients are written out, so that the recurrent weights get one large product per epoch.
"""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from modulab.mazes.learners.adam import Adam, Tensors
from modulab.mazes.learners.prefixes import prefix_tree
from modulab.mazes.learners.tensorflow_setup import tf, xla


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
    return rows if np.array_equal(index, np.arange(len(index))) else tf.gather(rows, index)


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
        _, _, outputs = self._forward([tf.constant(w) for w in weights])
        return outputs.numpy()[self.rows]

    def train(
        self, weights: list[np.ndarray], targets: np.ndarray, rate: float, epochs: int
    ) -> list[np.ndarray]:
        target_sums = np.zeros((sum(self.prefixes), targets.shape[2]), np.float32)
        np.add.at(target_sums, self.rows, targets)
        return self._adam.train(weights, target_sums, rate, epochs)

    def _gate(self, net: tf.Tensor) -> tf.Tensor:
        return tf.clip_by_value(0.2 * net + 0.5, 0.0, 1.0) if self.hard else tf.sigmoid(net)

    def _slope(self, gate: tf.Tensor) -> tf.Tensor:
        return tf.where((gate > 0) & (gate < 1), 0.2, 0.0) if self.hard else gate * (1 - gate)

    def _forward(self, weights: Tensors) -> tuple[list[Step], tf.Tensor, tf.Tensor]:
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
            i, f, g, o = tf.split(net, 4, axis=1)
            i, f, g, o = self._gate(i), self._gate(f), tf.tanh(g), self._gate(o)
            previous, cell = cell, f * cell + i * g
            squashed = tf.tanh(cell)
            steps.append(Step(i, f, g, o, previous, squashed, o * squashed))
        hidden = tf.concat([step.hidden for step in steps], axis=0)
        return steps, hidden, hidden @ dense + dense_bias

    def _gradients(self, weights: Tensors, target_sums: tf.Tensor) -> Tensors:
        """Of the mean squared error. A prefix counts once for each sequence that has it."""
        _, recurrent, _, dense, _ = weights
        steps, hidden, outputs = self._forward(weights)
        counts = np.bincount(self.rows.ravel()).astype(np.float32)[:, None]
        d_outputs = (outputs * counts - target_sums) * (2 / (self.rows.size * dense.shape[1]))
        from_outputs = tf.split(tf.matmul(d_outputs, dense, transpose_b=True), self.prefixes)
        transposed = _stored(tf.transpose(recurrent))
        d_hidden = d_cell = tf.zeros(())
        by_room: Tensors = []
        by_parent: Tensors = []
        for depth in reversed(range(len(steps))):
            level, (i, f, g, o, previous, squashed, _) = self.levels[depth], steps[depth]
            d_hidden += from_outputs[depth]
            # Otherwise XLA works out the whole chain of later cells again, for each gate.
            d_cell = _stored(d_cell + d_hidden * o * (1 - squashed * squashed))
            d_gates = [
                d_cell * g * self._slope(i),
                d_cell * previous * self._slope(f),
                d_cell * i * (1 - g * g),
                d_hidden * squashed * self._slope(o),
            ]
            d_net = tf.concat(d_gates, axis=1)
            members = np.eye(len(level.rooms), dtype=np.float32)[:, level.room_of]
            by_room.insert(0, tf.matmul(members, d_net))
            if depth:
                by_parent.insert(0, _collect(d_net, level.parent_of))
                d_hidden = by_parent[0] @ transposed
                d_cell = _collect(d_cell * f, level.parent_of)
        d_rooms = _stored(tf.concat(by_room, axis=0))
        # XLA's fast product takes no transposed operand on the left.
        parents = _stored(tf.transpose(hidden[: -self.prefixes[-1]]))
        return [
            tf.matmul(self.rooms.T, d_rooms),
            parents @ tf.concat(by_parent, axis=0),
            tf.reduce_sum(d_rooms, axis=0),
            tf.matmul(hidden, d_outputs, transpose_a=True),
            tf.reduce_sum(d_outputs, axis=0),
        ]


@lru_cache(maxsize=4)
def graph_for(inputs: bytes, shape: tuple[int, ...], gates: str) -> Graph:
    """Trials at one setting differ only in their targets, so they share one compilation."""
    return Graph(np.frombuffer(inputs, np.float32).reshape(shape), gates)
