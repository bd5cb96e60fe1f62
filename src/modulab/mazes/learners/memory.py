"""What Morphognosis sees and stores: windows of rooms, and the training rows made of them."""

from itertools import pairwise
from typing import NamedTuple

import numpy as np
from scipy import sparse

from modulab.settings.window import window_spans


class Rows(NamedTuple):
    inputs: sparse.csr_array  # [row, attribute]
    responses: np.ndarray  # [row]
    conflicting: np.ndarray  # [row]: whether its input also has another response


def views(
    inputs: np.ndarray, durations: list[int] | None, dense: bool = False
) -> dict[str, sparse.csr_array]:
    """Each step's input to the "history" and "current" stores, [sequence and step, attribute].

    The history is consecutive spans of rooms, newest first, each averaged over its duration.
    """
    sequences, steps, marks = inputs.shape
    rooms, spans = sparse.csr_array(inputs.reshape(-1, marks)), []
    age = np.subtract.outer(range(steps), range(steps))
    for newest, oldest in pairwise(np.cumsum([0, *window_spans(inputs.shape, durations, dense)])):
        within = sparse.csr_array((newest <= age) & (age < oldest))
        each = sparse.kron(sparse.eye_array(sequences), within, "csr").astype(inputs.dtype)
        spans.append((each @ rooms).sorted_indices())
        spans[-1].data /= int(oldest - newest)
    return {"history": sparse.hstack(spans, "csr"), "current": spans[0]}


def training_rows(inputs: sparse.csr_array, targets: np.ndarray) -> Rows:
    """Drop a row only if the first row with its input has its response, as the author does."""
    responses = targets.argmax(axis=2).ravel()
    seen: dict[bytes, int] = {}
    rows = (
        inputs.indices[a:b].tobytes() + inputs.data[a:b].tobytes()
        for a, b in pairwise(inputs.indptr)
    )
    first = np.array([seen.setdefault(row, index) for index, row in enumerate(rows)])
    differs = responses != responses[first]
    kept = differs | (first == np.arange(len(first)))
    return Rows(inputs[kept], responses[kept], np.isin(first, first[differs])[kept])
