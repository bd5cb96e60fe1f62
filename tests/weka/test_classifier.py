import io

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import sparse
from scipy.io.arff import loadarff
from scipy.special import expit
from sklearn.datasets import load_iris, load_wine
from sklearn.model_selection import GridSearchCV, KFold, cross_val_score
from sklearn.utils.estimator_checks import parametrize_with_checks

from modulab import WekaMLPClassifier
from modulab.weka import training
from modulab.weka.classifier import initial_weights
from modulab.weka.java_random import JavaRandom

IRIS = load_iris(return_X_y=True)


def plain_weka(X, y, asked, hidden, rate, momentum, epochs, seed):
    """Every weight moves after every row, with nothing sparse or in closed form."""
    middle, half = (X.max(0) + X.min(0)) / 2, np.ptp(X, axis=0) / 2
    half[half == 0] = 1
    random = JavaRandom(seed)
    order = random.shuffled(len(X))
    weights = initial_weights([X.shape[1], *hidden, y.max() + 1], random)
    changes = [np.zeros_like(layer) for layer in weights]

    def forward(row):
        activity = [(row - middle) / half]
        for layer in weights:
            activity.append(expit(np.clip(np.append(activity[-1], 1) @ layer, -45, 45)))
        return activity

    for index in np.tile(order, epochs):
        *below, above = forward(X[index])
        error = np.eye(len(above))[y[index]] - above
        for layer, change, activity in zip(weights[::-1], changes[::-1], below[::-1], strict=True):
            delta = error * above * (1 - above)
            error, above = layer[:-1] @ delta, activity
            change[:] = rate * np.outer(np.append(activity, 1), delta) + momentum * change
            layer += change
    outputs = np.array([forward(row)[-1] for row in asked])
    return outputs / outputs.sum(axis=1, keepdims=True)


def test_java_random_gives_javas_numbers():
    assert JavaRandom(0).doubles(2).tolist() == [0.730967787376657, 0.24053641567148587]
    random = JavaRandom(42)
    assert [random.next_int(10) for _ in range(5)] == [0, 3, 8, 4, 0]


@pytest.mark.parametrize(
    ("data", "parameters", "weka"),
    [
        (load_iris, ((), 0.1, 0.9, 50, 7), [0.076285170437, 0.153070861848, 0.070050436779]),
        (load_iris, (3, 0.3, 0.2, 500, 0), [0.008608271868, 0.619753207096, 0.000608551591]),
        (load_wine, ((8, 5), 0.3, 0.2, 200, 3), [0.002525191353, 0.956255334479, 0.026974075722]),
    ],
)
def test_some_probabilities_are_wekas(data, parameters, weka):
    X, y = data(return_X_y=True)
    ours = WekaMLPClassifier(*parameters).fit(X, y).predict_proba(X)[[0, 70, 140], 1]
    np.testing.assert_allclose(ours, weka, atol=1e-9, rtol=0)


