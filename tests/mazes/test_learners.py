import json

import numpy as np
import pytest

from modulab.errors import InputError
from modulab.mazes.dataset import generate
from modulab.mazes.learner import build, run_trial
from modulab.mazes.learners.memory import training_rows, views
from modulab.settings.mazes import MazeSettings, resolve_learner

SMALL = generate(MazeSettings(doors=3, length=4, context_mazes=4, independent_mazes=4), 7)


def responses(name, dataset=SMALL, seed=0, **options):
    by_split = run_trial(build(*resolve_learner(name, options), seed), dataset)
    return np.vstack(list(by_split.values()))


@pytest.mark.parametrize(("precision", "share"), [("float64", 1), ("float32", 0.995)])
@pytest.mark.parametrize(
    "name",
    [
        "paper_5000_epochs",
        "paper_50_epochs",
        "paper_nearest",
        "small_1000_epochs",
        "small_durations",
    ],
)
def test_responses_are_the_authors(reference, name, precision, share):
    run = json.loads((reference / "maze" / f"{name}.json").read_text())
    mazes = MazeSettings(**{key: run[key] for key in MazeSettings.model_fields if key in run})
    options = {key: run[key] for key in ("hidden", "epochs", "durations") if key in run}
    if run["learner"] == "morphognosis":
        options["precision"] = precision
    theirs = np.loadtxt(run["train"]["responses"] + run["test"]["responses"], int)

    def agreement(**changes):
        ours = responses(run["learner"], generate(mazes, run["seed"]), **options, **changes)
        return np.mean(ours == theirs)

    plain = agreement()
    if name != "paper_5000_epochs" or plain >= share:
        assert plain >= share
        return
    # This run is chaotic (docs/models.md), and another processor rounds differently. The author's
    # responses must then be among those that a change in the rate's last digits gives.
    assert plain >= 0.98
    step = np.finfo(precision).eps
    assert any(agreement(learning_rate=0.1 + k * float(step)) >= share for k in range(1, 25))


def test_as_many_rows_are_kept_as_by_the_author():
    inputs, targets = generate(MazeSettings(), 4517).train
    kept = {k: len(training_rows(v, targets).inputs) for k, v in views(inputs * 1.0, None).items()}
    assert kept == {"current": 349, "history": 470}


def test_spans_average_their_rooms_and_start_from_zeros():
    seen = views(np.array([[[2.0], [4.0], [6.0]]]), [2, 1])
    assert seen["history"].tolist() == [[1, 0], [3, 0], [5, 2]]
    assert seen["current"].tolist() == [[1], [3], [5]]


def test_a_long_maze_keeps_its_begin_room_in_view():
    inputs = generate(MazeSettings(length=14), 1).test.inputs * 1.0
    np.testing.assert_equal(views(inputs, None)["history"][16, -inputs.shape[2] :], inputs[0, 0])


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
