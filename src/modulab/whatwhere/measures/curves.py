"""Learning curves: the wrong outputs of each network as it trains."""

import math
from collections.abc import Callable

import numpy as np

from modulab.files.columns import Columns, stack
from modulab.whatwhere.measures.learning_time import Learned, Training
from modulab.whatwhere.networks.trainer import Trainer

AT_ONCE = 128  # networks, between reports of progress


def _is_on_curve(epoch: int) -> bool:
    """Every epoch is at first, and then ever fewer: about 4 sqrt(n) of the first n."""
    spacing = 1 + math.isqrt(epoch) // 2
    return epoch % spacing == 0


def _points(
    trainer: Trainer, networks: np.ndarray, members: np.ndarray, epoch: int | np.ndarray
) -> Columns:
    """Test the members as they are now, and return a row for each."""
    points = {"network": members, "epoch": np.broadcast_to(epoch, len(members))}
    wrong = trainer.wrong_by_task(networks, members)
    for task, name in enumerate(trainer.network.task.names):
        points[f"wrong_{name}"] = wrong[:, task]
    return points


def _train_batch(
    trainer: Trainer, networks: np.ndarray, cap: int, seed: int, stop: bool
) -> tuple[Learned, Columns]:
    """Train networks side by side. Return their times, and the points of their curves."""
    everyone = np.arange(len(networks))
    training = Training(trainer, networks, [seed], stop=stop, exactly=True)
    points = [_points(trainer, networks, everyone, epoch=0)]
    for epoch in filter(_is_on_curve, range(1, cap)):
        training.train_round(epoch - training.epochs_done)
        learning = training.learning()
        if len(learning) == 0:
            break
        points.append(_points(trainer, networks, learning, epoch))
    if len(training.learning()) > 0:
        training.train_round(cap - training.epochs_done)
    learned = training.learned()
    last_epochs = learned.epochs if stop else cap
    points.append(_points(trainer, networks, everyone, last_epochs))
    return learned, stack(points)


def train_with_curves(
    trainer: Trainer,
    rows: np.ndarray,
    cap: int,
    seed: int,
    stop: bool,
    advance: Callable[[int], object],
) -> tuple[Columns, Columns]:
    """Train rows[network, size] in place: for `cap` epochs, or with `stop`, until each masters.

    `advance` is told how many more networks are done. Returns two tables:

    - for each network: `epochs`, `mastered`, and the outputs `wrong` at the end;
    - for each test of a network, from epoch 0 to its last: `network`, `epoch` and `wrong_TASK`.
    """
    outcomes = []
    curves = []
    for first in range(0, len(rows), AT_ONCE):
        batch = rows[first : first + AT_ONCE]
        learned, points = _train_batch(trainer, batch, cap, seed, stop)
        outcomes.append(learned._asdict() | {"wrong": trainer.wrong(batch)})
        curves.append(points | {"network": first + points["network"]})
        advance(len(batch))
    return stack(outcomes), stack(curves)
