"""Each part can hold, fail and stay open on made-up tables, and noise does not make it hold."""

import numpy as np
import pandas as pd
import pytest
from made_up import (
    EVEN,
    GATES,
    LINEAR_WHERE,
    MODULAR,
    ONE_EXPERT,
    POOLS,
    RUNS,
    basic,
    contrary_tables,
    first_units,
    gated,
    landscape,
    learned,
    paper_tables,
    unit_of,
)

from modulab.evidence import estimates
from modulab.evidence.claim import Tables, verdict
from modulab.evidence.parts import DIRECTION, FAILS, HOLDS, OPEN, Sample
from modulab.evidence.wording import PLAIN, RATIO
from modulab.report.verdicts import CLAIMS
from modulab.whatwhere.claims.best_of import slower_at_best
from modulab.whatwhere.claims.landscapes import Pools

PAPER = paper_tables()
CONTRARY = contrary_tables()


def parts_of(id, tables):
    return CLAIMS[id].judge(Tables(PAPER | tables)).parts


def outcomes(id, tables):
    return [part.outcome for part in parts_of(id, tables)]


def mixed(id, agreeing):
    """Tables in which the first few of every `POOLS` units side with the paper."""
    tables = {}
    for name, contrary in CONTRARY[id].items():
        paper = PAPER[name]
        sides = [
            paper[unit_of(paper) % POOLS < agreeing],
            contrary[unit_of(contrary) % POOLS >= agreeing],
        ]
        tables[name] = pd.concat(sides, ignore_index=True)
    return tables


@pytest.mark.parametrize("id", CLAIMS)
def test_every_part_can_hold_and_fail(id):
    assert set(outcomes(id, {})) == {HOLDS}
    assert set(outcomes(id, CONTRARY[id])) == {FAILS}
    assert verdict(parts_of(id, {})) == "reproduced"
    assert verdict(parts_of(id, CONTRARY[id])) == "not reproduced"


@pytest.mark.parametrize("id", CLAIMS)
def test_every_part_can_stay_open_on_mixed_evidence(id):
    candidates = [first_units(mixed(id, agreeing), 16) for agreeing in range(POOLS)]
    never_open = {part.label for part in parts_of(id, {})}
    for tables in candidates:
        for part in parts_of(id, tables):
            assert part.has_enough_units or id == "B7"  # which leaves out some runs
            if part.outcome == OPEN and part.has_enough_units:
                never_open.discard(part.label)
    assert not never_open


def without_effect(part, units, rng):
    """An array [simulation, unit] for each of the part's samples, all from one distribution."""
    shape = (4000, units)
    if part.scale == RATIO:
        return [rng.lognormal(3, 0.5, shape) for _ in part.samples]
    if part.scale == PLAIN:
        return [rng.beta(5, 2, shape) for _ in part.samples]
    if len(part.samples) == 1:  # each trial's difference
        return [rng.beta(8, 2, shape) - rng.beta(8, 2, shape)]
    if part.estimator is estimates.paired_difference_of_shares:
        assignment = rng.choice(3, shape, p=[0.4, 0.4, 0.2])
        return [(assignment == 0).astype(float), (assignment == 1).astype(float)]
    return [rng.binomial(1, 0.3, shape).astype(float) for _ in part.samples]


@pytest.mark.parametrize("units", [6, 8, 12, 32])
def test_with_no_effect_a_direction_holds_in_at_most_one_sample_in_twenty(units):
    rng = np.random.default_rng(0)
    parts = [part for id in CLAIMS for part in parts_of(id, {}) if part.rule.kind == DIRECTION]
    assert len(parts) == 20
    # Those that choose among architectures have the next test.
    for part in [part for part in parts if np.ndim(part.samples[-1].values) == 1]:
        results = part.rule.result(part.estimator(*without_effect(part, units, rng)))
        assert np.mean(results == HOLDS) <= 0.05, part.label


@pytest.mark.parametrize(("slow", "fast"), [(1, 3), (1, 9), (96, 9)])
def test_choosing_the_best_of_many_equal_architectures_makes_no_effect(slow, fast):
    rng = np.random.default_rng(0)

    def outcome():
        samples = [Sample("", rng.lognormal(3, 0.5, (POOLS, count))) for count in (slow, fast)]
        return slower_at_best("", "", *samples).outcome

    assert np.mean([outcome() == HOLDS for _ in range(1000)]) <= 0.05