@pytest.mark.parametrize(
    ("missing", "nominal", "layers", "seed", "weka"),
    [  # from Weka 3.6.14
        (True, False, "3", 1, [0.698475208429, 0.265717495376]),
        (False, False, "a", 1, [0.927689854737, 0.024435372253]),
        (False, False, "i,o", 1, [0.392004512692, 0.392014282111]),
        (False, False, ("t", 2), 1, [0.392897471554, 0.392909777118]),
        (False, True, "a", 1, [0.951100721954, 0.014797625503]),
        (True, True, "t", 1, [0.767143528316, 0.222484697632]),
        (False, False, 3, -5, [0.802374160578, 0.026954927187]),
    ],
)
def test_missing_values_letters_nominal_columns_and_seeds_are_as_in_weka(
    missing, nominal, layers, seed, weka
):
    k = np.arange(30)
    X = pd.DataFrame({"a": k % 7 + 1.0, "b": k * k % 11 - 4.0, "c": k % 4, "d": k % 5 // 3})
    if nominal:
        X = X.astype({"c": pd.CategoricalDtype([2, 0, 1, 3, 9]), "d": "category"})
    if missing:
        X = X.mask((k[:, None] + 2 * np.arange(4)) % 5 == 0)
    for rows in [X] if nominal else [X, sparse.csr_array(X.to_numpy(float))]:
        network = WekaMLPClassifier(layers, 0.3, 0.2, 50, seed).fit(rows, (k % 7 + k % 4) // 4 % 3)
        np.testing.assert_allclose(network.predict_proba(rows)[[0, 5], 0], weka, atol=1e-9, rtol=0)


@pytest.mark.parametrize(
    "colour",
    [
        ["teal"] + ["red", "blue", "green"] * 6 + ["red"],
        ["teal"] + ["red"] * 19,
        pd.Series(["teal"] + [None] * 19, dtype=object),
    ],
)
def test_cross_validation_takes_a_value_that_one_fold_lacks(colour):
    y = np.arange(20) % 2
    X = pd.DataFrame({"size": y, "colour": colour})
    network = WekaMLPClassifier(3, 0.5, epochs=300)
    with pytest.warns(UserWarning, match=r"colour .* count as missing: \['teal'\]"):
        assert cross_val_score(network, X, y, cv=KFold(4), error_score="raise").min() == 1
        unseen = network.fit(X[1:], y[1:]).predict_proba(X[:1])
    np.testing.assert_equal(unseen, network.predict_proba(X[:1].assign(colour=None)))


ARFF = """@relation r
@attribute grade {1,2,10}
@attribute size numeric
@data
1,0.5
2,1.5
10,?
?,2.5
"""


@pytest.mark.parametrize(
    "container",
    [
        pd.DataFrame,
        np.asarray,
        lambda records: pd.DataFrame(records).to_numpy(),
        lambda records: pd.DataFrame(records).astype({"grade": "category"}),
    ],
)
def test_an_arff_files_bytes_are_nominal(container):
    def probabilities(X):
        return WekaMLPClassifier(3, epochs=9).fit(X, [0, 1, 0, 1]).predict_proba(X)

    records, _ = loadarff(io.StringIO(ARFF))
    as_text = pd.DataFrame({"grade": ["1", "2", "10", None], "size": records["size"]})
    np.testing.assert_equal(probabilities(container(records)), probabilities(as_text))
    assert not np.allclose(probabilities(as_text), probabilities(as_text.astype(float)))


def test_a_search_over_numpys_values_finds_the_same_networks():
    grid = {"hidden_layer_sizes": [2, 3], "epochs": [9], "momentum": [0.5], "random_state": [1]}
    arrays = {name: np.array(values) for name, values in grid.items()}
    arrays |= {"epochs": np.uint8([9]), "momentum": np.float32([0.5])}
    ours, theirs = (
        GridSearchCV(WekaMLPClassifier(), each, scoring="neg_log_loss", cv=2).fit(*IRIS).cv_results_
        for each in (grid, arrays)
    )
    np.testing.assert_equal(ours["mean_test_score"], theirs["mean_test_score"])


def test_a_long_epoch_in_several_calls_gives_the_same_network(monkeypatch):
    whole = WekaMLPClassifier((9, 5), epochs=3).fit(*IRIS).coefs_
    calls, train = [], training.kernel.train
    monkeypatch.setattr(training, "MOVES_PER_CALL", 30_000)
    monkeypatch.setattr(training.kernel, "train", lambda *passed: calls.append(train(*passed)))
    np.testing.assert_equal(WekaMLPClassifier((9, 5), epochs=3).fit(*IRIS).coefs_, whole)
    assert len(calls) > 12  # Ctrl-C is heard between them


@pytest.mark.parametrize(
    ("name", "data", "parameters"),
    [
        ("iris_H0_L0.1_M0.9_N50_S7", load_iris, ((), 0.1, 0.9, 50, 7)),
        ("iris_H3_L0.3_M0.2_N500_S0", load_iris, ((3,), 0.3, 0.2, 500, 0)),
        ("wine_H8-5_L0.3_M0.2_N200_S3", load_wine, ((8, 5), 0.3, 0.2, 200, 3)),
    ],
)
@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-9), (np.float32, 1e-3)])
def test_probabilities_are_wekas(reference, name, data, parameters, dtype, tolerance):
    X, y = data(return_X_y=True)
    ours = WekaMLPClassifier(*parameters).fit(X.astype(dtype), y).predict_proba(X)
    weka = np.loadtxt(reference / "weka" / f"{name}.csv", delimiter=",")
    np.testing.assert_allclose(ours, weka, atol=tolerance, rtol=0)


@given(
    hidden=st.lists(st.sampled_from([1, 4, 27, 28, 32, 60]), max_size=3),
    classes=st.sampled_from([2, 4, 9, 19]),
    momentum=st.sampled_from([0, 0.2, 0.9, 1]),
    density=st.sampled_from([0.1, 1]),
    container=st.sampled_from([np.array, sparse.csr_array, sparse.csc_matrix]),
    epochs=st.integers(1, 3),
    seed=st.integers(0, 1000),
)
def test_agrees_with_plain_numpy(hidden, classes, momentum, density, container, epochs, seed):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(40, 7)) * (rng.random((40, 7)) < density)
    X[:, 0], X[:, 1], X[:, 2] = 3, 0, rng.uniform(5, 6, 40)
    y, asked = np.arange(40) % classes, rng.normal(size=(5, 7))
    ours = WekaMLPClassifier(hidden, 0.3, momentum, epochs, seed).fit(container(X), y)
    plain = plain_weka(X, y, asked, hidden, 0.3, momentum, epochs, seed)
    np.testing.assert_allclose(ours.predict_proba(container(asked)), plain, atol=1e-9, rtol=0)


@parametrize_with_checks([WekaMLPClassifier(hidden_layer_sizes=(8,), epochs=100)])
def test_scikit_learn_checks(estimator, check):
    check(estimator)


def test_absent_classes_can_be_declared():
    labels = np.array(["b", "c", "d"])[IRIS[1]]
    network = WekaMLPClassifier(epochs=50, classes=list("dcba")).fit(IRIS[0], labels)
    assert network.classes_.tolist() == list("abcd")
    assert network.predict_proba(IRIS[0])[:, 0].max() < 0.1
    with pytest.raises(ValueError, match=r"not in classes: \['d'\]"):
        WekaMLPClassifier(classes=list("bc")).fit(IRIS[0], labels)


@pytest.mark.parametrize(
    "parameters",
    [
        {"hidden_layer_sizes": (5, 0)},
        {"hidden_layer_sizes": (10**6, 10**6)},
        {"learning_rate": 0},
        {"learning_rate": float("nan")},
        {"momentum": 1.5},
        {"epochs": 0},
        {"random_state": "seven"},
    ],
)
def test_a_bad_parameter_is_named(parameters):
    with pytest.raises(ValueError, match=next(iter(parameters))):
        WekaMLPClassifier(**parameters).fit(*IRIS)
