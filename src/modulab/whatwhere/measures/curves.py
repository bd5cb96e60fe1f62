"""Learning curves: the wrong outputs of each network as it trains."""

from collections.abc import Callable

import numpy as np

from modulab.files.columns import Columns, stack
from modulab.whatwhere.measures.learning_time import train_to_mastery
from modulab.whatwhere.networks.kernel.batch import NO_FULL_TEST
from modulab.whatwhere.networks.trainer import Curves, Trainer

AT_ONCE = 128  # networks, between reports of progress


def _epochs_on_curve(cap: int) -> np.ndarray:
    """Return every epoch at first, and then ever fewer: about 4 sqrt(cap) in all."""
    epochs = np.arange(1, cap + 1)
    spacing = 1 + np.sqrt(epochs).astype(int) // 2
    return epochs[epochs % spacing == 0]


def _points(trainer: Trainer, network: np.ndarray, epoch: np.ndarray, wrong: np.ndarray) -> Columns:
    """Return a table, from each point's network, its epoch and wrong[point, task]."""
    points = {"network": network, "epoch": epoch}
    for task, name in enumerate(trainer.network.task.names):
        points[f"wrong_{name}"] = wrong[:, task]
    return points


def _train_batch(
    trainer: Trainer, networks: np.ndarray, cap: int, seed: int, stop: bool
) -> tuple[Columns, Columns]:
    """Train networks side by side. Return their rows of `train_with_curves`'s two tables."""
    epochs = _epochs_on_curve(cap)
    test_after = np.full(cap, NO_FULL_TEST)
    test_after[epochs - 1] = np.arange(len(epochs))
    at_birth = trainer.wrong_by_task(networks)
    curves = Curves(test_after, wrong=np.zeros((len(epochs), *at_birth.shape), np.int64))
    learned = train_to_mastery(trainer, networks, cap, [seed], stop, exactly=True, curves=curves)
    at_end = trainer.wrong_by_task(networks)

    everyone = np.arange(len(networks))
    last_epochs = learned.epochs if stop else np.full(len(networks), cap)
    test, network = np.nonzero(epochs[:, None] < last_epochs)
    points = [
        _points(trainer, everyone, np.zeros_like(everyone), at_birth),
        _points(trainer, network, epochs[test], curves.wrong[test, network]),
        _points(trainer, everyone, last_epochs, at_end),
    ]
    return learned._asdict() | {"wrong": at_end.sum(axis=1)}, stack(points)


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
        outcome, points = _train_batch(trainer, batch, cap, seed, stop)
        outcomes.append(outcome)
        curves.append(points | {"network": first + points["network"]})
        advance(len(batch))
    return stack(outcomes), stack(curves)
