"""The kernel against a plain NumPy network, and both against finite differences."""

import numpy as np
import pytest
from scipy.special import expit, softmax

from modulab.settings.whatwhere import WhatWhereStudy
from modulab.whatwhere.networks.genes import RATES
from modulab.whatwhere.networks.trainer import Trainer

KINDS = [("basic", "pre"), *((k, g) for k in ("gated", "spatial") for g in ("post", "pre"))]
EVERY_NETWORK = pytest.mark.parametrize(
    ("kind", "gating", "cost"), [(*kind, cost) for kind in KINDS for cost in ("sse", "ce")]
)


class Plain:
    """One network in float64. Every weight moves after every pattern."""

    def __init__(self, trainer, genes, row):
        self.trainer, self.network = trainer, trainer.network
        self.weights = [[row[places].astype(float) for places in e] for e in trainer.layers]
        self.changes = [[0 * layer for layer in expert] for expert in self.weights]
        self.rates = trainer.genome.natural(genes)[trainer.genome.of_experts(*RATES, "momentum")]
        self.gate_rate = trainer.genome.columns(genes).get("eta_gates")
        self.logits = np.log(trainer.genome.architecture.gates(genes[None])[0])
        self.feeds = trainer.genome.architecture.feeds(genes[None])[0]

    def forward(self, pattern):
        patterns, post = self.trainer.patterns, self.network.gating == "post"
        self.inputs, self.tasks = self.trainer.inputs[pattern], patterns.tasks[pattern].repeat(9)
        self.target, self.counted = patterns.targets[pattern], patterns.counted
        self.mask = 1
        if self.feeds.size:
            self.mask = np.vstack([self.feeds[self.tasks].T, np.ones(len(self.tasks))])
        self.hidden = [np.append(expit(self.inputs @ expert[0]), 1) for expert in self.weights]
        nets = [
            hidden @ (expert[1] * self.mask) if len(expert) == 2 else self.inputs @ expert[0]
            for expert, hidden in zip(self.weights, self.hidden, strict=True)
        ]
        self.given = expit(nets) if post else np.array(nets)
        self.gates = softmax(self.logits, axis=1)[self.tasks].T
        self.mixed = (self.gates * self.given).sum(axis=0)
        return self.mixed if post else expit(self.mixed)

    def cost(self, pattern):
        y, t = self.forward(pattern), self.target
        each = (y - t) ** 2 / 2
        if self.network.cost == "ce":
            each = -t * np.log(y) - (1 - t) * np.log(1 - y)
        return each @ self.counted

    def gradients(self, pattern):
        y, post = self.forward(pattern), self.network.gating == "post"
        offset = self.network.sigmoid_prime_offset
        slope = (y - self.target) * self.counted
        slope = slope / (y * (1 - y)) if self.network.cost == "ce" else slope
        slope = slope if post else slope * (y * (1 - y) + offset)
        deltas = slope * self.gates * (self.given * (1 - self.given) + offset if post else 1)
        layers = []
        for expert, hidden, delta in zip(self.weights, self.hidden, deltas, strict=True):
            if len(expert) == 1:
                layers.append([np.outer(self.inputs, delta)])
                continue
            back = ((expert[1] * self.mask) @ delta * hidden * (1 - hidden))[:-1]
            layers.append([np.outer(self.inputs, back), np.outer(hidden, delta) * self.mask])
        by_output = slope * self.gates * (self.given - self.mixed)
        return layers, np.array([by_output[:, self.tasks == task].sum(axis=1) for task in (0, 1)])

    def learn(self, pattern):
        layers, logits = self.gradients(pattern)
        for e, (ih, bh, ho, bo, momentum) in enumerate(self.rates):
            rates = [(ih, bh), (ho, bo)][-len(layers[e]) :]
            for k, (rate, bias_rate) in enumerate(rates):
                step = np.vstack([rate * layers[e][k][:-1], bias_rate * layers[e][k][-1]])
                self.changes[e][k] = momentum * self.changes[e][k] - step
                self.weights[e][k] += self.changes[e][k]
        if self.network.learn_gates:
            self.logits -= self.gate_rate * logits


def population(count, study=None, **network):
    trainer = Trainer((study or WhatWhereStudy()).network_of(**network))
    rng = np.random.default_rng(1)
    genes = trainer.genome.founders(count, rng)
    genes[:, trainer.genome.is_logarithm] -= 0.5  # high rates are chaotic
    return trainer, genes, trainer.build(genes, trainer.draws(count, rng)), rng


