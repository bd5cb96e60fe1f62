"""How many epochs networks take to master the task."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from modulab.whatwhere.networks.trainer import Trainer

FLOATS_AT_ONCE = 10_000_000


class Learned(NamedTuple):
    epochs: np.ndarray  # [network]: the first with no wrong output, or else the cap
    mastered: np.ndarray  # [network]


def _rounds(cap: int) -> Iterator[tuple[int, int]]:
    """Epochs done and to do. Between rounds, those that have finished give up their lanes."""
    done = 0
    while done < cap:
        length = min(cap - done, max(4, round(done**0.5 / 2)))
        yield done, length
        done += length


def train_to_mastery(
    trainer: Trainer, networks: np.ndarray, cap: int, seed: Sequence[int], *, stop: bool = True
) -> Learned:
    """Train in place. All see the same orders, which depend only on the seed."""
    rng = np.random.default_rng([*seed, 1])
    mastered_at = np.zeros(len(networks), np.int64)
    for done, length in _rounds(cap):
        members = np.flatnonzero(mastered_at == 0) if stop else np.arange(len(networks))
        if not len(members):
            break
        orders = trainer.orders(length, rng)
        trainer.train(networks, members, orders, epochs_done=done, mastered_at=mastered_at)
    return Learned(np.where(mastered_at, mastered_at, cap), mastered_at > 0)


def newborns(
    trainer: Trainer, genes: np.ndarray, seed: Sequence[int], *, alike: bool = False
) -> Iterator[np.ndarray]:
    """Untrained networks, in batches that bound memory. `alike` gives all the same draws."""
    rng = np.random.default_rng([*seed, 2])
    common = trainer.draws(1, rng)
    size = 16 * (1 + FLOATS_AT_ONCE // (16 * (trainer.layout.size + trainer.patterns.binary.size)))
    for start in range(0, len(genes), size):
        part = genes[start : start + size]
        yield trainer.build(part, common if alike else trainer.draws(len(part), rng))
