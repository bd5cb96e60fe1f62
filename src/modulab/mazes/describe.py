"""Sequences as lines of text."""

import numpy as np

from modulab.mazes.dataset import ROOM_TYPES, Sequences

KEY = "Each step is room>door. A wrong response follows the correct one, as [not ...]."


def describe(
    sequences: Sequences, responses: np.ndarray | None = None, only: int | None = None
) -> list[str]:
    """Every sequence or, given a learner's responses, those that it got wrong, or `only` one."""
    doors, correct = sequences.doors, sequences.responses
    given = correct if responses is None else responses
    names = [*map(str, range(doors)), "wait"]
    first_marks, room_types = sequences.inputs.argmax(axis=2), sequences.room_types

    def step(place: tuple[int, int]) -> str:
        room, mark = ROOM_TYPES[room_types[place]], first_marks[place]
        number = {"begin": mark, "entry": mark - doors}.get(room, "")
        slip = f"[not {names[given[place]]}]" if given[place] != correct[place] else ""
        return f"{room}{number}>{names[correct[place]]}{slip}"

    return [
        f"{index + 1:5}  " + " ".join(step((index, k)) for k in range(correct.shape[1]))
        for index in range(len(correct))
        if (
            index + 1 == only
            if only
            else responses is None or (given[index] != correct[index]).any()
        )
    ]
