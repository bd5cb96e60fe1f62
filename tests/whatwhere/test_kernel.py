"""The kernel against a plain NumPy network, and both against finite differences."""

from itertools import product

import numpy as np
import pytest
from scipy.special import expit, softmax

from modulab.settings.whatwhere import WhatWhereStudy
from modulab.whatwhere.networks import encoding
from modulab.whatwhere.networks.genes import RATES
from modulab.whatwhere.networks.kernel.layout import TILE
from modulab.whatwhere.networks.trainer import Trainer

KINDS = [("basic", "pre"), *product(("gated", "spatial"), ("post", "pre"))]
EVERY_KIND = pytest.mark.parametrize(("kind", "gating"), KINDS)
EITHER_COST = pytest.mark.parametrize("cost", ["sse", "ce"])


class Plain:
    """One network in float64. Every weight moves after every pattern."""

    def __init__(self, trainer, genes, row):
        genome = trainer.genome
        self.trainer = trainer
        self.network = trainer.network
        self.post_sigmoid = self.network.gating == "post"
        self.weights = []  # by expert and layer, [from unit then bias, to unit]
        self.velocities = []
        for layers in trainer.layers:
            self.weights.append([row[places].astype(float) for places in layers])
            self.velocities.append([np.zeros(places.shape) for places in layers])
        self.parameters = genome.natural(genes)[genome.of_experts(*RATES, "momentum")]
        self.gate_rate = genome.columns(genes).get("eta_gates")
        self.logits = np.log(genome.architecture.gates(genes[None])[0])
        self.feeds = genome.architecture.feeds(genes[None])[0]

    def forward(self, pattern):
        patterns = self.trainer.patterns
        self.inputs = self.trainer.inputs[pattern]
        self.target = patterns.targets[pattern]
        self.counted = patterns.counted
        self.task_of_output = patterns.tasks[pattern].repeat(TILE)
        self.connected = 1
        if self.feeds.size:
            biases = np.ones(len(self.target))
            self.connected = np.vstack([self.feeds[self.task_of_output].T, biases])

        self.hidden = []
        nets = []
        for layers in self.weights:
            net = self.inputs @ layers[0]
            hidden = None
            if len(layers) == 2:
                hidden = np.append(expit(net), 1)
                net = hidden @ (layers[1] * self.connected)
            self.hidden.append(hidden)
            nets.append(net)
        self.expert_outputs = expit(nets) if self.post_sigmoid else np.array(nets)
        self.gates = softmax(self.logits, axis=1)[self.task_of_output].T  # [expert, output]
        self.mixture = (self.gates * self.expert_outputs).sum(axis=0)
        return self.mixture if self.post_sigmoid else expit(self.mixture)

    def cost(self, pattern):
        y = self.forward(pattern)
        t = self.target
        if self.network.cost == "ce":
            return (-t * np.log(y) - (1 - t) * np.log(1 - y)) @ self.counted
        return ((y - t) ** 2 / 2) @ self.counted

    def sigmoid_slope(self, y):
        return y * (1 - y) + self.network.sigmoid_prime_offset

    def gradients(self, pattern):
        """The cost's slopes against the weights, and against the gates' logits."""
        y = self.forward(pattern)
        by_mixture = (y - self.target) * self.counted
        if self.network.cost == "ce":
            by_mixture /= y * (1 - y)
        if not self.post_sigmoid:
            by_mixture *= self.sigmoid_slope(y)
        by_net = by_mixture * self.gates
        if self.post_sigmoid:
            by_net *= self.sigmoid_slope(self.expert_outputs)

        by_weight = []
        for layers, hidden, slope in zip(self.weights, self.hidden, by_net, strict=True):
            if hidden is None:
                by_weight.append([np.outer(self.inputs, slope)])
                continue
            by_hidden_net = (layers[1] * self.connected) @ slope * hidden * (1 - hidden)
            to_hidden = np.outer(self.inputs, by_hidden_net[:-1])
            to_outputs = np.outer(hidden, slope) * self.connected
            by_weight.append([to_hidden, to_outputs])

        by_logit = by_mixture * self.gates * (self.expert_outputs - self.mixture)
        by_task = [by_logit[:, self.task_of_output == task].sum(axis=1) for task in (0, 1)]
        return by_weight, np.array(by_task)

    def learn(self, pattern):
        by_weight, by_logit = self.gradients(pattern)
        for expert, (eta_ih, eta_bh, eta_ho, eta_bo, momentum) in enumerate(self.parameters):
            rates = [(eta_ih, eta_bh), (eta_ho, eta_bo)]
            if self.hidden[expert] is None:
                rates = rates[1:]
            for layer, (rate, bias_rate) in enumerate(rates):
                slope = by_weight[expert][layer]
                step = np.vstack([rate * slope[:-1], bias_rate * slope[-1]])
                velocity = momentum * self.velocities[expert][layer] - step
                self.velocities[expert][layer] = velocity
                self.weights[expert][layer] += velocity
        if self.network.learn_gates:
            self.logits -= self.gate_rate * by_logit


