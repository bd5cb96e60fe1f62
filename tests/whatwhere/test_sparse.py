"""The sparse network's learning, inheritance and measures, against plain NumPy and hand sums."""

from itertools import product

import numpy as np
import pytest
from scipy.special import expit

from modulab.api.whatwhere_work import evolving
from modulab.settings.whatwhere import Evolution
from modulab.whatwhere.evolution.operators import Operators
from modulab.whatwhere.evolution.years import evolve
from modulab.whatwhere.measures.accuracy import share_right
from modulab.whatwhere.measures.modularity import modularity
from modulab.whatwhere.sparse import graph
from modulab.whatwhere.sparse.measures import graph_columns, lesion_damage
from modulab.whatwhere.sparse.trainer import SparseTrainer

RETINA = "config/beyond/retina.csv"
VALUES = np.random.default_rng(0).normal(3, 2, (9, 5))
TASK = {
    "input": VALUES,
    "kind": list("abcabcabc"),
    "big": VALUES[:, 0] > 3,
    "pair": VALUES[:, 1:3] > 3,
}
RATES = {"eta_ih": 0.3, "eta_bh": 0.2, "eta_ho": 0.5, "eta_bo": 0.1}


def trainer_of(**keywords):
    return SparseTrainer(evolving(network="sparse", **keywords).network)


def newborns(trainer, count, seed=1, **values):
    rng = np.random.default_rng(seed)
    genes = trainer.genome.founders(count, rng)
    for name, value in values.items():
        place = trainer.genome.place[name]
        genes[:, place] = np.log10(value) if trainer.genome.is_logarithm[place] else value
    return genes, trainer.build(genes, trainer.draws(count, rng))


def layers_of(trainer, row):
    return row[trainer.to_hidden].astype(float), row[trainer.to_outputs].astype(float)


def masks_of(trainer, genes):
    (wiring,) = trainer.genome.wiring(genes[None])
    from_inputs, to_outputs = np.hsplit(wiring, [trainer.genome.inputs])
    return [np.vstack([mask, np.ones(mask.shape[1])]) for mask in (from_inputs.T, to_outputs)]


def respond(layers, inputs):
    for layer in layers:
        inputs = expit(inputs @ layer[:-1] + layer[-1])
    return inputs


def cost_of(trainer, layers, pattern):
    outputs = respond(layers, trainer.inputs[pattern])
    offset = trainer.network.target_offset
    targets = np.where(trainer.targets[pattern], 1 - offset, offset)
    if trainer.network.cost == "sse":
        return ((outputs - targets) ** 2).sum() / 2
    return -(targets * np.log(outputs) + (1 - targets) * np.log(1 - outputs)).sum()


def finite_differences(trainer, layers, pattern):
    slopes = [np.zeros_like(layer) for layer in layers]
    for layer, slope in zip(layers, slopes, strict=True):
        for place in np.ndindex(layer.shape):
            weight = layer[place]
            costs = []
            for nudge in (1e-5, -1e-5):
                layer[place] = weight + nudge
                costs.append(cost_of(trainer, layers, pattern))
            layer[place] = weight
            slope[place] = (costs[0] - costs[1]) / 2e-5
    return slopes


@pytest.mark.parametrize(("cost", "hidden"), list(product(["sse", "ce"], [3, 19])))
def test_learning_follows_finite_differences_through_masks_with_momentum(cost, hidden):
    trainer = trainer_of(task=TASK, cost=cost, hidden=hidden)
    genes, rows = newborns(trainer, 3, momentum=0.6, weight_range=1, **RATES)
    layers, masks = layers_of(trainer, rows[2]), masks_of(trainer, genes[2])
    untrained = [layer.copy() for layer in layers]
    orders = [[4, 0, 7], [2, 4]]  # an odd stretch, and then another call
    for order in orders:
        trainer.train(rows, np.arange(3), np.array([order]))

    steps = [0, 0]
    for pattern in np.concatenate(orders):
        slopes = finite_differences(trainer, layers, pattern)
        for index, (weights, biases) in enumerate([("eta_ih", "eta_bh"), ("eta_ho", "eta_bo")]):
            rates = np.array([RATES[weights]] * (len(layers[index]) - 1) + [RATES[biases]])
            steps[index] = 0.6 * steps[index] - rates[:, None] * slopes[index] * masks[index]
            layers[index][:] += steps[index]
    learned = layers_of(trainer, rows[2])
    for ours, theirs, before, mask in zip(learned, layers, untrained, masks, strict=True):
        assert np.abs(theirs - before).max() > 1e-3
        np.testing.assert_allclose(ours, theirs, atol=1e-5)
        np.testing.assert_array_equal(ours != 0, mask)


