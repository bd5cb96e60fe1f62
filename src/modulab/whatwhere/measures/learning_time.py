"""How many epochs networks take to master the task."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from modulab.whatwhere.kinds import AnyTrainer
from modulab.whatwhere.measures import streams
from modulab.whatwhere.networks.trainer import EPOCHS_AT_ONCE, Curves, Trainer

FLOATS_AT_ONCE = 10_000_000  # in a batch of networks, with their outputs
BATCH_MULTIPLE = 16  # networks: the most that share a vector
SHORTEST_ROUND = 4  # epochs


class Learned(NamedTuple):
    epochs: np.ndarray  # [network]: the first with no wrong output, or else the cap
    mastered: np.ndarray  # [network]


def _round_length(epochs_done: int, stop: bool) -> int:
    """Short rounds free the lanes of finished networks sooner, and long ones cost less to start."""
    if not stop:
        return EPOCHS_AT_ONCE
    return max(SHORTEST_ROUND, round(math.sqrt(epochs_done) / 2))


def train_to_mastery(
    trainer: Trainer,
    networks: np.ndarray,
    cap: int,
    seed: Sequence[int],
    stop: bool = True,
    *,
    exactly: bool = False,
    curves: Curves | None = None,
) -> Learned:
    """Train networks[network, size] in place for at most `cap` epochs, and return their times.

    All see the same orders of patterns, which depend only on the seed. With `stop`, each ends a few
    epochs past its mastery, or at it if `exactly`. Without, all train to the cap. The times are the
    same either way. `curves`, if given, are filled for as long as each network trains.
    """
    rng = np.random.default_rng([*seed, streams.PATTERN_ORDERS])
    mastered_at = np.zeros(len(networks), np.int64)
    learning = np.arange(len(networks))
    epochs_done = 0
    while epochs_done < cap and len(learning) > 0:
        epochs = min(_round_length(epochs_done, stop), cap - epochs_done)
        trainer.train_and_time(
            networks,
            learning,
            trainer.orders(epochs, rng),
            mastered_at,
            epochs_done=epochs_done,
            stop_at_mastery=stop and exactly,
            curves=curves,
        )
        epochs_done += epochs
        if stop:
            learning = np.flatnonzero(mastered_at == 0)
    mastered = mastered_at > 0
    return Learned(np.where(mastered, mastered_at, cap), mastered)


def newborns(
    trainer: AnyTrainer, genes: np.ndarray, seed: Sequence[int], *, alike: bool = False
) -> Iterator[np.ndarray]:
    """Yield untrained networks for genes[network, gene], in batches that bound memory.

    With `alike`, all take their weights from the same random draws.
    """
    rng = np.random.default_rng([*seed, streams.INITIAL_WEIGHTS])
    common_draws = trainer.draws(1, rng)
    floats_each = trainer.size + trainer.targets.size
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
