"""How many epochs networks take to master the task."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from modulab.whatwhere.networks.trainer import Trainer

FLOATS_AT_ONCE = 10_000_000


class Learned(NamedTuple):
    epochs: np.ndarray  # [network]: the first with no wrong output, or else the cap
    mastered: np.ndarray  # [network]


def _rounds(cap: int, by_epoch: bool) -> Iterator[tuple[int, int]]:
    """Epochs done and to do. Between rounds, those that have finished give up their lanes."""
    done = 0
    while done < cap:
        length = 1 if by_epoch else min(cap - done, max(4, round(done**0.5 / 2)))
        yield done, length
        done += length


def train_to_mastery(
    trainer: Trainer,
    networks: np.ndarray,
    cap: int,
    seed: Sequence[int],
    stop: bool = True,
    each_epoch: Callable[[int, np.ndarray], object] | None = None,
) -> Learned:
    """Train in place. All see the same orders, which depend only on the seed.

    A network may train a few epochs past its mastery, unless `each_epoch` is given. That gets the
    epoch, and the networks that trained in it.
    """
    rng = np.random.default_rng([*seed, 1])
    mastered_at = np.zeros(len(networks), np.int64)
    for done, length in _rounds(cap, by_epoch=each_epoch is not None):
        members = np.flatnonzero(mastered_at == 0) if stop else np.arange(len(networks))
        if not len(members):
            break
        orders = trainer.orders(length, rng)
        trainer.train(networks, members, orders, epochs_done=done, mastered_at=mastered_at)
        if each_epoch:
            each_epoch(done + 1, members)
    return Learned(np.where(mastered_at, mastered_at, cap), mastered_at > 0)


def newborns(
    trainer: Trainer, genes: np.ndarray, seed: Sequence[int], *, alike: bool = False
) -> Iterator[np.ndarray]:
    """Untrained networks, in batches that bound memory. `alike` gives all the same draws."""
    rng = np.random.default_rng([*seed, 2])
    common = trainer.draws(1, rng)
    size = 16 * (1 + FLOATS_AT_ONCE // (16 * (trainer.size + trainer.patterns.binary.size)))
    for start in range(0, len(genes), size):
        part = genes[start : start + size]
        yield trainer.build(part, common if alike else trainer.draws(len(part), rng))


def slowness(trainer: Trainer, genes: np.ndarray, cap: int, seed: Sequence[int]) -> np.ndarray:
    """A score to choose genes by: epochs, and past the cap, more for what was left to learn."""
    scores = []
    for networks in newborns(trainer, genes, seed):
        epochs, mastered = train_to_mastery(trainer, networks, cap, seed)
        scores.append(
            np.where(mastered, epochs, cap * (1 + np.log2(2 + trainer.wrong(networks)) / 4))
        )
    return np.concatenate(scores)
