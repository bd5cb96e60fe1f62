"""Estimates with 95% intervals. Units lie along the last axis; any others are kept."""

from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

ALPHA = 0.05  # the level of every test and interval
LEAST_SPREAD = 0.01  # a few equal values are no proof that there is no variation


class Estimate(NamedTuple):
    value: Any
    low: Any
    high: Any

    def within(self, low: float, high: float) -> "Estimate":
        """Without the part of the interval that is impossible."""
        return Estimate(self.value, np.maximum(self.low, low), np.minimum(self.high, high))

    def exp(self) -> "Estimate":
        return Estimate(*map(np.exp, self))


def _squared_error(values: np.ndarray, least_spread: float = LEAST_SPREAD) -> Any:
    count = values.shape[-1]
    if count < 2:
        return np.full(values.shape[:-1], np.inf)
    return np.maximum(values.var(axis=-1, ddof=1), least_spread**2) / count


def _around(value: Any, squared_error: Any, units: Any, tests: int) -> Estimate:
    reach = np.sqrt(squared_error) * stdtrit(np.maximum(units - 1, 1), 1 - ALPHA / tests / 2)
    return Estimate(value, value - reach, value + reach)


def mean(values: Any, tests: int = 1, least_spread: float = LEAST_SPREAD) -> Estimate:
    """A t interval, Bonferroni-corrected for `tests`. Given differences, it is the paired test."""
    values = np.asarray(values, float)
    error = _squared_error(values, least_spread)
    return _around(values.mean(axis=-1), error, values.shape[-1], tests)


def _welch(value: Any, a: np.ndarray, b: np.ndarray, tests: int) -> Estimate:
    x, y = _squared_error(a), _squared_error(b)
    with np.errstate(all="ignore"):
        freedom = (x + y) ** 2 / (x**2 / (a.shape[-1] - 1) + y**2 / (b.shape[-1] - 1))
    return _around(value, x + y, np.nan_to_num(freedom) + 1, tests)


def difference(a: np.ndarray, b: np.ndarray, tests: int = 1) -> Estimate:
    """Of the means of independent samples, by Welch's test."""
    return _welch(a.mean(axis=-1) - b.mean(axis=-1), a, b, tests)


def _relative(values: np.ndarray) -> np.ndarray:
    return values / values.mean(axis=-1, keepdims=True)


def ratio(a: np.ndarray, b: np.ndarray, tests: int = 1) -> Estimate:
    """Of the means of independent samples, by the delta method on its logarithm."""
    value = np.log(a.mean(axis=-1) / b.mean(axis=-1))
    return _welch(value, _relative(a), _relative(b), tests).exp()


def paired_ratio(a: np.ndarray, b: np.ndarray, tests: int = 1) -> Estimate:
    """The same, where each unit gives both."""
    value = np.log(a.mean(axis=-1) / b.mean(axis=-1))
    return _around(value, _squared_error(_relative(a) - _relative(b)), a.shape[-1], tests).exp()


def share(outcomes: Any) -> Estimate:
    """With Wilson's interval. Outcomes between 0 and 1 vary less, so it covers them too."""
    outcomes = np.asarray(outcomes, float)
    value, pull = outcomes.mean(axis=-1), ndtri(1 - ALPHA / 2) ** 2 / outcomes.shape[-1]
    reach = np.sqrt(pull * value * (1 - value) + pull**2 / 4)
    low, high = ((value + pull / 2 + side * reach) / (1 + pull) for side in (-1, 1))
    return Estimate(value, low, high).within(0, 1)


def difference_of_shares(a: Any, b: Any) -> Estimate:
    """With Newcombe's interval."""
    x, y = share(a), share(b)
    value = x.value - y.value
    down, up = (
        np.hypot(x.value - x.low, y.high - y.value),
        np.hypot(x.high - x.value, y.value - y.low),
    )
    return Estimate(value, value - down, value + up)
