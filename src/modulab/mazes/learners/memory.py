"""What Morphognosis sees and stores: windows of rooms, and the training rows made of them."""

from typing import NamedTuple

import numpy as np

from modulab.errors import InputError

AUTHOR_WINDOW = 15
MAX_VALUES = 400_000_000


class Rows(NamedTuple):
    inputs: np.ndarray  # [row, attribute]
    responses: np.ndarray  # [row]
    conflicting: np.ndarray  # [row]: whether its input also has another response


def views(inputs: np.ndarray, durations: list[int] | None) -> dict[str, np.ndarray]:
    """Each step's input to the "history" and "current" stores, [sequence and step, attribute].

    The history is consecutive spans of rooms, newest first, each averaged over its duration.
    """
    sequences, steps, marks = inputs.shape
    durations = durations or [1] * max(AUTHOR_WINDOW, steps)
    if (size := inputs.size * len(durations)) > MAX_VALUES:
        raise InputError(f"these mazes' windows hold {size:,} values; the limit is {MAX_VALUES:,}")
    totals = np.pad(inputs.cumsum(axis=1), [(0, 0), (1, 0), (0, 0)])
    history = np.empty((sequences, steps, len(durations), marks), inputs.dtype)
    newest = np.arange(1, steps + 1)
    for span, duration in enumerate(durations):
        oldest = np.maximum(newest - duration, 0)
        history[:, :, span] = (totals[:, newest] - totals[:, oldest]) / duration
        newest = oldest
    history = history.reshape(sequences * steps, -1)
    return {"history": history, "current": history[:, :marks]}


def training_rows(inputs: np.ndarray, targets: np.ndarray) -> Rows:
    """Drop a row only if the first row with its input has its response, as the author does."""
    responses = targets.argmax(axis=2).ravel()
    seen: dict[bytes, int] = {}
    first = np.array([seen.setdefault(row.tobytes(), index) for index, row in enumerate(inputs)])
    differs = responses != responses[first]
    kept = differs | (first == np.arange(len(first)))
    return Rows(inputs[kept], responses[kept], np.isin(first, first[differs])[kept])
