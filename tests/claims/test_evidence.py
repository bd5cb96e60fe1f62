"""Intervals, rules, verdicts and their wording, apart from either paper."""

import math

import numpy as np
import pandas as pd
import pytest
from made_up import EVEN, MODULAR, gated, tuned
from scipy import stats

from modulab.evidence import estimates, reasons
from modulab.evidence.choices import deciding
from modulab.evidence.claim import firmness, verdict
from modulab.evidence.estimates import Estimate
from modulab.evidence.parts import Part, Sample, at_least, direction, sometimes
from modulab.evidence.wording import PLAIN, RATIO, SHARE, format_estimate
from modulab.whatwhere.tables.controls import controls


def given(value, low, high, rule=None):
    """A part with this estimate. Unless told, it is a direction whose least effect is 0.1."""
    return Part(
        label="it helps",
        finding="it helps by {}",
        scale=PLAIN,
        rule=rule or direction(0, 0.1),
        estimator=lambda _: Estimate(value, low, high),
        samples=(Sample("runs", np.zeros(8)),),
    )


def share_part(seen, runs, rule):
    return Part("", "{}", SHARE, rule, estimates.share, (Sample("runs", np.arange(runs) < seen),))


def test_intervals_are_scipys():
    a = np.arange(10.0) ** 2
    b = np.arange(7.0)
    widened = stats.ttest_1samp(a, 0).confidence_interval(0.99)
    welch = stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    wilson = stats.binomtest(10, 10).proportion_ci(method="wilson")
    assert estimates.mean(a, tests=5)[1:] == pytest.approx(widened)
    assert estimates.difference(a, b)[1:] == pytest.approx(welch)
    assert estimates.share(a < 99)[1:] == pytest.approx(wilson)


def test_a_difference_of_shares_is_that_of_newcombes_worked_example():
    found = estimates.difference_of_shares(np.arange(70) < 56, np.arange(80) < 48)
    assert found == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def coverage(estimate, truth):
    return np.mean((estimate.low < truth) & (truth < estimate.high))


@pytest.mark.parametrize("estimator", [estimates.ratio, estimates.paired_ratio])
def test_a_ratios_interval_covers_the_ratio_of_means(estimator):
    rng = np.random.default_rng(0)
    found = estimator(rng.gamma(4, 30, (4000, 8)), rng.gamma(16, 5, (4000, 8)))
    assert coverage(found, 1.5) == pytest.approx(0.95, abs=0.02)


def test_paired_and_averaged_shares_have_intervals_that_cover_them():
    rng = np.random.default_rng(0)
    kinds = rng.choice(3, (4000, 40), p=[0.6, 0.3, 0.1])
    paired = estimates.paired_difference_of_shares(1.0 * (kinds == 0), 1.0 * (kinds == 1))
    assert coverage(paired, 0.3) == pytest.approx(0.95, abs=0.02)
    few = estimates.share(rng.random((4000, 20)) < 0.6)
    many = estimates.share(rng.random((4000, 80)) < 0.2)
    assert coverage(estimates.average([few, many]), 0.4) == pytest.approx(0.95, abs=0.02)


@pytest.mark.parametrize(
    ("estimate", "outcome", "words"),
    [
        ((0.3, 0.2, 0.4), "holds", "It holds: it helps by 0.30."),
        ((0.05, 0.02, 0.08), "holds", "a small effect"),
        ((0.02, -0.03, 0.07), "fails", "at most 0.07"),
        ((-0.2, -0.3, -0.1), "fails", "the wrong way"),
        ((0.05, -0.03, 0.13), "open", "-0.03 to 0.13"),
    ],
)
def test_a_direction(estimate, outcome, words):
    part = given(*estimate)
    assert part.outcome == outcome
    assert words in reasons.reason([part])


def test_not_reproduced_needs_every_part_to_fail():
    holds, fails, stays_open = given(1, 0.5, 2), given(0, -1, 0.05), given(0, -1, 1)
    assert verdict([holds, holds]) == "reproduced"
    assert verdict([fails, fails]) == "not reproduced"
    assert verdict([holds, fails]) == verdict([holds, fails, stays_open]) == "partly"
    assert verdict([holds, stays_open]) == verdict([fails, stays_open]) == "inconclusive"


def test_a_reason_says_when_an_open_part_leaves_the_claim_unsettled():
    holds, fails, stays_open = given(1, 0.5, 2), given(0, -1, 0.05), given(0, -1, 1)
    assert "not settled" in reasons.reason([fails, stays_open])
    assert "not settled" not in reasons.reason([holds, fails, stays_open])


def test_firmness_is_the_share_of_resamples_with_the_same_verdict():
    least = next(k for k in range(25) if estimates.share(np.arange(24) < k).low > 0.5)
    expected = stats.binom.sf(least - 1, 24, 0.75)
    assert firmness([share_part(18, 24, at_least(0.5))]) == pytest.approx(expected, abs=0.03)


@pytest.mark.parametrize(("share", "rule"), [(0.6, at_least(0.5)), (0, sometimes())])
def test_about_the_forecast_number_of_runs_settles_an_open_part(share, rule):
    def with_runs(runs):
        return share_part(round(share * runs), round(runs), rule)

    needed = with_runs(20).runs_to_settle()
    assert with_runs(0.7 * needed).outcome == "open"
    assert with_runs(1.3 * needed).outcome != "open"


def test_an_estimate_gets_the_digits_that_its_bar_needs():
    near = Estimate(1.283, 1.2031, 1.37)
    assert format_estimate(near, [-math.inf, 1.2], RATIO) == "1.283 times [1.203, 1.370]"
    assert format_estimate(near, [1, math.nan], RATIO) == "1.28 times [1.20, 1.37]"
    assert format_estimate(Estimate(0.998, 0.99, 1), [0.5], SHARE) == "99.8% [99.0, 100.0]"


def test_rounding_never_moves_a_number_onto_or_across_its_bar():
    rng = np.random.default_rng(0)
    for _ in range(200):
        bar = rng.choice([0.1, 0.25, 1.2, 1 / 1.2])
        low = bar + rng.normal() * 10.0 ** -rng.integers(1, 7)
        part = given(low + 1, low, low + 2, at_least(bar))
        printed_low = float(reasons.shown(part).split("[")[1].split(",")[0])
        printed_bar = float(reasons.needs(part).removeprefix("at least "))
        assert np.sign(printed_low - printed_bar) == np.sign(low - bar)


def test_only_a_choice_that_moves_the_outcome_decides_it():
    choices = pd.DataFrame({"offset": np.arange(48) % 3, "reach": np.arange(48) % 2})
    assert deciding(choices, choices["offset"] == 0) == ["offset"]
    assert deciding(choices, pd.Series(np.arange(48) < 24)) == []


def test_the_controls_can_be_met_and_missed():
    def runs(gates, epochs):
        return gated(gates).assign(fastest_tenth_epochs=epochs, settled=True)

    evolved = {"met": runs(MODULAR, 24), "missed": runs(EVEN, 26)}
    best = pd.concat([tuned(centre=50, bottom_right=20), tuned(centre=900, bottom_right=900)])
    table = controls(evolved, dict.fromkeys(evolved, gated(EVEN)), dict.fromkeys(evolved, best))
    assert table["differs_from_drift"].tolist() == table["near_tuned"].tolist() == [True, False]
