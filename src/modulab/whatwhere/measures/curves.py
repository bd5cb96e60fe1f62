"""Learning curves: the wrong outputs of each network as it trains."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from modulab.files.columns import Columns, stack
from modulab.whatwhere.measures.learning_time import train_to_mastery
from modulab.whatwhere.networks.trainer import Trainer

AT_ONCE = 128  # networks, between reports of progress


def train_with_curves(
    trainer: Trainer,
    rows: np.ndarray,
    cap: int,
    seed: int,
    stop: bool,
    advance: Callable[[int], object],
) -> tuple[Columns, Columns]:
    """Train in place. Return a row for each network, and one for each of its tests."""
    parts, curves = [], []

    def note(first: int, epoch: Any, members: np.ndarray, due: bool = False) -> None:
        if due or epoch % (1 + math.isqrt(epoch) // 2) == 0:  # more sparsely as time goes on
            wrong = trainer.wrong_by_task(rows[first + members])
            by_task = {
                f"wrong_{name}": wrong[:, k] for k, name in enumerate(trainer.network.task.names)
            }
            curves.append({"network": first + members, "epoch": epoch} | by_task)

    for first in range(0, len(rows), AT_ONCE):
        part = rows[first : first + AT_ONCE]
        note(first, 0, everyone := np.arange(len(part)))
        learned = train_to_mastery(trainer, part, cap, [seed], stop, partial(note, first))
        note(first, learned.epochs if stop else cap, everyone, due=True)
        parts.append(learned._asdict() | {"wrong": trainer.wrong(part)})
        advance(len(part))
    return stack(parts), stack(curves)
