"""Learning time across architectures, with the learning parameters held (Figs 3, 5, 6 and 7)."""

from collections.abc import Callable, Mapping
from typing import Any

import numpy as np

from modulab.columns import Shard, stack
from modulab.settings.whatwhere import Landscapes, Network
from modulab.whatwhere.learning_time import newborns, train_to_mastery
from modulab.whatwhere.networks import Trainer


def _architectures(network: Network, grid: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Each point's place across ("where") and up ("what"), and its architecture genes."""
    if network.kind == "basic":
        hidden = network.experts[0]
        what, where = np.indices((hidden + 1, hidden + 1)).reshape(2, -1)
        genes = np.c_[what, where][what + where >= hidden]
        return genes[:, 1], genes[:, 0], genes
    what, where = np.indices((grid, grid)).reshape(2, -1) / (grid - 1)
    return where, what, np.c_[what, 1 - what, where, 1 - where]


def survey(
    network: Network,
    parameters: Mapping[str, Any],
    settings: Landscapes,
    seed: int,
    each_replicate: Callable[[], object] = lambda: None,
) -> Shard:
    """A gated network keeps only its last two experts; the axes are the first one's gates.

    Within a replicate every point gets the same orders and initial draws, so points are paired.
    """
    trainer = Trainer(network.model_copy(update={"experts": network.experts[-2:]}))
    where, what, architectures = _architectures(network, settings.grid)
    genes = trainer.genome.from_columns(parameters).repeat(len(architectures), axis=0)
    genes[:, trainer.genome.architecture] = architectures
    cap = settings.basic_cap if network.kind == "basic" else settings.cap
    parts = []
    for replicate in range(settings.networks):
        learned = stack(
            train_to_mastery(trainer, networks, cap, [seed, 3, replicate])._asdict()
            for networks in newborns(trainer, genes, [seed, 3, replicate], alike=True)
        )
        parts.append({"replicate": replicate, "where": where, "what": what} | learned)
        each_replicate()
    return {"networks": stack(parts)}


def landscape(evolutions: list[Shard], network: Network, settings: Landscapes, seed: int) -> Shard:
    """With the parameters of the one run whose final population learns fastest."""
    runs = stack(shard["runs"] for shard in evolutions)
    fastest = {name: column[[runs["epochs"].argmin()]] for name, column in runs.items()}
    return survey(network, fastest, settings, seed) | {"source": fastest}
