"""Sequences as a tree of prefixes. A recurrent network need compute each prefix only once."""

from typing import NamedTuple

import numpy as np


class Level(NamedTuple):
    """The distinct prefixes of one length."""

    rooms: np.ndarray  # [room, mark]: the distinct rooms that they end in
    room_of: np.ndarray  # [prefix]
    parent_of: np.ndarray  # [prefix]: its place in the level before
    prefix_of: np.ndarray  # [sequence]


def prefix_tree(inputs: np.ndarray) -> list[Level]:
    """A level for each step of inputs [sequence, step, mark]."""
    levels = []
    prefix_of = np.zeros(len(inputs), dtype=int)
    for step in inputs.swapaxes(0, 1):
        rooms, room_of_sequence = np.unique(step, axis=0, return_inverse=True)
        # A prefix is its parent and one more room. Here the pair is written as one number.
        pairs, prefix_of = np.unique(prefix_of * len(rooms) + room_of_sequence, return_inverse=True)
        parent_of, room_of = np.divmod(pairs, len(rooms))
        levels.append(Level(rooms, room_of, parent_of, prefix_of))
    return levels
