"""How many epochs networks take to master the task."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from modulab.whatwhere.measures import streams
from modulab.whatwhere.networks.trainer import Trainer

FLOATS_AT_ONCE = 10_000_000  # in a batch of networks, with their outputs
BATCH_MULTIPLE = 16  # networks: the most that share a vector
SHORTEST_ROUND = 4  # epochs


class Learned(NamedTuple):
    epochs: np.ndarray  # [network]: the first with no wrong output, or else the cap
    mastered: np.ndarray  # [network]


class Training:
    """Networks that train in place, a round of epochs at a time, and are tested after each epoch.

    All see the same orders of patterns, which depend only on the seed. With `stop`, those that
    have mastered the task sit out the later rounds. With `exactly` too, they keep the weights of
    that very epoch, and not those of the end of its round.

    epochs_done: so far
    mastered_at: [network], its first epoch with no wrong output, or 0 if it has had none
    """

    def __init__(
        self,
        trainer: Trainer,
        networks: np.ndarray,
        seed: Sequence[int],
        *,
        stop: bool,
        exactly: bool,
    ) -> None:
        self._trainer = trainer
        self._networks = networks
        self._rng = np.random.default_rng([*seed, streams.PATTERN_ORDERS])
        self._stop = stop
        self._exactly = exactly
        self.epochs_done = 0
        self.mastered_at = np.zeros(len(networks), np.int64)

    def learning(self) -> np.ndarray:
        """Return the indices of the networks that the next round would train."""
        if self._stop:
            return np.flatnonzero(self.mastered_at == 0)
        return np.arange(len(self._networks))

    def train_round(self, epochs: int) -> None:
        self._trainer.train(
            self._networks,
            self.learning(),
            self._trainer.orders(epochs, self._rng),
            epochs_done=self.epochs_done,
            stop_at_mastery=self._stop and self._exactly,
            mastered_at=self.mastered_at,
        )
        self.epochs_done += epochs

    def learned(self) -> Learned:
        """Return the learning times, capped at the epochs done."""
        mastered = self.mastered_at > 0
        return Learned(np.where(mastered, self.mastered_at, self.epochs_done), mastered)


def train_to_mastery(
    trainer: Trainer,
    networks: np.ndarray,
    cap: int,
    seed: Sequence[int],
    stop: bool = True,
    *,
    exactly: bool = False,
) -> Learned:
    """Train networks[network, size] in place for at most `cap` epochs, and return their times.

    With `stop`, each ends a few epochs past its mastery, or at it if `exactly`. Without, all train
    to the cap. The times are the same either way.
    """
    training = Training(trainer, networks, seed, stop=stop, exactly=exactly)
    while training.epochs_done < cap and len(training.learning()) > 0:
        # Short rounds free the lanes of finished networks sooner; long ones need fewer calls.
        length = max(SHORTEST_ROUND, round(math.sqrt(training.epochs_done) / 2))
        training.train_round(min(length, cap - training.epochs_done))
    return training.learned()


def newborns(
    trainer: Trainer, genes: np.ndarray, seed: Sequence[int], *, alike: bool = False
) -> Iterator[np.ndarray]:
    """Yield untrained networks for genes[network, gene], in batches that bound memory.

    With `alike`, all take their weights from the same random draws.
    """
    rng = np.random.default_rng([*seed, streams.INITIAL_WEIGHTS])
    common_draws = trainer.draws(1, rng)
    floats_each = trainer.size + trainer.patterns.binary.size
    batch_size = BATCH_MULTIPLE * (1 + FLOATS_AT_ONCE // (BATCH_MULTIPLE * floats_each))
    for start in range(0, len(genes), batch_size):
        batch = genes[start : start + batch_size]
        draws = common_draws if alike else trainer.draws(len(batch), rng)
        yield trainer.build(batch, draws)


def slowness(trainer: Trainer, genes: np.ndarray, cap: int, seed: Sequence[int]) -> np.ndarray:
    """Return [network], a score to choose genes[network, gene] by. Lower is better.

    It is the epochs that one new network takes. One that fails scores the cap, and a quarter more
    for each doubling of its wrong outputs, so that failures can be ranked too.
    """
    scores = []
    for networks in newborns(trainer, genes, seed):
        epochs, mastered = train_to_mastery(trainer, networks, cap, seed)
        doublings = np.log2(2 + trainer.wrong(networks))
        scores.append(np.where(mastered, epochs, cap * (1 + doublings / 4)))
    return np.concatenate(scores)
