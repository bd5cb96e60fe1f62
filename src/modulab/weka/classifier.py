"""Weka's MultilayerPerceptron as a scikit-learn estimator."""

import warnings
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
from sklearn.utils.sparsefuncs import min_max_axis
from sklearn.utils.validation import check_is_fitted, validate_data

from modulab.weka.java_random import JavaRandom
from modulab.weka.kernel import SATURATION
from modulab.weka.nominal import declared_values, to_binary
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

    ends = layers[:1] if len(layers) == 1 else [layers[0], layers[-1]]
    for layer in reversed(ends):
        draw(layer[-1])
    for layer in layers[1:-1]:
        draw(layer.T)
        layer[:] = np.roll(layer, -1, axis=0)  # each unit drew its bias first
    for layer in ends:
        draw(layer[:-1])
    return layers


class WekaMLPClassifier(ClassifierMixin, BaseEstimator):
    """Sigmoid units trained on squared error, with an update after every sample.

    A seed gives the network that Weka gives. Attributes are scaled to [-1, 1] as Weka scales
    them. Training is in float32 if X is, and otherwise in float64. NaN is a missing value, and a
    DataFrame's columns of categories or text are nominal. The defaults are those of Portegys
    (2021); Weka's own are ("a", 0.3, 0.2, 500).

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
        self._validate_params()
        self.nominal_ = declared_values(X)
        if self.nominal_:
            validate_data(self, X, y, skip_check_array=True)
            X, y = check_X_y(to_binary(X, self.nominal_), y, **ACCEPTED)
        else:
            X, y = validate_data(self, X, y, **ACCEPTED)
        labels = self._encode(y)
        sizes = self._layer_sizes(X.shape[1])
        self._find_scales(X)

        seed = self.random_state
        if not isinstance(seed, Integral):
            seed = check_random_state(seed).randint(2**31 - 1)
        random = JavaRandom(max(0, int(seed)))  # Weka ignores a negative seed
        order = random.shuffled(len(labels))
        layers = train(
            initial_weights(sizes, random),
            sparse.csr_array(self._departures(X[order])),
            self._scaled_baseline,
            labels[order],
            self.learning_rate,
            self.momentum,
            self.epochs,
            X.dtype,
        )
        self.coefs_ = [layer[:-1] for layer in layers]
        self.intercepts_ = [layer[-1] for layer in layers]
        return self

    def predict_proba(self, X: Any) -> np.ndarray:
        check_is_fitted(self)
        X = validate_data(self, X, reset=False, skip_check_array=bool(self.nominal_), **ACCEPTED)
        if self.nominal_:
            X = check_array(to_binary(X, self.nominal_), **ACCEPTED)
        activity = self._departures(X)
        biases = [self.intercepts_[0] + self._scaled_baseline @ self.coefs_[0]]
        for weights, bias in zip(self.coefs_, biases + self.intercepts_[1:], strict=True):
            activity = expit(np.clip(activity @ weights + bias, -SATURATION, SATURATION))
        return activity / activity.sum(axis=1, keepdims=True)

    def predict(self, X: Any) -> np.ndarray:
        best = self.predict_proba(X).argmax(axis=1)
        return self.classes_[best]

    def _encode(self, y: np.ndarray) -> np.ndarray:
        check_classification_targets(y)
        self.classes_ = np.unique(y if self.classes is None else self.classes)
        if undeclared := set(np.unique(y).tolist()) - set(self.classes_.tolist()):
            raise ValueError(f"y has labels that are not in classes: {sorted(undeclared)}")
        return np.searchsorted(self.classes_, y).astype(np.int64)

    def _layer_sizes(self, inputs: int) -> list[int]:
        classes, given = len(self.classes_), self.hidden_layer_sizes
        letters = {"a": (inputs + classes) // 2, "i": inputs, "o": classes, "t": inputs + classes}
        if isinstance(given, str):
            words = [] if given.strip() == "0" else [word.strip() for word in given.split(",")]
            given = [int(word) if word.isdecimal() else word for word in words]
        hidden = [
            check_scalar(letters.get(size, size), "hidden_layer_sizes", Integral, min_val=1)
            for size in np.atleast_1d(np.array(given, object)).tolist()
        ]
        sizes = [inputs, *hidden, classes]
        if (count := sum(a * b for a, b in pairwise(sizes))) > MAX_WEIGHTS:
            raise ValueError(
                f"hidden_layer_sizes gives {count:,} weights; the limit is {MAX_WEIGHTS:,}"
            )
        return sizes

    def _find_scales(self, X: Any) -> None:
        with warnings.catch_warnings(action="ignore"):  # a column may be missing throughout
            if sparse.issparse(X):
                limits = min_max_axis(X, axis=0, ignore_nan=True)
            else:
                limits = np.nanmin(X, axis=0), np.nanmax(X, axis=0)
        low, high = np.nan_to_num(np.array(limits, float))
        # The value in range that is nearest 0, so that sparse input stays sparse.
        self._baseline = np.clip(0, low, high)
        self._half_range = np.where(high > low, high / 2 - low / 2, 1)
        self._scaled_baseline = (self._baseline - (high / 2 + low / 2)) / self._half_range

    def _departures(self, X: Any) -> Any:
        """The scaled attributes, less the scaled baseline. A missing one is scaled to 0."""
        if not sparse.issparse(X):
            return np.where(
                np.isnan(X), -self._scaled_baseline, (X - self._baseline) / self._half_range
            )
        every_row = sparse.csr_array(np.ones((X.shape[0], 1)))
        shifted = sparse.csr_array(X) - every_row @ sparse.csr_array(self._baseline[None])
        shifted.sort_indices()
        scaled = shifted.data / self._half_range[shifted.indices]
        shifted.data = np.where(np.isnan(scaled), -self._scaled_baseline[shifted.indices], scaled)
        return shifted