def test_the_fastest_point_is_judged_by_the_share_of_resamples_that_find_it_near():
    rng = np.random.default_rng(1)
    seen = set()
    for noise in [0.05, 0.3, 0.6] * 4:
        table = landscape((1, rng.choice([0, 0.2, 0.3, 0.6])))
        table["epochs"] *= rng.lognormal(0, noise, len(table))
        pools = Pools({"whatwhere/pools/noisy": table}, "noisy")
        resampled = pools.times[rng.integers(POOLS, size=(2000, POOLS))].mean(axis=1)
        near = np.mean(pools.distance(1, 0)[resampled.argmin(axis=1)] <= 0.25)
        if min(abs(near - 0.95), abs(near - 0.05)) > 0.02:  # clear of the resampling's own noise
            expected = HOLDS if near > 0.95 else FAILS if near < 0.05 else OPEN
            assert pools.fastest_at("SSE", "the corner", 1, 0).outcome == expected
            seen.add(expected)
    assert seen == {HOLDS, FAILS, OPEN}


def test_a_point_at_exactly_a_quarter_is_near():
    at_the_edge = landscape((1, 0.25), grid=5)
    assert outcomes("B11", {"whatwhere/pools/pre_sse": at_the_edge})[0] == HOLDS


def test_an_outcome_that_drift_gives_too_does_not_hold():
    assert outcomes("B1", {"whatwhere/basic_sse/drift": basic(14, 4)}) == [OPEN]
    assert HOLDS not in outcomes("B6", {"whatwhere/post_ce/drift": gated(MODULAR)})


def test_the_papers_assignment_need_only_be_the_commonest():
    runs = gated(*[MODULAR] * 4, LINEAR_WHERE, ONE_EXPERT, [0, 1, 0, 0, 0, 1], [0, 1, 0, 1, 0, 0])
    _, commonest = parts_of("B6", {"whatwhere/post_ce/runs": runs})
    assert commonest.outcome == HOLDS
    assert commonest.estimate.value == pytest.approx(4 / 8 - 1 / 8)


def test_lesions_decide_only_where_the_gates_are_not_binary():
    partly_open = gated(EVEN).assign(lesion_modularity=0.95)
    binary = gated(ONE_EXPERT).assign(lesion_modularity=0.95)
    assert outcomes("B11", {"whatwhere/pre_sse/runs": partly_open})[1] == HOLDS
    assert outcomes("B11", {"whatwhere/pre_sse/runs": binary})[1] == FAILS


def test_unequal_counts_under_the_two_costs_make_no_effect_of_swaps():
    """SSE always sticks and cross-entropy never does, whatever the swaps."""
    tables = {
        "whatwhere/post_sse/runs": gated(ONE_EXPERT)[:8],
        "whatwhere/post_sse_no_swaps/runs": gated(ONE_EXPERT),
        "whatwhere/post_ce/runs": gated(MODULAR),
        "whatwhere/post_ce_no_swaps/runs": gated(MODULAR)[:8],
    }
    [part] = parts_of("B9", tables)
    assert part.estimate.value == 0


@pytest.mark.parametrize(
    ("gates", "in_a_corner"),
    [
        (ONE_EXPERT, 1),
        ([0, 0.8, 0.2, 0, 0.2, 0.8], 1),
        ([0, 0.5, 0.5, 0, 0, 1], 0),
        ([0, 1, 0, 0, 1, 0], 0),
    ],
)
def test_learned_gates_are_judged_alike_on_two_experts_and_on_three(gates, in_a_corner):
    two = learned(gates)
    three = two.assign(g0_what=0, g0_where=0)[["cost", "search", *GATES]]
    for table in (two, three):
        parts = parts_of("B10", {"whatwhere/learned_gates": table})
        assert [part.estimate.value for part in parts] == [in_a_corner] * 2


def test_one_sighting_is_sometimes():
    runs = gated([0, 0.5, 0.5, 1, 0, 0], *[[0, 0.5, 0.5, 0, 1, 0]] * (RUNS - 1))
    assert outcomes("B13", {"whatwhere/pre_ce/runs": runs}) == [HOLDS, HOLDS, FAILS, FAILS]


def test_points_beyond_the_authors_range_are_left_out():
    trials = PAPER["mazes/trials"]
    beyond = trials.query("sweep == 'doors' and value == 2").assign(
        value=7, doors=7, extension=True, correct=0
    )
    for id in ("P1", "P2", "P3"):
        with_them = parts_of(id, {"mazes/trials": pd.concat([trials, beyond], ignore_index=True)})
        assert with_them[0].estimate == parts_of(id, {})[0].estimate