def test_a_network_learns_the_same_in_any_company():
    trainer = trainer_of(task=TASK, hidden=5)
    _, rows = newborns(trainer, 21)
    alone, untrained = rows.copy(), rows.copy()
    orders = trainer.orders(3, np.random.default_rng(0))
    trainer.train(rows, np.arange(1, 21), orders)
    for member in range(1, 21):
        trainer.train(alone, np.array([member]), orders)
    np.testing.assert_array_equal(rows, alone)
    assert (rows != untrained).any(axis=1).tolist() == [False] + [True] * 20


def test_outputs_wrong_counts_costs_and_lesions_agree_with_numpy():
    trainer = trainer_of(task=TASK, hidden=18, tolerance=0.4)
    _, rows = newborns(trainer, 10, weight_range=3)
    wrong, outputs = trainer.test(rows)
    damage = lesion_damage(trainer, rows)

    def missed(layers, tolerance):
        misses = np.abs(respond(layers, trainer.inputs) - trainer.targets) > tolerance
        return np.array([part.sum() for part in np.hsplit(misses, [3, 4])])

    for network, row in enumerate(rows):
        layers = layers_of(trainer, row)
        np.testing.assert_allclose(outputs[network], respond(layers, trainer.inputs), atol=1e-5)
        assert wrong[network].tolist() == missed(layers, 0.4).tolist()
        cost = sum(cost_of(trainer, layers, pattern) for pattern in range(9))
        assert trainer.cost(outputs)[network] == pytest.approx(cost, rel=1e-3)
        for unit in range(18):
            to_hidden, to_outputs = layers_of(trainer, row)
            to_outputs[unit] = 0
            more = missed([to_hidden, to_outputs], 0.5) - missed(layers, 0.5)
            assert damage[network, :, unit].tolist() == np.maximum(more, 0).tolist()
    assert damage.any()


def test_real_inputs_are_scaled_by_the_training_patterns_alone():
    task = {"input": np.c_[np.arange(20) ** 2, np.full(20, 7)], "odd": np.arange(20) % 2}
    trainer = trainer_of(task=task, held_out=0.8, seed=100)
    assert trainer.scale.span[0] < 19**2
    assert trainer.inputs.min(axis=0).tolist() == [0, 0]
    assert trainer.inputs.max(axis=0).tolist() == [1, 0]


def test_only_units_with_an_input_and_an_output_are_in_use():
    genome = trainer_of(task=TASK, hidden=4).genome
    wiring = np.zeros((1, 4, 5 + 6), bool)
    wiring[0, 0, [0, 1, 5, 6, 8]] = True  # to two outputs of `kind`, and to `big`
    wiring[0, 1, [0, 1, 2]] = True
    wiring[0, 2, [9, 10]] = True
    wiring[0, 3, [4, 10]] = True
    genes = genome.with_wiring(np.zeros((1, 7)), wiring)
    assert genome.columns(genes)["connections"] == 7
    assert genome.unit_counts(genes) == {"hidden_in_use": 2}
    assert genome.reliance(genes).tolist() == [[[2, 0, 0, 0], [1, 0, 0, 0], [0, 0, 0, 1]]]
    assert modularity(genome.reliance(genes)) == pytest.approx(2 / 3)  # two pairs of three
    assert np.isnan(modularity(np.ones((2, 1, 4)))).all()


