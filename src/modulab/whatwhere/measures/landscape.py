"""Learning time across architectures (Figs 3, 5, 6 and 7).

Parameters evolved at one architecture make that one look best. So each point takes the best of a
pool of evolved sets, chosen on some networks and timed on others.
"""

from collections.abc import Callable

import numpy as np

from modulab.files.columns import Columns, Shard, stack
from modulab.settings.whatwhere import NetworkSettings
from modulab.whatwhere.measures.learning_time import newborns, slowness, train_to_mastery
from modulab.whatwhere.networks.trainer import Trainer

# Each round of choosing: the sets that it keeps, networks for each, and its share of the cap.
ROUNDS = ((3, 2, 0.2), (1, 4, 0.5))


def _choose(trainer: Trainer, genes: np.ndarray, cap: int, seed: int) -> np.ndarray:
    """[point] -> set, from genes[point, set, gene]."""
    points = np.arange(len(genes))[:, None]
    running = np.tile(np.arange(genes.shape[1]), (len(genes), 1))
    for number, (kept, tries, share) in enumerate(ROUNDS):
        if running.shape[1] > kept:
            tried = genes[points, running].reshape(-1, genes.shape[2]).repeat(tries, axis=0)
            scores = slowness(trainer, tried, max(1, round(share * cap)), [seed, 6, number])
            means = scores.reshape(*running.shape, tries).mean(axis=2)
            running = running[points, means.argsort(axis=1, kind="stable")[:, :kept]]
    return running[:, 0]


def survey(
    network: NetworkSettings,
    pool: Columns,
    grid: int,
    networks: int,
    cap: int,
    seed: int,
    each_replicate: Callable[[], object] = lambda: None,
) -> Columns:
    """A row for each network. A gated one keeps only its last two experts.

    Within a replicate every point gets the same orders and initial draws, so points are paired.
    """
    trainer = Trainer(network.model_copy(update={"experts": network.experts[-2:]}))
    places, architectures = trainer.genome.architecture.plane(grid)
    genes = trainer.genome.from_columns(pool)[None].repeat(len(places), axis=0)
    genes[:, :, trainer.genome.architecture_genes] = architectures[:, None]
    chosen = _choose(trainer, genes, cap, seed)
    genes, parts = genes[np.arange(len(places)), chosen], []
    for replicate in range(networks):
        stream = [seed, 3, replicate]
        learned = stack(
            train_to_mastery(trainer, batch, cap, stream)._asdict()
            | {"wrong": trainer.wrong(batch)}
            for batch in newborns(trainer, genes, stream, alike=True)
        )
        learned["wrong"] *= ~learned["mastered"]
        labels = dict(zip(network.task.names, places.T, strict=True)) | {"replicate": replicate}
        parts.append(labels | learned | {"source_seed": pool["seed"][chosen]})
        each_replicate()
    return stack(parts)


def landscape(
    evolutions: list[Shard],
    members: list[int],
    network: NetworkSettings,
    grid: int,
    networks: int,
    cap: int,
    seed: int,
) -> Shard:
    """A row for each point. The pool is every `members[1]`th run, from run `members[0]`."""
    runs, (first, step) = stack(shard["runs"] for shard in evolutions), members
    pool = {name: column[first::step] for name, column in runs.items()}
    each = survey(network, pool, grid, networks, cap, seed)
    by_replicate = {name: column.reshape(networks, -1) for name, column in each.items()}
    points = {name: by_replicate[name][0] for name in (*network.task.names, "source_seed")}
    means = {name: by_replicate[name].mean(axis=0) for name in ("epochs", "mastered", "wrong")}
    return {"points": stack([points | {"networks": networks} | means])}
