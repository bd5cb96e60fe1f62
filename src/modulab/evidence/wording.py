"""Numbers as text, with enough digits that none seems to contradict its result."""

import math
from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np

from modulab.drawing.words import sentence_case
from modulab.evidence.estimates import Estimate

SHARE, POINTS, RATIO, PLAIN = "share", "points", "ratio", "plain"
MOST_DIGITS = 9


class _Style(NamedTuple):
    factor: int
    least_digits: int
    suffix: str
    landmarks: tuple[float, ...]  # rounding must not turn "nearly all" into "all"


_STYLES = {
    SHARE: _Style(100, 0, "%", (0, 1)),
    POINTS: _Style(100, 0, " points", (0,)),  # a difference between two shares
    RATIO: _Style(1, 2, " times", ()),
    PLAIN: _Style(1, 2, "", ()),
}


def digits_needed(numbers: Iterable[float], bars: Iterable[float], scale: str) -> int:
    """The fewest decimals that keep each number on its own side of each bar."""
    style = _STYLES[scale]

    def scaled(values: Iterable[float]) -> list[float]:
        return [style.factor * float(value) for value in values if math.isfinite(value)]

    shown = scaled(numbers)
    marks = scaled([*bars, *style.landmarks])

    def sides(digits: int) -> np.ndarray:
        """[number, bar]: -1 below it, 0 on it, or 1 above it, once both are rounded."""
        rounded_numbers = [round(number, digits) for number in shown]
        rounded_marks = [round(mark, digits) for mark in marks]
        return np.sign(np.subtract.outer(rounded_numbers, rounded_marks))

    for digits in range(style.least_digits, MOST_DIGITS):
        if np.array_equal(sides(digits), sides(MOST_DIGITS)):
            return digits
    return MOST_DIGITS


def bare(number: float, scale: str, digits: int) -> str:
    """A number on its scale, without the unit: a share of 0.25 is "25"."""
    return f"{_STYLES[scale].factor * float(number):z.{digits}f}"


def _with_unit(text: str, scale: str) -> str:
    if scale == POINTS and text in ("1", "-1"):
        return f"{text} point"
    return text + _STYLES[scale].suffix


def amount(number: float, scale: str, digits: int | None = None) -> str:
    """A number with its unit, such as "25%" or "1.20 times"."""
    if digits is None:
        digits = digits_needed([number], [], scale)
    return _with_unit(bare(number, scale, digits), scale)


def bar_amount(bar: float, scale: str, digits: int) -> str:
    """As `amount`, but short, since a bar is a round number or follows an amount: "1.2"."""
    exact = _STYLES[scale].factor * bar
    is_short = float(f"{exact:.3g}") == round(exact, MOST_DIGITS)
    text = f"{exact if is_short else round(exact, digits):z.12g}"
    return text if scale == RATIO else _with_unit(text, scale)


def format_estimate(estimate: Estimate, bars: Iterable[float], scale: str = PLAIN) -> str:
    """An estimate and its interval, such as "1.283 times [1.203, 1.370]" against a bar of 1.2.

    `bars` are the numbers that decide its result; infinite and missing ones are ignored.
    """
    digits = digits_needed(estimate, bars, scale)
    low = bare(estimate.low, scale, digits)
    high = bare(estimate.high, scale, digits)
    value = "no value" if math.isnan(estimate.value) else amount(estimate.value, scale, digits)
    return f"{value} [{low}, {high}]"


def count_of(outcomes: Any) -> str:
    """How many outcomes are true, as "3 of 80"."""
    return f"{np.count_nonzero(outcomes)} of {len(outcomes)}"


def spelled(count: int) -> str:
    """A small count as a word."""
    words = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")
    return words[count] if count < len(words) else str(count)


def sentence(clause: str) -> str:
    """A clause with a capital letter and a full stop."""
    return f"{sentence_case(clause)}."
