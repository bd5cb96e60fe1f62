"""How far back Morphognosis looks, and how large that may be."""

import math

from modulab.errors import InputError

AUTHOR_WINDOW = 15
MAX_WINDOW_VALUES, MAX_DENSE_VALUES = 400_000_000, 50_000_000


def window_spans(shape: tuple[int, ...], durations: list[int] | None, dense: bool) -> list[int]:
    """The rooms in each span of the window, newest first, for inputs [sequence, step, mark].

    A user's classifier gets the windows `dense`, and so has a lower limit on their size.
    """
    _, steps, _ = shape
    spans = durations or [1] * max(AUTHOR_WINDOW, steps)
    size = math.prod(shape) * len(spans)
    limit = MAX_DENSE_VALUES if dense else MAX_WINDOW_VALUES
    if size > limit:
        raise InputError(f"these mazes' windows hold {size:,} values; the limit is {limit:,}")
    return spans
