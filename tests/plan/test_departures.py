"""A claim gets a verdict if what it reads was simulated as the papers' plan has it."""

import pytest
from planning import CONFIG, planned

from modulab.plan.claims import EVIDENCE, Caveats
from modulab.plan.departures import caveats, departures, fewer_than_the_papers

MAZE_CLAIMS = {claim for claim in EVIDENCE if claim.startswith("P")}
WHAT_WHERE = EVIDENCE.keys() - MAZE_CLAIMS
BASIC = {"B1", "B2", "B3", "B4", "B5", "B17"}
GATED_MAPS = {"B8", "B11", "B12", "B14", "B15"}
TUNED = {"B10", "B17"}
EVOLVED = WHAT_WHERE - TUNED


def caveats_of(text, keep=()):
    plan = planned(text, keep=keep)
    return caveats(plan, set(plan.tables))


def test_the_defaults_are_the_papers_and_quick_is_reduced():
    plan, quick = planned(), planned({}, CONFIG / "quick.yaml")
    assert set(caveats(plan, set(plan.tables)).values()) == {Caveats()}
    assert not fewer_than_the_papers(plan)
    assert all(each.withheld for each in caveats(quick, set()).values())
    for study in ("mazes", "whatwhere"):
        assert not departures(plan, study).notice
        assert "REDUCED" in departures(quick, study).notice


@pytest.mark.parametrize(
    ("text", "claims", "named"),
    [
        ("mazes: {learners: {lstm: {units: 1}}}", MAZE_CLAIMS - {"P2", "P7"}, "lstm.units: 1"),
        ("mazes: {learners: {lstm: {epochs: 2000}}}", MAZE_CLAIMS - {"P2", "P7"}, "lstm.epochs"),
        (
            "mazes: {learners: {morphognosis: {learner: nearest}}}",
            MAZE_CLAIMS - {"P1"},
            "morphognosis.learner: nearest",
        ),
        ("mazes: {sweeps: {doors: [5]}}", {"P1", "P2", "P3", "P7"}, "sweeps.doors: lacks 2"),
        ("mazes: {centre: {length: 6}}", MAZE_CLAIMS - {"P5", "P6"}, "centre.length: 6"),
        ("mazes: {wait_in_blank_rooms: true}", MAZE_CLAIMS, "wait_in_blank_rooms"),
        ("experiments: {history_alone: {set: {centre.doors: 4}}}", {"P7"}, "centre.doors: 4"),
        ("whatwhere: {hidden: 2}", BASIC, "hidden: 2"),
        ("whatwhere: {large_expert: 40}", WHAT_WHERE - BASIC, "experts: "),
        ("whatwhere: {retina: 6}", WHAT_WHERE, "task"),
        ("whatwhere: {evolution: {population: 400}}", EVOLVED, "not the paper's settings"),
        ("whatwhere: {evolution: {population: 100}}", EVOLVED, "a reduced run"),
        ("whatwhere: {evolution: {years: 1000}}", EVOLVED, "evolution.years: 1000"),
        ("whatwhere: {evolution: {connection_cost: 1}}", EVOLVED, "connection_cost"),
        ("whatwhere: {tuning: {search_cap: 1}}", TUNED, "tuning.search_cap"),
        ("whatwhere: {landscapes: {grid: 5}}", GATED_MAPS, "landscapes.grid: 5"),
        ("experiments: {spatial_pre_ce: {set: {cost: sse}}}", {"B16"}, "cost: sse"),
    ],
)
def test_a_departure_withholds_only_the_verdicts_that_read_it(text, claims, named):
    withheld = {claim: each.withheld for claim, each in caveats_of(text).items() if each.withheld}
    assert withheld.keys() == claims
    assert all(named in why for why in withheld.values())


@pytest.mark.parametrize(
    ("text", "claims", "named"),
    [
        ("whatwhere: {cap: 5000}", WHAT_WHERE, "cap: 5000"),
        ("whatwhere: {landscapes: {cap: 900}}", GATED_MAPS, "landscapes.cap: 900"),
        ("whatwhere: {landscapes: {basic_cap: 2000}}", {"B5"}, "landscapes.basic_cap: 2000"),
        ("whatwhere: {landscapes: {pool_sizes: {basic: 2}}}", {"B5"}, "pool_sizes: 2"),
        ("whatwhere: {more_hidden: 36}", {"B4"}, "more_hidden: 36"),
        ("whatwhere: {tolerance: 0.5}", WHAT_WHERE, "tolerance: 0.5"),
        ("whatwhere: {tuning: {generations: 60}}", TUNED, "tuning.generations: 60"),
        ("whatwhere: {evolution: {gate_draws: each}}", EVOLVED - BASIC, "gate_draws: each"),
        ("whatwhere: {evolution: {swap_rate: 0}}", EVOLVED - BASIC, "swap_rate: 0"),
    ],
)
def test_a_changed_assumption_marks_only_the_verdicts_that_read_it(text, claims, named):
    found = caveats_of(text)
    assert not any(each.withheld for each in found.values())
    assert {claim for claim, each in found.items() if each.changed} == claims
    assert all(named in found[claim].changed for claim in claims)


@pytest.mark.parametrize(
    "text",
    [
        "{mazes: {seed: 1, trials: 50}, whatwhere: {seed: 1, runs: 99, runs_per_job: 1}}",
        "{mazes: {trials: 3}, whatwhere: {runs: 6, frequency_runs: 16, tuning: {searches: 2}}}",
        "mazes: {sweeps: {doors: [2, 3, 4, 5, 9]}, learners: {gru: {}}}",
        "mazes: {learners: {lstm.v2: {learner: lstm, units: 4}}}",
        "mazes: {learners: {Morphognosis: {learner: nearest}}}",
        "mazes: {learners: {lstm: {learner: LSTM}}, ablations: {hidden: 7}}",
        "experiments: {basic_ce: {set: {gating: pre, evolution.swap_rate: 0.5}}}",
    ],
)
def test_seeds_counts_additions_and_unread_keys_are_still_the_papers(text):
    assert set(caveats_of(text).values()) == {Caveats()}


def test_the_short_run_gets_verdicts_but_is_too_small_to_publish():
    short = planned({}, CONFIG / "short.yaml")
    assert set(caveats(short, set(short.tables)).values()) == {Caveats()}
    assert "whatwhere/post_ce/runs" in fewer_than_the_papers(short)


@pytest.mark.parametrize(
    ("text", "unusable"),
    [
        ("experiments: {readings: {set: {evolution.years: 2}}}", ("experiments/readings",)),
        ("experiments: {literal: {set: {target_offset: 0.05}}}", ("experiments/literal",)),
        ("experiments: {literal: {study: whatwhere}}", ("experiments/literal",)),
        ("experiments: {readings: {sample: 9}, literal: {set: {runs: 2}}}", ()),
        ("whatwhere: {seed: 5, cap: 5000}", ()),
    ],
)
def test_a_qualifier_that_was_run_otherwise_is_not_used(text, unusable):
    found = caveats_of(text, keep=("readings", "literal"))["B1"]
    assert (found.unusable, found.withheld) == (unusable, "")


def test_a_figures_notice_is_in_words():
    notice = departures(
        planned("whatwhere: {evolution: {fittest: 0.5}}", keep=()), "whatwhere"
    ).notice
    assert notice.startswith("CHANGED ASSUMPTIONS: share that first parents come from")
