"""A part of a claim: an estimate from independent units, and the range in which it must lie.

It holds if the whole interval is inside that range, and fails if the whole interval is outside.
Anything else leaves it open, so a wider interval can never help it to hold.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from modulab.evidence.estimates import Estimate

LEAST_UNITS = 6  # fewer too often miss the odd one that would widen the interval
FAILS, OPEN, HOLDS = -1, 0, 1
RESULTS = {HOLDS: "holds", FAILS: "fails", OPEN: "open"}


class Sample(NamedTuple):
    units: str  # which runs, pools, searches or trials: samples of the same are resampled together
    values: Any  # one for each


class Part(NamedTuple):
    label: str
    low: float
    high: float
    estimator: Callable[..., Estimate]
    samples: tuple[Sample, ...]

    @property
    def runs(self) -> int:
        return min(len(sample.values) for sample in self.samples)

    def estimate(self, drawn: Mapping[tuple[str, int], np.ndarray] | None = None) -> Estimate:
        """`drawn` gives [resample, place] -> unit, by the units' name and number."""
        arrays = []
        for units, values in self.samples:
            array = np.asarray(values, float)
            arrays.append(array if drawn is None else array[drawn[units, len(array)]])
        return self.estimator(*arrays)

    def result(self, estimate: Estimate) -> Any:
        inside = (estimate.low > self.low) & (estimate.high < self.high)
        outside = (estimate.high <= self.low) | (estimate.low >= self.high)
        is_enough = self.runs >= LEAST_UNITS
        return np.select([inside & is_enough, outside & is_enough], [HOLDS, FAILS], OPEN)

    def runs_to_settle(self) -> int:
        """If the estimate stayed put, and its interval shrank with the root of their number."""
        value, low, high = self.estimate()
        distance = max(min(abs(value - self.low), abs(value - self.high)), 1e-3)
        return max(
            self.runs + 1,
            LEAST_UNITS,
            math.ceil(min(self.runs * ((high - low) / 2 / distance) ** 2, 1e6)),
        )


def above(label: str, bar: float, estimator: Callable[..., Estimate], *samples: Sample) -> Part:
    return Part(label, bar, math.inf, estimator, samples)


def below(label: str, bar: float, estimator: Callable[..., Estimate], *samples: Sample) -> Part:
    return Part(label, -math.inf, bar, estimator, samples)
