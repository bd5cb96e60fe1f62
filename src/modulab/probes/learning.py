"""Probes of the what/where networks' learning rules: weights and outputs after a few epochs."""

from itertools import product

import numpy as np

from modulab.probes.inputs import ARCHITECTURES, SEED, STUDY, Probes, gentle_genes
from modulab.settings.whatwhere import NetworkSettings
from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
from modulab.whatwhere.networks.trained import Networks
from modulab.whatwhere.networks.trainer import Trainer

EPOCHS = 3


def probes() -> Probes:
    for case, network in _cases().items():
        yield f"learning/{case}", _after_training(network)


def _cases() -> dict[str, NetworkSettings]:
    """The networks whose learning is probed, by name: each kind, gating, cost and order."""
    cases = {}
    for cost in ("sse", "ce"):
        cases[f"basic {cost}"] = STUDY.network_of("basic", cost)
    for gating, cost in product(("post", "pre"), ("sse", "ce")):
        for kind in ("gated", "spatial"):
            cases[f"{kind} {gating} {cost}"] = STUDY.network_of(kind, cost, gating)
        cases[f"blocked {gating} {cost}"] = STUDY.network_of("gated", cost, gating, order="blocked")
        cases[f"learned gates {gating} {cost}"] = STUDY.network_of(
            "gated", cost, gating, learn_gates=True
        )
    cases["sigmoid prime offset"] = STUDY.network_of("basic", "sse", sigmoid_prime_offset=0.05)
    cases["fixed weight range"] = STUDY.network_of("basic", "ce", weight_range=1.0)
    return cases


def _after_training(network: NetworkSettings) -> np.ndarray:
    """Of two networks: each layer's mean size of weight and of bias, and some outputs."""
    trainer = Trainer(network)
    genes = gentle_genes(trainer.genome, ARCHITECTURES[network.kind])
    (networks,) = newborns(trainer, genes, [SEED])
    train_to_mastery(trainer, networks, EPOCHS, [SEED])

    numbers = []
    for trained in Networks(trainer, genes, networks):
        for layer in trained.layers.values():
            numbers += [np.abs(layer.weights).mean(), np.abs(layer.biases).mean()]
        for outputs in trained.predict().values():
            # Output k for pattern 10 k: every shape, every place and every output unit once.
            numbers += list(outputs[::10].diagonal())
    return np.array(numbers)