def slope_of(cost, array, index):
    kept, costs = array[index], []
    for step in (1e-5, -1e-5):
        array[index] = kept + step
        costs.append(cost())
    array[index] = kept
    return (costs[0] - costs[1]) / 2e-5


@EVERY_NETWORK
@pytest.mark.parametrize("pattern", [5, -7])
def test_a_step_of_the_kernel_follows_finite_differences(kind, gating, cost, pattern):
    trainer, genes, _, rng = population(1, kind=kind, gating=gating, cost=cost, learn_gates=True)
    genes[:, trainer.genome.of_experts(*RATES)] = genes[:, -1] = 0  # every rate is 1
    networks = trainer.build(genes, trainer.draws(1, rng))
    plain, before, pattern = (
        Plain(trainer, genes[0], networks[0]),
        networks[0].copy(),
        pattern % len(trainer.inputs),
    )
    trainer.train(networks, np.arange(1), np.array([[pattern]]))

    def slopes(array):
        each = [slope_of(lambda: plain.cost(pattern), array, i) for i in np.ndindex(array.shape)]
        return np.reshape(each, array.shape)

    for expert, places in zip(plain.weights, trainer.layers, strict=True):
        for layer, place in zip(expert, places, strict=True):
            np.testing.assert_allclose((before - networks[0])[place], slopes(layer), atol=2e-6)
    gates = softmax(plain.logits - slopes(plain.logits), axis=1)
    np.testing.assert_allclose(trainer.gates(networks)[0, -1], gates, atol=2e-6)


def check_against_plain(trainer, genes, networks, rng):
    plains = {i: Plain(trainer, genes[i], networks[i]) for i in (0, len(genes) - 1)}
    orders = trainer.orders(3, rng)
    for part in (orders[:1], orders[1:]):  # momentum must carry over between calls
        trainer.train(networks, np.arange(len(genes)), part)
    wrong, outputs = trainer.test(networks)
    counted, everything = trainer.patterns.counted > 0, range(len(trainer.inputs))
    for index, plain in plains.items():
        for pattern in orders.ravel():
            plain.learn(pattern)
        expected = np.array([plain.forward(pattern) for pattern in everything])
        np.testing.assert_allclose(outputs[index][:, counted], expected[:, counted], atol=1e-4)
        missed = np.abs(expected - trainer.patterns.binary)[:, counted] > 0.2
        assert wrong[index].sum() == pytest.approx(missed.sum(), abs=1)
        assert trainer.cost(outputs)[index] == pytest.approx(sum(map(plain.cost, everything)), 1e-3)


@EVERY_NETWORK
def test_epochs_agree_with_plain_numpy(kind, gating, cost):
    check_against_plain(*population(19, kind=kind, gating=gating, cost=cost))


@pytest.mark.parametrize("kind", ["basic", "gated", "spatial"])
def test_other_sizes_and_learned_gates_agree_with_plain_numpy(kind):
    study = WhatWhereStudy(retina=6, hidden=11, small_expert=4, large_expert=20)
    check_against_plain(*population(3, study, kind=kind, cost="ce", learn_gates=kind != "basic"))


def test_blocked_order_agrees_with_plain_numpy():
    trainer, *rest = population(2, kind="gated", cost="ce", gating="pre", order="blocked")
    orders = trainer.orders(2, np.random.default_rng(0))
    assert (orders[:, :81] < 81).all() and (orders[0] != orders[1]).any()
    check_against_plain(trainer, *rest)


def test_a_network_learns_the_same_whatever_shares_its_vector():
    trainer, _, together, rng = population(21, kind="gated", cost="ce")
    alone, orders = together.copy(), trainer.orders(2, rng)
    trainer.train(together, np.arange(21), orders)
    for member in range(21):
        trainer.train(alone, np.array([member]), orders)
    np.testing.assert_array_equal(alone, together)


@pytest.mark.parametrize("hidden", [27, 70])
def test_networks_in_slices_agree_with_plain_numpy(hidden):
    trainer, *rest = population(11, WhatWhereStudy(hidden=hidden), kind="basic", cost="sse")
    assert trainer.layout.slices > 1
    check_against_plain(trainer, *rest)


@pytest.mark.parametrize(("kind", "gating"), KINDS[:3])
def test_a_sigmoid_prime_offset_agrees_with_plain_numpy(kind, gating):
    study = WhatWhereStudy(sigmoid_prime_offset=0.1)
    check_against_plain(*population(2, study, kind=kind, gating=gating, cost="sse"))
