"""Maze data sets, value for value as Portegys's generator makes them."""

import random
from typing import NamedTuple

import numpy as np

from modulab.settings.mazes import MazeSettings

ROOM_TYPES = ("begin", "entry", "interior", "end", "blank")


class Sequences(NamedTuple):
    """Walks through mazes, as arrays of 0 and 1."""

    inputs: np.ndarray  # [sequence, step, mark]
    targets: np.ndarray  # [sequence, step, response], one-hot; the last response is wait

    @property
    def doors(self) -> int:
        return self.targets.shape[2] - 1

    @property
    def responses(self) -> np.ndarray:
        return self.targets.argmax(axis=2)

    @property
    def room_types(self) -> np.ndarray:
        """For each step, an index into ROOM_TYPES."""
        doors = self.doors
        groups = np.split(self.inputs, [doors, -doors - 1, -doors], axis=2)
        return np.select([group.any(axis=2) for group in groups], range(4), default=4)


class Dataset(NamedTuple):
    train: Sequences
    test: Sequences


def generate(settings: MazeSettings, seed: int) -> Dataset:
    """Context and independent mazes to train on, and their untried combinations to test on."""
    doors, length = settings.doors, settings.length
    mazes = settings.context_mazes + settings.independent_mazes
    marks = np.eye(2 * doors + mazes + 1, dtype=np.uint8)
    begin, entry, interior = marks[:doors], marks[doors : doors + mazes], marks[doors + mazes]
    end = marks[-doors:].sum(axis=0, dtype=np.uint8)
    blank = np.zeros_like(end)
    wait = (blank, doors)

    draw = random.Random(seed)
    walks = [
        [(room, draw.randrange(doors)) for room in [entry[maze]] + [interior] * length]
        for maze in range(mazes)
    ]
    context, independent = walks[: settings.context_mazes], walks[settings.context_mazes :]

    def within_each_context(inner_walks: list) -> list:
        return [
            [(begin[door], door), *walk, (end, door)]
            for door in range(doors)
            for walk in inner_walks
        ]

    def as_arrays(sequences: list) -> Sequences:
        inputs = np.array([[room for room, _ in steps] for steps in sequences])
        responses = np.array([[response for _, response in steps] for steps in sequences])
        return Sequences(inputs, np.eye(doors + 1, dtype=np.uint8)[responses])

    associations = [
        [(begin[door], door), (end, door)]
        + [wait if settings.wait_in_blank_rooms else (blank, door)] * (length + 1)
        for door in range(doors)
    ]
    alone = [
        [wait, *walk, wait] if settings.shift_independent_mazes else [*walk, wait, wait]
        for walk in independent
    ]
    return Dataset(
        train=as_arrays(associations + within_each_context(context) + alone),
        test=as_arrays(within_each_context(independent)),
    )
