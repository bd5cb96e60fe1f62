"""Scoring a learner's responses."""

import numpy as np

from modulab.mazes.dataset import ROOM_TYPES, Sequences


def score(sequences: Sequences, responses: np.ndarray) -> dict[str, int]:
    """Count the sequences that `responses` [sequence, step] get wholly right.

    They are counted again with blank rooms ignored. Errors and rooms are counted by room type.
    """
    wrong = responses != sequences.responses
    room_types = sequences.room_types
    marked = room_types != ROOM_TYPES.index("blank")
    scores = {
        "correct": np.sum(~wrong.any(axis=1)),
        "total": len(wrong),
        "correct_without_blanks": np.sum(~(wrong & marked).any(axis=1)),
    }
    for index, name in enumerate(ROOM_TYPES):
        scores[f"{name}_errors"] = np.sum(wrong & (room_types == index))
        scores[f"{name}_rooms"] = np.sum(room_types == index)
    return {name: int(value) for name, value in scores.items()}
