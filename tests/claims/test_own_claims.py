"""The verdicts on claims in the settings, against SciPy's tests."""

import numpy as np
import pytest
from own_claims import plan_of, table_of, verdict_of
from scipy import stats

from modulab.errors import InputError

BY_COST = {"higher": {"cost": "sse"}, "than": {"cost": "ce"}}


def costs(runs=8, **vary):
    return {"set": {"runs": runs, "seed": 0}, "vary": {"cost": ["sse", "ce"]} | vary}


def noise(*key):
    return np.random.default_rng([int(each) for each in key]).normal()


def lead_of(effect, spread, scale=1):
    """Results in which SSE leads by exactly `effect`, on average over an even number of seeds."""

    def result(labels, seed):
        lead = effect + spread * (-1) ** seed if labels["cost"] == "sse" else 0
        return {"modularity": scale * (0.5 + 0.1 * noise(seed) + lead)}

    return result


def test_points_are_averaged_within_a_seed_and_paired(tmp_path):
    def result(labels, seed):
        own = noise(seed, labels["hidden"], labels["cost"] == "sse")
        return {"modularity": noise(seed) + 0.3 * own}

    plan = plan_of(costs(hidden=[4, 8, 12]), **BY_COST)
    table = table_of(plan, tmp_path, result)
    claim, part = verdict_of(plan, table)

    means = table.pivot_table("modularity", "seed", "cost")
    expected = stats.ttest_rel(means["sse"], means["ce"]).confidence_interval()
    assert (part.low, part.high) == pytest.approx(tuple(expected))
    assert claim.runs == 8 and "Each seed counts once" in claim.reason


def test_sides_with_other_seeds_are_not_paired(tmp_path):
    cases = [{"name": "a", "seed": 0, "runs": 7}, {"name": "b", "seed": 50, "runs": 9}]
    plan = plan_of({"cases": cases}, higher={"case": "a"}, than={"case": "b"})
    table = table_of(plan, tmp_path, lambda labels, seed: {"modularity": noise(seed)})
    claim, part = verdict_of(plan, table)

    a, b = (table[table.case == case].modularity for case in "ab")
    expected = stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    assert (part.low, part.high) == pytest.approx(tuple(expected))
    assert "not paired" in claim.reason


def test_a_seed_that_comes_twice_counts_once(tmp_path):
    experiment = {"vary": {"cost": ["sse", "ce"], "runs": [6, 10]}}
    plan = plan_of(experiment, **BY_COST)
    claim, _ = verdict_of(plan, table_of(plan, tmp_path, lead_of(0.2, 0.05)))
    assert claim.runs == 10


@pytest.mark.parametrize("scale", [1, 0.001, 1000])
@pytest.mark.parametrize(
    ("effect", "spread", "verdict", "words"),
    [
        (0.2, 0.05, "reproduced", "It holds"),
        (0.03, 0.02, "reproduced", "a small effect"),
        (0, 0.02, "not reproduced", "at most"),
        (-0.2, 0.05, "not reproduced", "the wrong way"),
        (0.03, 0.2, "inconclusive", "no effect or a sizeable one"),
    ],
)
def test_the_verdict_on_any_scale(tmp_path, effect, spread, verdict, words, scale):
    plan = plan_of(costs(), **BY_COST, least=0.05 * scale)
    claim, _ = verdict_of(plan, table_of(plan, tmp_path, lead_of(effect, spread, scale)))
    assert claim.verdict == verdict and words in claim.reason
    assert claim.firmness > 0.5


def test_too_few_seeds_settle_nothing(tmp_path):
    plan = plan_of(costs(runs=4), **BY_COST)
    claim, _ = verdict_of(plan, table_of(plan, tmp_path, lead_of(0.4, 0.01)))
    assert (claim.verdict, claim.runs_to_settle) == ("inconclusive", "6")


def test_a_run_with_no_value_is_not_left_out(tmp_path):
    plan = plan_of(costs(), **BY_COST)
    table = table_of(plan, tmp_path, lead_of(0.4, 0.01))
    table.loc[0, "modularity"] = np.nan
    claim, part = verdict_of(plan, table)
    assert part is None and claim.isna()["verdict"]
    assert "modularity has no value in 1 of 8 runs" in claim.reason


@pytest.mark.parametrize(
    ("key", "levels"),
    [
        ("weight_range", [None, 0.123456789, 1]),
        ("tolerance", [0.123456789, 0.2, 0.3]),
        ("evolution.stop_at_mastery", [True, False]),
        ("cap", [100001, 100002]),
    ],
)
@pytest.mark.parametrize("section", ["vary", "each"])
def test_a_level_is_found_again_in_the_file(tmp_path, section, key, levels):
    experiment = {"set": {"runs": 6}, section: {key: levels}}
    plan = plan_of(experiment, higher={key: levels[0]}, than={key: levels[1]})
    table = table_of(plan, tmp_path, lambda labels, seed: {})
    table["modularity"] = np.repeat([1.0, 0.25, 100][: len(levels)], 6)
    _, part = verdict_of(plan, table)
    assert (part.value, part.runs) == (0.75, 6)


def test_maze_learners_are_paired_by_trial(tmp_path):
    def result(labels, seed):
        lead = 0.05 * (labels["learner"] == "morphognosis")
        return {"test_solved": 0.5 + 0.2 * noise(seed) + lead}

    sides = {"higher": {"learner": "morphognosis"}, "than": {"learner": "lstm"}}
    plan = plan_of({"study": "mazes", "set": {"trials": 6}}, measure="test_solved", **sides)
    claim, _ = verdict_of(plan, table_of(plan, tmp_path, result))
    assert claim.verdict == "reproduced"  # unpaired, the trials' own spread would hide the lead
    assert "with Morphognosis and" in claim.reason


def test_a_measure_that_is_absent_names_those_that_are_there(tmp_path):
    plan = plan_of(costs(hidden=[4, 8]), measure="q", **BY_COST)
    with pytest.raises(InputError, match=r"no numeric column 'q' .*; it has modularity$"):
        verdict_of(plan, table_of(plan, tmp_path, lead_of(0, 0)))
