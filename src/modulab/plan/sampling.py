"""A balanced sample of the combinations of several keys' levels."""

import random
from collections import Counter

type Row = tuple[int, ...]  # the number of a level, for each key

EFFORT = 12_800  # rows that are dealt for each key, over all tries


def _with_another_key(rows: list[Row], levels: int, rng: random.Random) -> list[Row]:
    """Deal the key's levels in turn. Rows that are alike so far are dealt together, and so part."""
    place = {row: rng.random() for row in dict.fromkeys(rows)}
    shuffled = sorted(rows, key=lambda row: place[row])
    return [(*row, turn % levels) for turn, row in enumerate(shuffled)]


def _imbalance(rows: list[Row]) -> int:
    """Least where the last key's levels meet each other key's levels equally often."""
    meetings: Counter[tuple[int, int, int]] = Counter()
    for row in rows:
        meetings.update((key, level, row[-1]) for key, level in enumerate(row))
    return sum(times**2 for times in meetings.values())


def balanced_sample(sizes: list[int], count: int, seed: int) -> list[Row]:
    """`count` different rows, with each key's levels equally often and its pairs nearly so.

    `sizes` has each key's number of levels.
    """
    rng = random.Random(seed)
    rows: list[Row] = [()] * count
    tries = 1 + EFFORT // count
    for levels in sizes:
        deals = [_with_another_key(rows, levels, rng) for _ in range(tries)]
        rows = min(deals, key=_imbalance)
    return sorted(rows)
