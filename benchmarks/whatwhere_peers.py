"""What/where training, against plain C and JAX."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
from timing import Unavailable, per_epoch

from modulab.settings.whatwhere import WhatWhereStudy
from modulab.whatwhere.networks.trainer import Trainer

PLAIN_C = Path(os.environ.get("PLAIN_SGD", Path(__file__).parents[2] / "shared/peers/plain_sgd.c"))
NETWORKS = 64


def per_presentation(network):
    trainer, rng = Trainer(network), np.random.default_rng(0)
    genes = trainer.genome.founders(NETWORKS, rng)

    def train(epochs):
        networks = trainer.build(genes, trainer.draws(NETWORKS, rng))
        trainer.train(networks, np.arange(NETWORKS), trainer.orders(epochs, rng))

    return per_epoch(train, 20, 220) / (NETWORKS * len(trainer.inputs))


def against_c(hidden):
    if not (PLAIN_C.exists() and shutil.which("cc")):
        raise Unavailable("needs cc, and PLAIN_SGD set to plain_sgd.c")
    source = re.sub(r"HID = \d+", f"HID = {hidden}", PLAIN_C.read_text())
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder, "plain_sgd")
        build = ["cc", "-Ofast", "-march=native", "-xc", "-", "-o", program, "-lm"]
        subprocess.run(build, input=source, text=True, check=True)
        # It times its own loop, with no start-up in it.
        theirs = min(float(subprocess.check_output(program).split()[0]) for _ in range(2)) * 1e-9
    return per_presentation(WhatWhereStudy(hidden=hidden).network_of("basic", "ce")), theirs


def against_jax(hidden):
    try:
        import jax
        import jax.numpy as jnp
    except ImportError:
        raise Unavailable("./run pip install jax") from None
    network = WhatWhereStudy(small_expert=hidden, large_expert=2 * hidden).network_of("gated", "ce")
    trainer, rng = Trainer(network), np.random.default_rng(0)
    inputs, targets = jnp.array(trainer.inputs, "float32"), jnp.array(trainer.patterns.targets)
    start = [
        [jnp.array(rng.uniform(-0.3, 0.3, (NETWORKS, *layer.shape)), "float32") for layer in expert]
        for expert in trainer.layers
    ]
    gates = jnp.array(rng.dirichlet(np.ones(3), (NETWORKS, 2)), "float32")

    def cost(weights, gates, pattern):
        x, t, y = inputs[pattern], targets[pattern], 0
        for gate, layers in zip(gates[pattern // 81], weights, strict=True):
            activity = jax.nn.sigmoid(x @ layers[0])
            for layer in layers[1:]:
                activity = jax.nn.sigmoid(activity @ layer[:-1] + layer[-1])
            y += gate * activity
        return -jnp.sum(t * jnp.log(y) + (1 - t) * jnp.log(1 - y))

    def epoch(state, gates, order):
        def step(state, pattern):
            weights, velocity = state
            slopes = jax.grad(cost)(weights, gates, pattern)
            velocity = jax.tree.map(lambda v, slope: 0.3 * v - 0.1 * slope, velocity, slopes)
            return (jax.tree.map(jnp.add, weights, velocity), velocity), None

        return jax.lax.scan(step, state, order)[0]

    compiled = jax.jit(jax.vmap(epoch, in_axes=(0, 0, None)))

    def train(epochs):
        state = (start, jax.tree.map(jnp.zeros_like, start))
        for order in trainer.orders(epochs, rng):
            state = compiled(state, gates, order)
        jax.block_until_ready(state)

    return per_presentation(network), per_epoch(train, 2, 12, 2) / (NETWORKS * len(inputs))
