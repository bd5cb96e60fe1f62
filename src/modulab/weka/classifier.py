"""Weka's MultilayerPerceptron as a scikit-learn estimator."""

from itertools import pairwise
from numbers import Integral, Real
from typing import Any, Self

import numpy as np
from scipy import sparse
from scipy.special import expit
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_array, check_random_state, check_scalar, check_X_y
from sklearn.utils._param_validation import Interval
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from modulab.weka.java_random import JavaRandom
from modulab.weka.kernel import SATURATION
from modulab.weka.nominal import as_table, declared_values, to_binary
from modulab.weka.scales import Scales
from modulab.weka.training import train

ACCEPTED = {
    "accept_sparse": "csr",
    "dtype": [np.float64, np.float32],
    "ensure_all_finite": "allow-nan",
}
MAX_WEIGHTS = 100_000_000


def initial_weights(sizes: list[int], random: JavaRandom) -> list[np.ndarray]:
    """Per layer, [from unit then bias, to unit], drawn in Weka's order."""
    layers = [np.empty((below + 1, size)) for below, size in pairwise(sizes)]

    def draw(into: np.ndarray) -> None:
        into[:] = random.doubles(into.size).reshape(into.shape) * 0.1 - 0.05

    first_and_last = layers[:1] if len(layers) == 1 else [layers[0], layers[-1]]
    for layer in reversed(first_and_last):
        draw(layer[-1])  # the biases
    for layer in layers[1:-1]:
        draw(layer.T)
        layer[:] = np.roll(layer, -1, axis=0)  # each unit drew its bias first
    for layer in first_and_last:
        draw(layer[:-1])
    return layers


def _listed_sizes(given: Any) -> list[Any]:
    """The hidden layers as numbers and letters, from a number, a sequence or text like "a,5"."""
    if not isinstance(given, str):
        return np.atleast_1d(np.array(given, object)).tolist()
    if given.strip() == "0":  # Weka's way to ask for no hidden layer
        return []
    words = [word.strip() for word in given.split(",")]
    return [int(word) if word.isdecimal() else word for word in words]


class WekaMLPClassifier(ClassifierMixin, BaseEstimator):
    """Sigmoid units trained on squared error, with an update after every sample.

    A seed gives the network that Weka gives. Attributes are scaled to [-1, 1] as Weka scales
    them. Training is in float32 if X is, and otherwise in float64. NaN is a missing value. A
    DataFrame's columns of categories, text or bytes are nominal, and a value that training did not
    have is missing. The defaults are those of Portegys (2021); Weka's own are ("a", 0.3, 0.2, 500).

    Parameters
    ----------
    hidden_layer_sizes : int, str or sequence of them
        Weka's -H, with its letters a, i, o and t. Empty for no hidden layer.
    learning_rate, momentum, epochs, random_state
        Weka's -L, -M, -N and -S.
    classes : array-like, optional
        All the classes, if some may be absent from the training rows. They are sorted.

    Attributes
    ----------
    classes_ : ndarray
    coefs_, intercepts_ : list of ndarray
        Per layer, [from, to] and [to]. The first layer's apply to the scaled attributes.
    """

    _parameter_constraints = {
        "hidden_layer_sizes": ["array-like", str, Interval(Integral, 1, None, closed="left")],
        "learning_rate": [Interval(Real, 0, 1, closed="right")],
        "momentum": [Interval(Real, 0, 1, closed="both")],
        "epochs": [Interval(Integral, 1, None, closed="left")],
        "random_state": [Integral, "random_state"],
        "classes": ["array-like", None],
    }

    def __init__(
        self,
        hidden_layer_sizes: Any = (50,),
        learning_rate: float = 0.1,
        momentum: float = 0.2,
        epochs: int = 5000,
        random_state: Any = 0,
        classes: Any = None,
    ) -> None:
        self.hidden_layer_sizes = hidden_layer_sizes
        self.learning_rate = learning_rate
        self.momentum = momentum
        self.epochs = epochs
        self.random_state = random_state
        self.classes = classes

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = tags.input_tags.allow_nan = True
        return tags

    def fit(self, X: Any, y: Any) -> Self:
        """Train on rows X [sample, attribute] with labels y [sample]."""
        self._validate_params()
        X = as_table(X)
        self.nominal_ = declared_values(X)
        if self.nominal_:
            validate_data(self, X, y, skip_check_array=True)
            X, y = check_X_y(to_binary(X, self.nominal_), y, **ACCEPTED)
        else:
            X, y = validate_data(self, X, y, **ACCEPTED)
        labels = self._encode(y)
        sizes = self._layer_sizes(X.shape[1])
        self.scales_ = Scales.of(X)

        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31 - 1)
        random = JavaRandom(max(0, int(seed)))  # Weka ignores a negative seed
        order = random.shuffled(len(labels))
        layers = train(
            weights=initial_weights(sizes, random),
            departures=sparse.csr_array(self.scales_.departures(X[order])),
            baseline=self.scales_.scaled_baseline,
            labels=labels[order],
            rate=self.learning_rate,
            momentum=self.momentum,
            epochs=int(self.epochs),
            dtype=X.dtype,
        )
        self.coefs_ = [layer[:-1] for layer in layers]
        self.intercepts_ = [layer[-1] for layer in layers]
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        """[sample, class]: the outputs divided by their sum, as in Weka."""
        check_is_fitted(self)
        X = as_table(X)
        if self.nominal_:
            validate_data(self, X, reset=False, skip_check_array=True)
            X = check_array(to_binary(X, self.nominal_), **ACCEPTED)
        else:
            X = validate_data(self, X, reset=False, **ACCEPTED)
        # The baseline is the same in every row, so its share joins the first layer's biases.
        first_biases = self.intercepts_[0] + self.scales_.scaled_baseline @ self.coefs_[0]
        all_biases = [first_biases, *self.intercepts_[1:]]
        activity = self.scales_.departures(X)
        for weights, biases in zip(self.coefs_, all_biases, strict=True):
            activity = expit(np.clip(activity @ weights + biases, -SATURATION, SATURATION))
        return activity / activity.sum(axis=1, keepdims=True)

    def predict(self, X: Any) -> np.ndarray:
        """The likeliest class of each row."""
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _encode(self, y: np.ndarray) -> np.ndarray:
        """Set `classes_`, and return each label's place among them."""
        check_classification_targets(y)
        self.classes_ = np.unique(y if self.classes is None else self.classes)
        undeclared = set(np.unique(y).tolist()) - set(self.classes_.tolist())
        if undeclared:
            raise ValueError(f"y has labels that are not in classes: {sorted(undeclared)}")
        return np.searchsorted(self.classes_, y).astype(np.int64)

    def _layer_sizes(self, inputs: int) -> list[int]:
        """The units of every layer, from the inputs to the outputs."""
        classes = len(self.classes_)
        letters = {"a": (inputs + classes) // 2, "i": inputs, "o": classes, "t": inputs + classes}
        hidden = []
        for given in _listed_sizes(self.hidden_layer_sizes):
            size = letters.get(given, given)
            check_scalar(size, "hidden_layer_sizes", Integral, min_val=1)
            hidden.append(int(size))
        sizes = [inputs, *hidden, classes]
        weights = sum(below * above for below, above in pairwise(sizes))
        if weights > MAX_WEIGHTS:
            raise ValueError(
                f"hidden_layer_sizes gives {weights:,} weights; the limit is {MAX_WEIGHTS:,}"
            )
        return sizes
