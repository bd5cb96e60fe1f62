"""Coasting weights, where the plain network's tests do not reach."""

import numpy as np
import pytest

from modulab.settings.whatwhere import WhatWhereStudy
from modulab.whatwhere.networks.genes import RATES
from modulab.whatwhere.networks.trainer import EPOCHS_AT_ONCE, Trainer

# With an empty right-hand column, some inputs are seldom on and some never.
SHAPES = "110 100 110\n100 100 100"


@pytest.mark.parametrize("momentum", [0, 0.5, 0.95])
def test_one_long_call_ends_where_single_steps_do(momentum, tmp_path):
    (tmp_path / "shapes").write_text(SHAPES)
    study = WhatWhereStudy(shapes_file=str(tmp_path / "shapes"))
    trainer = Trainer(study.network_of("basic", "ce"))
    rng = np.random.default_rng(0)
    genes = trainer.genome.typical()[None]
    genes[:, trainer.genome.of_experts(*RATES)] = -2.5
    genes[:, trainer.genome.place["momentum"]] = momentum
    start = trainer.build(genes, trainer.draws(1, rng))
    whole = start.copy()
    stepped = start.copy()
    orders = trainer.orders(EPOCHS_AT_ONCE + 3, rng)
    trainer.train(whole, np.arange(1), orders)
    for pattern in orders.ravel():
        trainer.train(stepped, np.arange(1), np.array([[pattern]]))
    np.testing.assert_allclose(whole, stepped, atol=1e-4)

    never_on = trainer.layers[0][0][~trainer.inputs.any(axis=0)]
    assert never_on.size > 0
    assert np.abs(whole - start).max() > 0.1
    np.testing.assert_array_equal(whole[:, never_on], start[:, never_on])
