"""A part of a claim: an estimate from independent units, and the rule that judges it."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from modulab.evidence.estimates import Estimate

LEAST_UNITS = 6  # fewer too often miss the odd one that would widen the interval
RARE = 0.1  # a share shown to be below this is not "sometimes"
MOST_UNITS = 1_000_000  # where the forecast of the units needed stops

HOLDS, FAILS, OPEN = "holds", "fails", "open"
RANGE, DIRECTION, SOMETIMES, RESAMPLED = "range", "direction", "sometimes", "resampled"


class Rule(NamedTuple):
    """What an estimate has to do. Make one with the functions below."""

    kind: str
    low: float = -math.inf
    high: float = math.inf
    least_effect: float = math.nan

    @property
    def bars(self) -> list[float]:
        """The numbers that an estimate is set against."""
        bars = [self.low, self.high, self.least_effect]
        if self.kind == SOMETIMES:
            bars.append(RARE)
        return [bar for bar in bars if math.isfinite(bar)]

    def result(self, estimate: Estimate) -> np.ndarray:
        """`HOLDS`, `FAILS` or `OPEN`, in the shape of the estimate's fields."""
        if self.kind == DIRECTION:
            holds = estimate.low > self.low
            fails = estimate.high < self.least_effect
        elif self.kind == SOMETIMES:
            holds = estimate.value > 0
            fails = estimate.high < RARE
        else:
            holds = (estimate.low >= self.low) & (estimate.high <= self.high)
            fails = (estimate.high < self.low) | (estimate.low > self.high)
        return np.where(holds, HOLDS, np.where(fails, FAILS, OPEN))


def between(low: float, high: float) -> Rule:
    """Holds if the whole interval is in this range, and fails if the whole is outside it."""
    return Rule(RANGE, low, high)


def at_least(bar: float) -> Rule:
    """As `between`, with no upper end."""
    return between(bar, math.inf)


def in_resamples(low: float = -math.inf, high: float = math.inf) -> Rule:
    """As `between`, for an interval that runs from the 5th to the 95th percentile of resamples."""
    return Rule(RESAMPLED, low, high)


def direction(no_effect: float, least_effect: float) -> Rule:
    """Holds if the interval is above `no_effect`; otherwise fails if it is below `least_effect`."""
    return Rule(DIRECTION, no_effect, least_effect=least_effect)


def sometimes() -> Rule:
    """For a share. Holds if it is seen at all; otherwise fails if it is shown to be `RARE`."""
    return Rule(SOMETIMES, 0)


class Sample(NamedTuple):
    """A value for each of some independent units."""

    source: str  # samples from one source, and of one size, are resampled together
    values: Any  # [unit], or [unit, ...] where each gives several
    units: str = "runs"  # what they are, in words

    @property
    def key(self) -> tuple[str, int]:
        return self.source, len(self.values)


# A sample's key -> [resample, place]: the unit
type Resamples = Mapping[tuple[str, int], np.ndarray]


@dataclass(frozen=True)
class Part:
    """One thing that a claim says, and the evidence on it."""

    label: str  # what is claimed, in words
    finding: str  # what was found, as a clause with {} for the amount
    scale: str  # how that amount is written: one of the scales in `wording`
    rule: Rule
    estimator: Callable[..., Estimate]  # takes each sample's values, with any axes in front
    samples: tuple[Sample, ...]

    @property
    def runs(self) -> int:
        """The number of units in its smallest sample."""
        return min(len(sample.values) for sample in self.samples)

    @property
    def has_enough_units(self) -> bool:
        return self.runs >= LEAST_UNITS

    @property
    def units(self) -> str:
        return self.samples[0].units

    @cached_property
    def estimate(self) -> Estimate:
        """The value and its 95% interval, which is unbounded if there are no units."""
        if self.runs == 0:
            return Estimate(math.nan, -math.inf, math.inf)
        arrays = [np.asarray(sample.values, float) for sample in self.samples]
        return Estimate(*map(float, self.estimator(*arrays)))

    @property
    def outcome(self) -> str:
        """`HOLDS`, `FAILS` or `OPEN`."""
        if not self.has_enough_units:
            return OPEN
        return str(self.rule.result(self.estimate))

    @property
    def is_small(self) -> bool:
        """Whether it is a direction that holds, by less than the least effect that counts."""
        return self.outcome == HOLDS and self.estimate.value < self.rule.least_effect

    def resampled_outcomes(self, resamples: Resamples) -> np.ndarray:
        """[resample]: the outcome that each would have had."""
        drawn = [resamples[sample.key] for sample in self.samples]
        if not self.has_enough_units:
            return np.full(len(drawn[0]), OPEN)
        arrays = []
        for sample, units in zip(self.samples, drawn, strict=True):
            arrays.append(np.asarray(sample.values, float)[units])
        return self.rule.result(self.estimator(*arrays))

    def runs_to_settle(self) -> int:
        """Roughly how many units would close an open part.

        It supposes that the value stays put, and the interval shrinks with the root of their count.
        """
        value, low, high = self.estimate
        fewest = max(self.runs + 1, LEAST_UNITS)
        if not self.has_enough_units:  # their interval is no guide
            return fewest
        if self.rule.kind == DIRECTION:  # clearing either bar settles it
            distance = max(value - self.rule.low, self.rule.least_effect - value)
            reach = (high - low) / 2
        elif self.rule.kind == SOMETIMES:
            return fewest if value > 0 else max(fewest, _units_to_show_rare(self.runs, high))
        else:
            nearest_bar = min(self.rule.bars, key=lambda bar: abs(value - bar))
            distance = abs(value - nearest_bar)
            reach = high - value if nearest_bar > value else value - low
        if distance == 0:
            return MOST_UNITS
        return max(fewest, math.ceil(min(self.runs * (reach / distance) ** 2, MOST_UNITS)))


def _units_to_show_rare(count: int, high: float) -> int:
    """For a share of 0, the odds at the top of Wilson's interval go as one over the count."""
    odds = high / (1 - high)
    return math.ceil(count * odds / (RARE / (1 - RARE)))
