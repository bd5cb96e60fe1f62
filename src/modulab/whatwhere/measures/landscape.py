"""Learning time across architectures, with the learning parameters held (Figs 3, 5, 6 and 7)."""

from collections.abc import Callable, Mapping
from typing import Any

from modulab.jobs.columns import Shard, stack
from modulab.settings.whatwhere import Network
from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
from modulab.whatwhere.networks.trainer import Trainer


def survey(
    network: Network,
    parameters: Mapping[str, Any],
    grid: int,
    networks: int,
    cap: int,
    seed: int,
    each_replicate: Callable[[], object] = lambda: None,
) -> Shard:
    """A gated network keeps only its last two experts; the axes are the first one's gates.

    Within a replicate every point gets the same orders and initial draws, so points are paired.
    """
    trainer = Trainer(network.model_copy(update={"experts": network.experts[-2:]}))
    places, architectures = trainer.genome.architecture.plane(grid)
    genes = trainer.genome.from_columns(parameters).repeat(len(architectures), axis=0)
    genes[:, trainer.genome.shape] = architectures
    parts = []
    for replicate in range(networks):
        learned = stack(
            train_to_mastery(trainer, batch, cap, [seed, 3, replicate])._asdict()
            for batch in newborns(trainer, genes, [seed, 3, replicate], alike=True)
        )
        parts.append(
            {"replicate": replicate, "where": places[:, 1], "what": places[:, 0]} | learned
        )
        each_replicate()
    return {"networks": stack(parts)}


def landscape(
    evolutions: list[Shard], network: Network, grid: int, networks: int, cap: int, seed: int
) -> Shard:
    """With the parameters of the one run whose final population learns fastest."""
    runs = stack(shard["runs"] for shard in evolutions)
    fastest = {name: column[[runs["epochs"].argmin()]] for name, column in runs.items()}
    return survey(network, fastest, grid, networks, cap, seed) | {"source": fastest}
