"""The gated what/where network, after the sigmoid and under cross-entropy, against JAX."""

from typing import Any

import numpy as np
from timing import Times, Unavailable, per_epoch
from whatwhere_speed import bare_kernel

from modulab.settings.whatwhere import WhatWhereStudy
from modulab.whatwhere.networks.trainer import Trainer

try:
    import jax
    import jax.numpy as jnp
except ImportError:
    raise Unavailable("./run pip install jax") from None

NETWORKS = 64
RATE = 0.1
MOMENTUM = 0.3


def _compile_epoch(trainer: Trainer) -> Any:
    """Return a function of all networks' (weights, velocities), their gates and an order."""
    inputs = jnp.array(trainer.inputs, "float32")
    targets = jnp.array(trainer.patterns.targets)
    task_of_pattern = jnp.array(trainer.patterns.tasks[:, 0])

    def cost(weights: Any, gates: Any, pattern: Any) -> Any:
        output = 0
        for gate, layers in zip(gates[task_of_pattern[pattern]], weights, strict=True):
            activity = jax.nn.sigmoid(inputs[pattern] @ layers[0])
            for layer in layers[1:]:
                activity = jax.nn.sigmoid(activity @ layer[:-1] + layer[-1])
            output += gate * activity
        target = targets[pattern]
        return -jnp.sum(target * jnp.log(output) + (1 - target) * jnp.log(1 - output))

    def accelerate(velocity: Any, slope: Any) -> Any:
        return MOMENTUM * velocity - RATE * slope

    def epoch(state: Any, gates: Any, order: Any) -> Any:
        def step(state: Any, pattern: Any) -> Any:
            weights, velocities = state
            slopes = jax.grad(cost)(weights, gates, pattern)
            velocities = jax.tree.map(accelerate, velocities, slopes)
            weights = jax.tree.map(jnp.add, weights, velocities)
            return (weights, velocities), None

        state, _ = jax.lax.scan(step, state, order)
        return state

    return jax.jit(jax.vmap(epoch, in_axes=(0, 0, None)))


def gated() -> Times:
    """Seconds for one pattern in one network."""
    network = WhatWhereStudy().network_of("gated", "ce")
    trainer = Trainer(network)
    rng = np.random.default_rng(0)
    weights = []
    for layers in trainer.layers:
        drawn = [rng.uniform(-0.3, 0.3, (NETWORKS, *layer.shape)) for layer in layers]
        weights.append([jnp.array(layer, "float32") for layer in drawn])
    gates = rng.dirichlet(np.ones(len(network.experts)), (NETWORKS, len(network.task.names)))
    gates = jnp.array(gates, "float32")
    epoch = _compile_epoch(trainer)

    def train(epochs: int) -> None:
        state = (weights, jax.tree.map(jnp.zeros_like, weights))
        for order in trainer.orders(epochs, rng):
            state = epoch(state, gates, order)
        jax.block_until_ready(state)

    theirs = per_epoch(train, few=2, many=12, repeats=2) / (NETWORKS * len(trainer.inputs))
    return Times(bare_kernel(network), theirs)
