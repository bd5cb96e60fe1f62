import hashlib
import json
import logging

import numpy as np
import pytest

from modulab.errors import InputError
from modulab.mazes.dataset import generate
from modulab.mazes.learner import build, run_trial
from modulab.mazes.learners import layers
from modulab.mazes.learners.memory import training_rows, views
from modulab.mazes.learners.tensorflow_setup import tf
from modulab.mazes.trials import trials
from modulab.settings.mazes import MazeSettings, resolve_learner

PAPER = generate(MazeSettings(), 4517)
SMALL = generate(MazeSettings(doors=3, length=4, context_mazes=4, independent_mazes=4), 7)


def responses(name, dataset=SMALL, seed=0, **options):
    by_split = run_trial(build(*resolve_learner(name, options), seed), dataset)
    return np.vstack(list(by_split.values()))


@pytest.mark.parametrize(
    ("name", "dataset", "options", "digest"),
    [
        ("morphognosis", PAPER, {"epochs": 50}, "6fc546c4b4833268"),
        ("nearest", PAPER, {}, "da1765bf2db031d7"),
        ("morphognosis", SMALL, {"epochs": 1000}, "6817ddee7c899067"),
        ("morphognosis", SMALL, {"epochs": 1000, "durations": [2, 1, 3]}, "6c23e6746cabece3"),
    ],
)
def test_responses_have_the_digests_of_the_authors(name, dataset, options, digest):
    exact = responses(name, dataset, **options, **{"precision": "float64"} if options else {})
    assert hashlib.sha256(exact.astype("u1").tobytes()).hexdigest()[:16] == digest
    assert np.mean(responses(name, dataset, **options) == exact) >= 0.995


@pytest.mark.parametrize("precision", ["float64", "float32"])
def test_a_long_chaotic_run_gives_nearly_all_of_the_authors_responses(reference, precision):
    run = json.loads((reference / "maze" / "paper_5000_epochs.json").read_text())
    theirs = np.loadtxt(run["train"]["responses"] + run["test"]["responses"], int)
    assert np.mean(responses("morphognosis", PAPER, precision=precision) == theirs) >= 0.98


@pytest.mark.parametrize("name", ["gru", "tcn", "transformer"])
def test_a_newer_learner_learns_is_seeded_and_is_causal(name):
    def trained(seed):
        return build(*resolve_learner(name, {"epochs": 300}), seed).fit(*SMALL.train)

    learner, inputs = trained(1), SMALL.train.inputs
    np.testing.assert_equal(learner.predict(inputs), SMALL.train.responses)
    np.testing.assert_equal(trained(1).weights_, learner.weights_)
    assert not np.array_equal(trained(2).weights_[0], learner.weights_[0])
    altered = inputs.copy()
    altered[:, 4:] = 1 - altered[:, 4:]
    change = abs(learner.outputs(altered) - learner.outputs(inputs)).max(axis=(0, 2))
    assert (change > 1e-6).tolist() == [False] * 4 + [True] * 3


@pytest.mark.parametrize(
    ("ours", "name", "arguments"),
    [
        (lambda take, x: layers.dense(take, x, 4), "Dense", {"units": 4}),
        (lambda take, x: layers.gru(take, x, 4), "GRU", {"units": 4, "return_sequences": True}),
        (layers.normalised, "LayerNormalization", {}),
    ],
)
def test_a_layer_computes_as_keras_does(ours, name, arguments):
    rng = np.random.default_rng(0)
    inputs = rng.normal(size=(2, 5, 3)).astype(np.float32)
    theirs = getattr(tf.keras.layers, name)(**arguments)
    theirs.build(inputs.shape)
    weights = [rng.normal(size=each.shape).astype(np.float32) for each in theirs.weights]
    theirs.set_weights(weights)
    outputs = ours(lambda *_: tf.constant(weights.pop(0)), tf.constant(inputs))
    np.testing.assert_allclose(outputs, theirs(inputs), atol=1e-5)


