"""Learning time across architectures (Figs 3, 5, 6 and 7).

Parameters evolved at one architecture make that one look best. So each point takes the best of a
pool of evolved runs' parameters, chosen on some networks and timed on others.
"""

import logging
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from modulab.files.columns import Columns, Shard, stack
from modulab.settings.whatwhere import NetworkSettings
from modulab.whatwhere.measures import streams
from modulab.whatwhere.measures.learning_time import newborns, slowness, train_to_mastery
from modulab.whatwhere.networks.trainer import Trainer

logger = logging.getLogger(__name__)


class Round(NamedTuple):
    """One round of choosing among a pool."""

    kept: int  # runs that go on to the next round
    networks: int  # trained with each run's parameters
    share_of_cap: float  # for which they train


ROUNDS = (Round(kept=3, networks=2, share_of_cap=0.2), Round(kept=1, networks=4, share_of_cap=0.5))


def landscape(
    evolutions: list[Shard],
    seeds: list[int],
    network: NetworkSettings,
    grid: int,
    networks: int,
    cap: int,
    seed: int,
    chosen_with: NetworkSettings | None = None,
) -> Shard:
    """The landscape of one pool of evolved runs.

    The pool is the runs of `evolutions` that have these `seeds`, in the order that they come. The
    other arguments are those of `survey`.

    Returns the table "points". Each row has a point's place for each task, the `source_seed` of the
    run that it chose, its `networks`, and their mean `epochs`, `mastered` and `wrong`.
    """
    runs = stack(shard["runs"] for shard in evolutions)
    in_pool = np.isin(runs["seed"], seeds)
    pool = {name: column[in_pool] for name, column in runs.items()}
    timed = survey(network, pool, grid, networks, cap, seed, chosen_with=chosen_with)

    by_replicate = {name: column.reshape(networks, -1) for name, column in timed.items()}
    points = {name: by_replicate[name][0] for name in (*network.task.names, "source_seed")}
    means = {name: by_replicate[name].mean(axis=0) for name in ("epochs", "mastered", "wrong")}
    return {"points": stack([points | {"networks": networks} | means])}


def survey(
    network: NetworkSettings,
    pool: Columns,
    grid: int,
    networks: int,
    cap: int,
    seed: int,
    each_replicate: Callable[[], object] | None = None,
    chosen_with: NetworkSettings | None = None,
) -> Columns:
    """Time so many `networks` at each architecture, for at most `cap` epochs.

    A gated network keeps only its two experts with a hidden layer, and each task's gate takes
    `grid` values. `pool` has a row for each evolved run: its `seed`, and its genes by name.
    Each point chooses among them by training `network`, or else `chosen_with`, which must have the
    same genes: Fig. 7a chooses in random order, as Fig. 6b does, and is timed in blocked order.

    Returns a row for each network, replicate by replicate. Within a replicate every point gets the
    same orders of patterns and draws for its weights, so that points are paired.
    """
    trainer = _on_the_plane(network)
    genome = trainer.genome
    places, architectures = genome.architecture.plane(grid)

    # [point, run, gene]: each run's learning parameters, with each point's architecture.
    candidates = np.tile(genome.from_columns(pool), (len(places), 1, 1))
    candidates[:, :, genome.architecture_genes] = architectures[:, None]
    logger.info("Choosing among %d runs at %d points", len(pool["seed"]), len(places))
    chooser = trainer if chosen_with is None else _on_the_plane(chosen_with)
    chosen = _fastest_runs(chooser, candidates, cap, seed)
    genes = candidates[np.arange(len(places)), chosen]

    place_by_task = dict(zip(network.task.names, places.T, strict=True))
    sources = {"source_seed": pool["seed"][chosen]}
    replicates = []
    for replicate in range(networks):
        logger.info("Replicate %d of %d", replicate + 1, networks)
        times = _time_alike(trainer, genes, cap, [seed, streams.LANDSCAPE_TIMING, replicate])
        replicates.append(place_by_task | {"replicate": replicate} | times | sources)
        if each_replicate is not None:
            each_replicate()
    return stack(replicates)


def _on_the_plane(network: NetworkSettings) -> Trainer:
    """A trainer without the expert that has no hidden layer, which Figs 5-7 leave out."""
    with_hidden_layers = tuple(size for size in network.experts if size > 0)
    return Trainer(network.model_copy(update={"experts": with_hidden_layers}))


def _fastest_runs(trainer: Trainer, candidates: np.ndarray, cap: int, seed: int) -> np.ndarray:
    """[point]: the run whose genes, of candidates[point, run, gene], learn fastest there."""
    point_count, run_count, gene_count = candidates.shape
    remaining = np.tile(np.arange(run_count), (point_count, 1))  # [point, contender] -> run
    for number, this_round in enumerate(ROUNDS):
        if remaining.shape[1] <= this_round.kept:
            continue
        contenders = np.take_along_axis(candidates, remaining[:, :, None], axis=1)
        genes = contenders.reshape(-1, gene_count).repeat(this_round.networks, axis=0)
        epochs = max(1, round(this_round.share_of_cap * cap))
        scores = slowness(trainer, genes, epochs, [seed, streams.POOL_CHOICE, number])
        mean_scores = scores.reshape(point_count, -1, this_round.networks).mean(axis=2)
        fastest_first = mean_scores.argsort(axis=1, kind="stable")
        remaining = np.take_along_axis(remaining, fastest_first[:, : this_round.kept], axis=1)
    return remaining[:, 0]


def _time_alike(trainer: Trainer, genes: np.ndarray, cap: int, stream: list[int]) -> Columns:
    """Train a network for each row of genes, all on the same random numbers. A row for each."""
    batches = []
    for networks in newborns(trainer, genes, stream, alike=True):
        learned = train_to_mastery(trainer, networks, cap, stream)
        # One that has mastered the task may have trained on, and slipped.
        wrong = np.where(learned.mastered, 0, trainer.wrong(networks))
        batches.append({"epochs": learned.epochs, "mastered": learned.mastered, "wrong": wrong})
    return stack(batches)
