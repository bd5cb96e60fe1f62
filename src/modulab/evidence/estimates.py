"""Estimates with 95% intervals, and whether they settle one part of a claim."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

ALPHA = 0.05  # the level of every test and interval


class Estimate(NamedTuple):
    value: float
    low: float
    high: float
    runs: int

    def mapped(self, function: Callable[[float], float]) -> "Estimate":
        value, low, high = map(function, self[:3])
        return Estimate(value, min(low, high), max(low, high), self.runs)

    def within(self, low: float, high: float) -> "Estimate":
        """Without the part of the interval that is impossible."""
        return self._replace(low=max(self.low, low), high=min(self.high, high))


class Part(NamedTuple):
    label: str
    estimate: Estimate
    holds: bool | None  # None where the interval leaves it open
    runs_to_settle: int = 0


def _around(value: float, error: float, freedom: float, tests: int, runs: int) -> Estimate:
    reach = error and error * stats.t.ppf(1 - ALPHA / tests / 2, freedom)
    return Estimate(value, value - reach, value + reach, runs)


def mean(values: Any, tests: int = 1) -> Estimate:
    """A t interval, Bonferroni-corrected for `tests`. Given differences, it is the paired test."""
    count = len(values)
    if count < 2:
        raise LookupError("too few runs")
    return _around(np.mean(values), np.std(values, ddof=1) / count**0.5, count - 1, tests, count)


def difference(a: Any, b: Any, tests: int = 1) -> Estimate:
    """Of the means of independent samples, by Welch's test."""
    a, b = np.asarray(a, float), np.asarray(b, float)
    value, runs = a.mean() - b.mean(), min(len(a), len(b))
    if not (np.ptp(a) or np.ptp(b)):
        return Estimate(value, value, value, runs)
    low, high = stats.ttest_ind(a, b, equal_var=False).confidence_interval(1 - ALPHA / tests)
    return Estimate(value, low, high, runs)


def ratio(a: Any, b: Any, tests: int = 1) -> Estimate:
    """Of geometric means."""
    return difference(np.log(a), np.log(b), tests).mapped(math.exp)


def ratio_of_points(a: Any, b: Any) -> Estimate:
    """Of the mean learning times in two rows of a landscape."""
    error = math.hypot(a.standard_error / a.epochs, b.standard_error / b.epochs)
    runs = int(a.networks)
    return _around(math.log(a.epochs / b.epochs), error, runs - 1, 1, runs).mapped(math.exp)


def share(outcomes: Any) -> Estimate:
    """With Wilson's interval."""
    test = stats.binomtest(int(np.sum(outcomes)), len(outcomes))
    low, high = test.proportion_ci(1 - ALPHA, "wilson")
    return Estimate(test.statistic, low, high, len(outcomes))


def difference_of_shares(a: Any, b: Any) -> Estimate:
    """With Newcombe's interval."""
    x, y = share(a), share(b)
    value = x.value - y.value
    down = math.hypot(x.value - x.low, y.high - y.value)
    up = math.hypot(x.high - x.value, y.value - y.low)
    return Estimate(value, value - down, value + up, min(x.runs, y.runs))


def _open(label: str, estimate: Estimate, distance: float) -> Part:
    """If the estimate stayed put, its interval would need to shrink to `distance` each way."""
    shrink = (estimate.high - estimate.low) / 2 / max(distance, 1e-3)
    return Part(label, estimate, None, max(estimate.runs + 1, math.ceil(estimate.runs * shrink**2)))


def exceeds(label: str, estimate: Estimate, bar: float, negligible: float) -> Part:
    """Holds if the interval is above `bar`; otherwise fails if it is below `negligible`."""
    if estimate.low > bar:
        return Part(label, estimate, True)
    if estimate.high < negligible:
        return Part(label, estimate, False)
    return _open(label, estimate, max(estimate.value - bar, negligible - estimate.value))


def equivalent(label: str, estimate: Estimate, low: float, high: float) -> Part:
    """Holds if the interval is inside the margins, and fails if it is outside."""
    if low < estimate.low and estimate.high < high:
        return Part(label, estimate, True)
    if estimate.high < low or high < estimate.low:
        return Part(label, estimate, False)
    return _open(label, estimate, min(abs(estimate.value - low), abs(estimate.value - high)))
