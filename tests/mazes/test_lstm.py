import numpy as np
import pytest
from paper_keras import keras_model

from modulab.mazes.dataset import generate
from modulab.mazes.learners.lstm import LSTM, initial_weights
from modulab.settings.mazes import MazeSettings

DATASET = generate(MazeSettings(), 4517)


@pytest.mark.parametrize("gates", ["hard", "sigmoid"])
def test_twenty_epochs_match_keras(gates):
    inputs, targets = (array.astype(np.float32) for array in DATASET.train)
    model = keras_model(inputs, targets, gates)
    start = initial_weights(inputs.shape[2], 128, targets.shape[2], seed=3)
    model.set_weights(start)
    model.fit(inputs, targets, epochs=20, batch_size=len(inputs), verbose=0)

    ours = LSTM(3, epochs=20, gates=gates).fit(inputs, targets)
    for mine, theirs, first in zip(ours.weights_, model.get_weights(), start, strict=True):
        assert np.abs(mine - first).max() > 1e-3
        np.testing.assert_allclose(mine, theirs, atol=1e-4, rtol=0)
    unseen = DATASET.test.inputs.astype(np.float32)
    np.testing.assert_allclose(ours.outputs(unseen), model(unseen), atol=1e-4, rtol=0)


def test_initial_weights_are_as_keras_draws_them():
    kernel, recurrent, bias, *_ = initial_weights(31, 128, 6, seed=0)
    assert np.abs(kernel).max() == pytest.approx(np.sqrt(6 / (31 + 512)), rel=1e-2)
    np.testing.assert_allclose(recurrent @ recurrent.T, np.eye(128), atol=1e-5)
    assert np.flatnonzero(bias).tolist() == list(range(128, 256))