def population(count, study=None, **network):
    trainer = Trainer((study or WhatWhereStudy()).network_of(**network))
    rng = np.random.default_rng(1)
    genes = trainer.genome.founders(count, rng)
    genes[:, trainer.genome.is_logarithm] -= 0.5  # high rates are chaotic
    return trainer, genes, trainer.build(genes, trainer.draws(count, rng)), rng


def finite_differences(cost, array):
    """The slope of `cost()` against each number in an array that it reads."""
    step = 1e-5
    slopes = np.zeros(array.shape)
    for index in np.ndindex(array.shape):
        kept = array[index]
        array[index] = kept + step
        above = cost()
        array[index] = kept - step
        below = cost()
        array[index] = kept
        slopes[index] = (above - below) / (2 * step)
    return slopes


def check_one_step(pattern, **network):
    trainer, genes, _, rng = population(1, learn_gates=True, **network)
    genes[:, trainer.genome.of_experts(*RATES)] = np.log10(1)
    genes[:, trainer.genome.place["eta_gates"]] = np.log10(1)
    networks = trainer.build(genes, trainer.draws(1, rng))
    plain = Plain(trainer, genes[0], networks[0])
    before = networks[0].copy()
    pattern %= len(trainer.inputs)
    trainer.train(networks, np.arange(1), np.array([[pattern]]))

    def slopes(array):
        return finite_differences(lambda: plain.cost(pattern), array)

    fall = before - networks[0]
    for weights, places in zip(plain.weights, trainer.layers, strict=True):
        for layer, place in zip(weights, places, strict=True):
            np.testing.assert_allclose(fall[place], slopes(layer), atol=2e-6)
    gates = softmax(plain.logits - slopes(plain.logits), axis=1)
    for in_slice in trainer.gates(networks)[0]:
        np.testing.assert_allclose(in_slice, gates, atol=2e-6)


@EVERY_KIND
@EITHER_COST
@pytest.mark.parametrize("pattern", [5, -7])
def test_a_step_of_the_kernel_follows_finite_differences(kind, gating, cost, pattern):
    check_one_step(pattern, kind=kind, gating=gating, cost=cost)


def check_against_plain(trainer, genes, networks, rng):
    first_and_last = (0, len(genes) - 1)
    plains = {index: Plain(trainer, genes[index], networks[index]) for index in first_and_last}
    orders = trainer.orders(3, rng)
    for part in (orders[:1], orders[1:]):  # momentum must carry over between calls
        trainer.train(networks, np.arange(len(genes)), part)
    wrong, outputs = trainer.test(networks)
    counted = trainer.patterns.counted > 0
    patterns = range(len(trainer.inputs))
    for index, plain in plains.items():
        for pattern in orders.ravel():
            plain.learn(pattern)
        expected = np.array([plain.forward(pattern) for pattern in patterns])
        np.testing.assert_allclose(outputs[index][:, counted], expected[:, counted], atol=1e-4)
        errors = np.abs(expected - trainer.patterns.binary)[:, counted]
        assert wrong[index].sum() == pytest.approx((errors > 0.2).sum(), abs=1)
        cost = sum(plain.cost(pattern) for pattern in patterns)
        assert trainer.cost(outputs)[index] == pytest.approx(cost, rel=1e-3)
        gates = softmax(plain.logits, axis=1)
        np.testing.assert_allclose(trainer.gates(networks)[index, 0], gates, atol=1e-4)


