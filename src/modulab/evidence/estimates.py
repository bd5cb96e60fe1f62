"""Estimates with 95% intervals.

Every function takes arrays of shape [..., unit], where the units are independent, and returns an
`Estimate` whose fields have shape [...]. So one call serves a sample or many resamples of it.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy.special import ndtri, stdtrit

ALPHA = 0.05  # the level of every test and interval
LEAST_SPREAD = 0.01  # a few equal values are no proof that there is no variation


class Estimate(NamedTuple):
    """A value, and the two ends of its interval."""

    value: Any
    low: Any
    high: Any

    @property
    def reach_down(self) -> Any:
        return self.value - self.low

    @property
    def reach_up(self) -> Any:
        return self.high - self.value

    def within(self, low: float, high: float) -> Estimate:
        """Without the part of the interval that is impossible."""
        return Estimate(self.value, np.maximum(self.low, low), np.minimum(self.high, high))

    def exp(self) -> Estimate:
        """The estimate of a quantity, from that of its logarithm."""
        return Estimate(np.exp(self.value), np.exp(self.low), np.exp(self.high))


def _squared_error(values: np.ndarray, least_spread: float = LEAST_SPREAD) -> Any:
    """The squared standard error of the mean, which is infinite for one unit."""
    count = values.shape[-1]
    if count < 2:
        return np.full(values.shape[:-1], np.inf)
    variance = np.maximum(values.var(axis=-1, ddof=1), least_spread**2)
    return variance / count


def _t_interval(value: Any, squared_error: Any, freedom: Any, tests: int = 1) -> Estimate:
    critical = stdtrit(np.maximum(freedom, 1), 1 - ALPHA / tests / 2)
    reach = critical * np.sqrt(squared_error)
    return Estimate(value, value - reach, value + reach)


def _welch_interval(
    value: Any, a: np.ndarray, b: np.ndarray, least_spread: float = LEAST_SPREAD
) -> Estimate:
    """Around `value`, with the standard error of the difference between two means."""
    error_a = _squared_error(a, least_spread)
    error_b = _squared_error(b, least_spread)
    squared_error = error_a + error_b
    freedom_a = a.shape[-1] - 1
    freedom_b = b.shape[-1] - 1
    if min(freedom_a, freedom_b) < 1:
        return _t_interval(value, squared_error, 1)
    freedom = squared_error**2 / (error_a**2 / freedom_a + error_b**2 / freedom_b)
    return _t_interval(value, squared_error, freedom)


def mean(values: Any, tests: int = 1, least_spread: float = LEAST_SPREAD) -> Estimate:
    """The mean, with a t interval that Bonferroni's rule widens for `tests` looks at the data.

    The units' standard deviation is taken to be at least `least_spread`. Given each unit's
    difference between two conditions, this is the paired t test.
    """
    values = np.asarray(values, float)
    squared_error = _squared_error(values, least_spread)
    return _t_interval(values.mean(axis=-1), squared_error, values.shape[-1] - 1, tests)


def difference(a: np.ndarray, b: np.ndarray, least_spread: float = LEAST_SPREAD) -> Estimate:
    """The mean of `a` less that of an independent sample `b`, with Welch's interval."""
    return _welch_interval(a.mean(axis=-1) - b.mean(axis=-1), a, b, least_spread)


def _relative(values: np.ndarray) -> np.ndarray:
    return values / values.mean(axis=-1, keepdims=True)


def ratio(a: np.ndarray, b: np.ndarray) -> Estimate:
    """The mean of `a` over that of an independent `b`, by the delta method on its logarithm."""
    logarithm = np.log(a.mean(axis=-1) / b.mean(axis=-1))
    return _welch_interval(logarithm, _relative(a), _relative(b)).exp()


def paired_ratio(a: np.ndarray, b: np.ndarray, tests: int = 1) -> Estimate:
    """As `ratio`, where each unit gives both an `a` and a `b`. `tests` is as in `mean`."""
    logarithm = np.log(a.mean(axis=-1) / b.mean(axis=-1))
    squared_error = _squared_error(_relative(a) - _relative(b))
    return _t_interval(logarithm, squared_error, a.shape[-1] - 1, tests).exp()


def share(outcomes: Any) -> Estimate:
    """The share of outcomes that are true, with Wilson's interval.

    Outcomes that lie between 0 and 1 vary less than those at either end, so it covers them too.
    """
    outcomes = np.asarray(outcomes, float)
    value = outcomes.mean(axis=-1)
    pull = ndtri(1 - ALPHA / 2) ** 2 / outcomes.shape[-1]  # toward one half
    centre = value + pull / 2
    reach = np.sqrt(pull * value * (1 - value) + pull**2 / 4)
    low = (centre - reach) / (1 + pull)
    high = (centre + reach) / (1 + pull)
    return Estimate(value, low, high).within(0, 1)


def gap(a: Estimate, b: Estimate, correlation: Any = 0.0) -> Estimate:
    """One estimate less another, with an interval made from their two (Newcombe's method)."""

    def combined(x: Any, y: Any) -> Any:
        return np.sqrt(np.maximum(x**2 + y**2 - 2 * correlation * x * y, 0))

    value = a.value - b.value
    low = value - combined(a.reach_down, b.reach_up)
    high = value + combined(a.reach_up, b.reach_down)
    return Estimate(value, low, high)


def average(estimates: Sequence[Estimate]) -> Estimate:
    """The mean of independent estimates, each with the same weight, by the method of `gap`."""
    value = np.mean([each.value for each in estimates], axis=0)
    down = np.linalg.norm([each.reach_down for each in estimates], axis=0)
    up = np.linalg.norm([each.reach_up for each in estimates], axis=0)
    return Estimate(value, value - down / len(estimates), value + up / len(estimates))


def difference_of_shares(a: Any, b: Any) -> Estimate:
    """The share of `a` less that of an independent sample `b`."""
    return gap(share(a), share(b))


def paired_difference_of_shares(a: np.ndarray, b: np.ndarray) -> Estimate:
    """The share of `a` less that of `b`, where each unit gives both, as 0 or 1."""
    covariance = (a * b).mean(axis=-1) - a.mean(axis=-1) * b.mean(axis=-1)
    spreads = a.std(axis=-1) * b.std(axis=-1)
    # An outcome that never varies has no correlation with the other.
    correlation = covariance / np.where(spreads > 0, spreads, np.inf)
    return gap(share(a), share(b), correlation).within(-1, 1)
