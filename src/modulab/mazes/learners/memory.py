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
    The current view is the first span. `dense` applies the size limit for windows that will be so.
    """
    sequences, steps, marks = inputs.shape
    rooms = sparse.csr_array(inputs.reshape(-1, marks))
    age = np.subtract.outer(range(steps), range(steps))  # [step, step that is remembered]
    boundaries = np.cumsum([0, *window_spans(inputs.shape, durations, dense)])
    spans = []
    for newest, oldest in pairwise(boundaries):
        in_span = sparse.csr_array((newest <= age) & (age < oldest))
        # One copy along the diagonal for each sequence, so that none remembers another.
        summing = sparse.kron(sparse.eye_array(sequences), in_span, "csr").astype(inputs.dtype)
        span = (summing @ rooms).sorted_indices()
        span.data /= int(oldest - newest)
        spans.append(span)
    return {"history": sparse.hstack(spans, "csr"), "current": spans[0]}


def _first_equal_rows(inputs: sparse.csr_array) -> np.ndarray:
    """For each row, the index of the first row that equals it."""
    first_with: dict[bytes, int] = {}
    firsts = []
    for index, (start, end) in enumerate(pairwise(inputs.indptr)):
        content = inputs.indices[start:end].tobytes() + inputs.data[start:end].tobytes()
        firsts.append(first_with.setdefault(content, index))
    return np.array(firsts)


def training_rows(inputs: sparse.csr_array, targets: np.ndarray) -> Rows:
    """The rows of one view to train on, given targets [sequence, step, response].

    As the author does, a row is dropped only if the first row with its input has its response.
    """
    responses = targets.argmax(axis=2).ravel()
    first = _first_equal_rows(inputs)
    is_first = first == np.arange(len(first))
    differs_from_first = responses != responses[first]
    conflicting = np.isin(first, first[differs_from_first])
    kept = is_first | differs_from_first
    return Rows(inputs[kept], responses[kept], conflicting[kept])