@EVERY_KIND
@EITHER_COST
def test_epochs_agree_with_plain_numpy(kind, gating, cost):
    check_against_plain(*population(19, kind=kind, gating=gating, cost=cost))


@pytest.mark.parametrize("kind", ["basic", "gated", "spatial"])
def test_other_sizes_and_learned_gates_agree_with_plain_numpy(kind):
    study = WhatWhereStudy(retina=6, hidden=11, small_expert=4, large_expert=20)
    check_against_plain(*population(3, study, kind=kind, cost="ce", learn_gates=kind != "basic"))


@EITHER_COST
@pytest.mark.parametrize("gating", ["post", "pre"])
def test_gates_are_learned_on_two_experts(gating, cost):
    network = {"kind": "gated", "gating": gating, "cost": cost, "experts": (18, 36)}
    check_one_step(-7, **network)
    trainer, genes, networks, rng = population(3, learn_gates=True, **network)
    at_birth = trainer.gates(networks).copy()
    check_against_plain(trainer, genes, networks, rng)
    assert np.abs(trainer.gates(networks) - at_birth).max() > 0.01


@pytest.mark.parametrize(("experts", "count"), [((0, 18, 36), 7), ((18, 36), 5)])
def test_landmarks_fit_the_experts(experts, count):
    network = WhatWhereStudy().network_of("gated", "ce", experts=experts)
    architecture = Trainer(network).genome.architecture
    landmarks = architecture.landmarks()
    gates = architecture.gates(np.array(list(landmarks.values())))
    assert gates.shape == (count, 2, len(experts))
    assert (gates.sum(axis=2) == 1).all()
    paper = dict(zip(architecture.names, landmarks["bottom right"], strict=True))
    assert paper["g36_what"] == paper["g18_where"] == 1


def test_blocked_order_agrees_with_plain_numpy():
    trainer, *rest = population(2, kind="gated", cost="ce", gating="pre", order="blocked")
    orders = trainer.orders(2, np.random.default_rng(0))
    assert (orders[:, :81] < 81).all()
    assert (orders[0] != orders[1]).any()
    check_against_plain(trainer, *rest)


def test_a_network_learns_the_same_whatever_shares_its_vector():
    trainer, _, together, rng = population(21, kind="gated", cost="ce")
    alone = together.copy()
    orders = trainer.orders(2, rng)
    trainer.train(together, np.arange(21), orders)
    for member in range(21):
        trainer.train(alone, np.array([member]), orders)
    np.testing.assert_array_equal(alone, together)


@pytest.mark.parametrize(("hidden", "slices"), [(27, 2), (70, 4)])
def test_networks_in_slices_agree_with_plain_numpy(hidden, slices, monkeypatch):
    monkeypatch.setattr(encoding, "WIDE_LANES", 1)  # so that any processor uses slices
    trainer, *rest = population(11, WhatWhereStudy(hidden=hidden), kind="basic", cost="sse")
    assert trainer.layout.slices == slices
    check_against_plain(trainer, *rest)


@pytest.mark.parametrize(("kind", "gating"), KINDS[:3])
def test_a_sigmoid_prime_offset_agrees_with_plain_numpy(kind, gating):
    study = WhatWhereStudy(sigmoid_prime_offset=0.1)
    check_against_plain(*population(2, study, kind=kind, gating=gating, cost="sse"))