def test_trials_report_their_progress(caplog):
    with caplog.at_level(logging.INFO):
        trials(MazeSettings(doors=2, length=1), *resolve_learner("nearest", {}), [7, 8])
    assert caplog.messages == ["seed 7 (1 of 2)", "seed 8 (2 of 2)"]


class Peeking:
    """Answers 1 at every step if the last room has a mark."""

    def fit(self, inputs, targets):
        pass

    def predict(self, inputs):
        return np.repeat(inputs[:, -1].any(axis=1, keepdims=True), inputs.shape[1], axis=1) * 1


def test_a_users_learner_cannot_see_later_rooms():
    assert Peeking().predict(SMALL.test.inputs).all()
    given = run_trial(Peeking(), SMALL)["test"]
    assert not given[:, :-1].any() and given[:, -1].all()


def test_as_many_rows_are_kept_as_by_the_author():
    inputs, targets = generate(MazeSettings(), 4517).train
    kept = {
        k: len(training_rows(v, targets).responses) for k, v in views(inputs * 1.0, None).items()
    }
    assert kept == {"current": 349, "history": 470}


def test_spans_average_their_rooms_and_start_from_zeros():
    seen = views(np.array([[[2.0], [4.0], [6.0]]]), [2, 1])
    assert seen["history"].toarray().tolist() == [[1, 0], [3, 0], [5, 2]]
    assert seen["current"].toarray().tolist() == [[1], [3], [5]]


def test_a_long_maze_keeps_its_begin_room_in_view():
    inputs = generate(MazeSettings(length=14), 1).test.inputs * 1.0
    np.testing.assert_equal(
        views(inputs, None)["history"].toarray()[16, -inputs.shape[2] :], inputs[0, 0]
    )


def test_nearest_waits_when_every_row_conflicts():
    rooms = np.ones((2, 1, 4))
    learner = build(*resolve_learner("nearest", {}), 0).fit(rooms, np.eye(3)[[[0], [1]]])
    assert learner.predict(rooms).tolist() == [[2], [2]]


@pytest.mark.parametrize(
    "classifier",
    ["sklearn.neural_network:MLPClassifier", "sklearn.linear_model:RidgeClassifier"],
)
@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
def test_a_scikit_learn_classifier_learns_inside_morphognosis(classifier):
    given = responses("morphognosis", classifier=classifier, networks="history")
    assert np.mean(given[:19] == SMALL.train.responses) > 0.6
    np.testing.assert_equal(
        given, responses("morphognosis", classifier=classifier, networks="history")
    )


class Misshapen:
    def __init__(self, seed):
        pass

    def fit(self, inputs, targets):
        pass

    def predict(self, inputs):
        return inputs


def test_a_learner_that_breaks_the_protocol_is_told_how():
    with pytest.raises(InputError, match="must return whole numbers from 0 to 3"):
        run_trial(Misshapen(0), SMALL)
    with pytest.raises(InputError, match="goes inside morphognosis"):
        responses("sklearn.svm:SVC")
    with pytest.raises(InputError, match="cannot load absent:Learner"):
        responses("absent:Learner")
    with pytest.raises(InputError, match="not a scikit-learn classifier"):
        responses("morphognosis", classifier="sklearn.linear_model:Ridge")


def test_windows_hold_only_the_marks_that_are_on():
    inputs = generate(MazeSettings(context_mazes=333, independent_mazes=333), 1).train.inputs
    history = views(inputs.astype(np.float32), None)["history"]
    assert history.nnz == (inputs.sum(axis=2) * np.arange(8, 0, -1)).sum()
    with pytest.raises(InputError, match="the limit is 50,000,000"):
        views(inputs, None, dense=True)


def test_a_learner_may_be_annotated_with_types_that_it_never_imports():
    class Annotated:
        def __init__(self, seed, device: torch.device = "cpu"):  # noqa: F821
            self.device = device

        fit = predict = None

    assert build(Annotated, {"device": "other"}, seed=0).device == "other"