def test_a_child_has_whole_units_from_two_survivors_and_then_a_few_flips():
    genome = trainer_of(hidden=18).genome
    genes = genome.founders(200, np.random.default_rng(0))
    wiring = genome.wiring(genes)
    fitness, ages = np.arange(200.0), np.zeros(200, int)
    flips = []
    for seed in range(40):
        dead, children = Operators(genome, Evolution(wiring_flips=3)).turn_over(
            genes, fitness, ages, seed
        )
        for child in genome.wiring(children):
            distances = (wiring != child).sum(axis=2)  # [individual, unit]
            parents = set(distances.argmin(axis=0))
            assert len(parents) == 2 and not parents & set(dead) and max(parents) >= 175
            flips.append(distances.min(axis=0).sum())
    assert np.mean(flips) == pytest.approx(3, abs=0.4)


def test_q_matches_a_hand_calculation():
    # Two hidden units, each with two inputs and an output of its own; one more edge joins them.
    # Of 7 edges, each module holds 3, and 7 of the 14 ends: Q = 2 (3/7 - (7/14)^2) = 5/14.
    # The joining edge makes one module's ends 3 + 1 + 2 + 1, and the other's 4 + 1 + 1 + 1.
    wiring = np.array([[1, 1, 0, 0, 0, 1, 0], [0, 1, 1, 1, 0, 0, 1]], bool)
    found = graph.modules(wiring, inputs=5, seed=0)
    assert found.q == pytest.approx(5 / 14)
    first, second = found.of_hidden
    assert first != second and found.of_outputs.tolist() == [first, second]
    assert found.of_inputs[[0, 2, 3, 4]].tolist() == [first, second, second, graph.NO_MODULE]
    assert np.isnan(graph.modules(np.zeros((2, 7), bool), inputs=5, seed=0).q)


def test_rewiring_keeps_every_degree_and_reaches_each_such_wiring_alike():
    rng = np.random.default_rng(0)
    wiring = rng.random((12, 20)) < 0.3
    copy = graph.rewired(wiring, 14, rng)
    assert (copy != wiring).mean() > 0.2
    for before, after in zip(np.hsplit(wiring, [14]), np.hsplit(copy, [14]), strict=True):
        for axis in (0, 1):
            np.testing.assert_array_equal(before.sum(axis), after.sum(axis))
    small = np.hstack([np.eye(3, dtype=bool), np.ones((3, 1), bool)])
    copies = [graph.rewired(small, 3, rng).ravel() for _ in range(1200)]
    _, counts = np.unique(copies, axis=0, return_counts=True)
    assert len(counts) == 6 and counts.min() > 150


def test_with_selection_off_the_excess_q_is_within_two_hundredths_of_zero():
    trainer = trainer_of(task=RETINA, hidden=16)
    settings = Evolution(population=40, years=300, extra_years=0, epochs_per_year=1, fitness="none")
    excess = []
    for seed in range(100, 112):
        genes = evolve(trainer.genome, trainer, settings, seed).genes
        excess.append(graph_columns(trainer.genome, genes[:3], seed)["q_excess"].mean())
    margin = 2.2 * np.std(excess, ddof=1) / np.sqrt(len(excess))  # of a 95% interval
    assert abs(np.mean(excess)) + margin < 0.02


def test_a_cost_on_connections_parts_the_retinas_halves():
    trainer = trainer_of(task=RETINA, hidden=16)
    settings = Evolution(years=700, extra_years=0, epochs_per_year=2, connection_cost=0.001)
    history = evolve(trainer.genome, trainer, settings, 100)
    assert history.means[-1, 0] < history.means[0, 0] * 0.6
    assert graph_columns(trainer.genome, history.genes[:5], 100)["q_excess"].mean() > 0.08


def test_accuracy_takes_the_most_active_of_a_choice_and_otherwise_every_output():
    outputs = np.array([[[0.4, 0.3], [0.9, 0.8]]])
    assert share_right(outputs, np.array([[1, 0], [1, 0]])) == 1
    assert share_right(outputs, np.array([[1, 0], [1, 1]])) == 0.5
    assert share_right(outputs[:, :, :1], np.array([[1], [1]])) == 0.5
