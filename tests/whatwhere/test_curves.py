"""Rounds of many epochs, against training and testing one epoch at a time."""

import numpy as np
import pandas as pd
import pytest

from modulab.settings.whatwhere import WhatWhereStudy
from modulab.whatwhere.measures import curves, streams
from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
from modulab.whatwhere.networks.chosen_genes import chosen_genes
from modulab.whatwhere.networks.trainer import Trainer

SEED = 100
COUNT = 21
CAP = 100


def untrained(hidden):
    """Networks whose learning times differ. The last cannot master the task."""
    trainer = Trainer(WhatWhereStudy(hidden=hidden).network_of("basic", "ce"))
    genes = chosen_genes(trainer.genome, {}).repeat(COUNT, axis=0)
    genes[:, trainer.genome.place["eta_ih"]] = np.linspace(0, -1, COUNT)
    genes[-1, trainer.genome.place["where_units"]] = 0
    (networks,) = newborns(trainer, genes, [SEED])
    return trainer, networks


def epoch_by_epoch(trainer, networks):
    """The networks [epoch, network, size], and their wrong outputs [epoch, network, task]."""
    rng = np.random.default_rng([SEED, streams.PATTERN_ORDERS])
    states = [networks]
    for _ in range(CAP):
        states.append(states[-1].copy())
        trainer.train(states[-1], np.arange(COUNT), trainer.orders(1, rng))
    states[0] = networks.copy()
    return np.array(states), np.array([trainer.wrong_by_task(state) for state in states])


def learning_times(wrong):
    flawless = wrong.sum(axis=2) == 0
    times = np.where(flawless.any(axis=0), flawless.argmax(axis=0), CAP)
    assert len(set(times)) > 5
    assert times[-1] == CAP
    return times


@pytest.mark.parametrize("hidden", [18, 27])
def test_a_network_can_stop_exactly_at_mastery(hidden):
    trainer, networks = untrained(hidden)
    states, wrong = epoch_by_epoch(trainer, networks)
    times = learning_times(wrong)
    learned = train_to_mastery(trainer, networks, CAP, [SEED], exactly=True)
    np.testing.assert_array_equal(learned.epochs, times)
    np.testing.assert_array_equal(networks, states[times, np.arange(COUNT)])


@pytest.mark.parametrize("stop", [True, False])
def test_curves_run_from_birth_to_each_networks_last_epoch(stop, monkeypatch):
    monkeypatch.setattr(curves, "AT_ONCE", 16)
    trainer, networks = untrained(18)
    states, wrong = epoch_by_epoch(trainer, networks)
    times = learning_times(wrong)
    last_epochs = times if stop else np.full(COUNT, CAP)
    progress = []
    outcomes, points = curves.train_with_curves(trainer, networks, CAP, SEED, stop, progress.append)

    assert progress == [16, 5]
    np.testing.assert_array_equal(outcomes["epochs"], times)
    np.testing.assert_array_equal(networks, states[last_epochs, np.arange(COUNT)])
    table = pd.DataFrame(points)
    expected = wrong[table["epoch"], table["network"]]
    np.testing.assert_array_equal(table[["wrong_what", "wrong_where"]], expected)
    assert not table.duplicated(["network", "epoch"]).any()
    for network, epochs in table.groupby("network")["epoch"]:
        assert epochs.tolist()[:7] == [0, 1, 2, 3, 4, 6, 8]
        assert epochs.max() == last_epochs[network]
