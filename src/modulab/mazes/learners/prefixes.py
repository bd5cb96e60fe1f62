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
    levels = []
    prefix_of = np.zeros(len(inputs), dtype=int)
    for step in inputs.swapaxes(0, 1):
        rooms, room_of = np.unique(step, axis=0, return_inverse=True)
        prefixes, prefix_of = np.unique(prefix_of * len(rooms) + room_of, return_inverse=True)
        levels.append(Level(rooms, prefixes % len(rooms), prefixes // len(rooms), prefix_of))
    return levels
