"""Maze data sets, value for value as Portegys's generator makes them."""

import random
from collections.abc import Sequence
from typing import NamedTuple, Self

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
        """The correct ones, [sequence, step]."""
        return self.targets.argmax(axis=2)

    @property
    def room_types(self) -> np.ndarray:
        """[sequence, step], as indices into ROOM_TYPES."""
        # The marks run: begin (one for each door), entry (each maze), interior, end (each door).
        doors = self.doors
        groups = np.split(self.inputs, [doors, -doors - 1, -doors], axis=2)
        is_marked = [group.any(axis=2) for group in groups]
        return np.select(is_marked, range(len(groups)), default=ROOM_TYPES.index("blank"))


class Dataset(NamedTuple):
    train: Sequences
    test: Sequences

    @property
    def splits(self) -> dict[str, Sequences]:
        return {"train": self.train, "test": self.test}

    @property
    def arrays(self) -> list[np.ndarray]:
        """In the order of the author's file."""
        return [self.train.inputs, self.train.targets, self.test.inputs, self.test.targets]

    @classmethod
    def from_arrays(cls, arrays: Sequence[np.ndarray]) -> Self:
        """From the training inputs and targets, then the test inputs and targets."""
        train_inputs, train_targets, test_inputs, test_targets = arrays
        return cls(Sequences(train_inputs, train_targets), Sequences(test_inputs, test_targets))


class Step(NamedTuple):
    room: np.ndarray  # [mark]
    response: int  # a door, or the number of doors for wait


type Walk = list[Step]


class Rooms(NamedTuple):
    """The marks of each type of room."""

    begin: np.ndarray  # [door, mark]
    entry: np.ndarray  # [maze, mark]
    interior: np.ndarray  # [mark]
    end: np.ndarray  # [mark]
    blank: np.ndarray  # [mark]


def _rooms(doors: int, mazes: int) -> Rooms:
    """Return each room's marks. An end room has one for every door."""
    marks = np.eye(2 * doors + mazes + 1, dtype=np.uint8)
    return Rooms(
        begin=marks[:doors],
        entry=marks[doors : doors + mazes],
        interior=marks[doors + mazes],
        end=marks[-doors:].sum(axis=0, dtype=np.uint8),
        blank=np.zeros(len(marks), np.uint8),
    )


def _mazes(rooms: Rooms, doors: int, length: int, seed: int) -> list[Walk]:
    """The way through each maze: a door at random in its entry room and in each interior room."""
    draw = random.Random(seed)
    mazes = []
    for entry in rooms.entry:
        passed = [entry] + [rooms.interior] * length
        mazes.append([Step(room, draw.randrange(doors)) for room in passed])
    return mazes


def _within_each_context(mazes: list[Walk], rooms: Rooms) -> list[Walk]:
    """Each maze between a begin room and an end room, which must both get that context's door."""
    walks = []
    for door, begin in enumerate(rooms.begin):
        for maze in mazes:
            walks.append([Step(begin, door), *maze, Step(rooms.end, door)])
    return walks


def _as_arrays(walks: list[Walk], doors: int) -> Sequences:
    inputs, responses = [], []
    for walk in walks:
        inputs.append([step.room for step in walk])
        responses.append([step.response for step in walk])
    one_hot = np.eye(doors + 1, dtype=np.uint8)
    return Sequences(np.array(inputs), one_hot[np.array(responses)])


def generate(settings: MazeSettings, seed: int) -> Dataset:
    """Context and independent mazes to train on, and their untried combinations to test on."""
    doors = settings.doors
    rooms = _rooms(doors, settings.context_mazes + settings.independent_mazes)
    mazes = _mazes(rooms, doors, settings.length, seed)
    context_mazes = mazes[: settings.context_mazes]
    independent_mazes = mazes[settings.context_mazes :]
    wait = Step(rooms.blank, doors)

    training = []
    for door, begin in enumerate(rooms.begin):
        # The author pads these with blank rooms whose target is still the door.
        padding = wait if settings.wait_in_blank_rooms else Step(rooms.blank, door)
        association = [Step(begin, door), Step(rooms.end, door)]
        training.append(association + [padding] * (settings.length + 1))
    training += _within_each_context(context_mazes, rooms)
    for maze in independent_mazes:
        if settings.shift_independent_mazes:
            training.append([wait, *maze, wait])
        else:
            training.append([*maze, wait, wait])

    testing = _within_each_context(independent_mazes, rooms)
    return Dataset(train=_as_arrays(training, doors), test=_as_arrays(testing, doors))
