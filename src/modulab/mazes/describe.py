"""Sequences as lines of text."""

import numpy as np

from modulab.mazes.dataset import ROOM_TYPES, Sequences

KEY = "Each step is room>door. A wrong response follows the correct one, as [not ...]."


def _room_name(room_type: str, marks: np.ndarray, doors: int) -> str:
    """A begin room is numbered by its door, and an entry room by its maze."""
    if room_type == "begin":
        return f"begin{marks.argmax()}"
    if room_type == "entry":
        return f"entry{marks.argmax() - doors}"
    return room_type


def describe(sequences: Sequences, responses: np.ndarray) -> list[str]:
    """A numbered line for each sequence, which marks any wrong `responses` [sequence, step]."""
    doors = sequences.doors
    room_types = sequences.room_types
    correct = sequences.responses
    response_names = [*map(str, range(doors)), "wait"]
    lines = []
    for index, rooms in enumerate(sequences.inputs):
        steps = []
        for step, marks in enumerate(rooms):
            room = _room_name(ROOM_TYPES[room_types[index, step]], marks, doors)
            right = response_names[correct[index, step]]
            given = response_names[responses[index, step]]
            steps.append(f"{room}>{right}" if given == right else f"{room}>{right}[not {given}]")
        lines.append(f"{index + 1:5}  {' '.join(steps)}")
    return lines


def describe_errors(sequences: Sequences, responses: np.ndarray) -> list[str]:
    """The lines of `describe` for the sequences that have a wrong response."""
    lines = describe(sequences, responses)
    has_error = (responses != sequences.responses).any(axis=1)
    return [lines[index] for index in np.flatnonzero(has_error)]
