"""An experiment tests what it says, or is refused with the reason."""

import math
from collections import Counter, defaultdict

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from planning import own, planned

from modulab.errors import InputError
from modulab.plan.design import Design
from modulab.plan.distinct import refuse_indistinct
from modulab.plan.sampling import balanced_sample
from modulab.settings.base import Section, parse
from modulab.settings.experiments import Experiment
from modulab.settings.mazes import BUILT_IN, MazePoint, MazeStudy
from modulab.settings.whatwhere import WhatWherePoint, WhatWhereStudy


def cases_of(design):
    return [point.labels["case"] for point in design.points]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            "vary: {evolution.reech: [0]}",
            "own: evolution: unknown key 'reech'; did you mean 'reach'",
        ),
        ("vary: {hidden: [18, 0]}", "own: hidden: must be from 2"),
        ("vary: {hidden: 18}", "hidden: needs a list"),
        ("vary: {hidden: []}", "hidden: needs a list"),
        ("vary: {order: [random, blocked]}", "only the gated network"),
        ("{vary: {hidden: [4, 5]}, set: {hidden: 6}}", "cannot be in `set`"),
        ("{vary: {hidden: [4, 5]}, sample: 3}", "only 2 combinations"),
        ("set: {runs: $frequent_runs}", "did you mean 'frequency_runs'"),
        ({"vary": {key: list(range(2, 500)) for key in ("hidden", "cap")}}, "limit is 2,000"),
        ("study: maze", "experiments.own.study"),
        ("{under: papers, vary: {hidden: [4, 5]}}", "must have one point"),
        # The same simulation at every level
        ("{set: {network: gated}, vary: {hidden: [8, 16]}}", "own: hidden changes no simulation"),
        ("vary: {gating: [pre, post]}", "gating changes no simulation"),
        ("vary: {evolution: {swap_rate: [0, 0.1]}}", "swap_rate changes no simulation"),
        ("{set: {cost: ce}, vary: {target_offsets.sse: [0, 0.1]}}", "sse changes no simulation"),
        ("{study: mazes, vary: {sweeps.doors: [[2], [3]]}}", "doors changes no simulation"),
        ("each: {landscapes.grid: [5, 9], hidden: [4]}", "grid changes no simulation"),
        ("{set: {target_offset: 0}, vary: {target_offsets.ce: [0, 0.1]}}", "changes no simulation"),
        (
            "{study: mazes, set: {learner: lstm}, vary: {learners.morphognosis.hidden: [5, 9]}}",
            "hidden changes no simulation",
        ),
        ("vary: {cost: [sse, ce, SSE]}", "the levels 'sse' and 'SSE' give the same"),
        ("vary: {target_offset: [null, 0, 0.1]}", "the levels None and 0 give the same"),
        ("cases: [{}, {hidden: 18}]", "'as usual' and 'hidden 18' give the same"),
        ("cases: [{network: gated, hidden: 8}, {}]", "hidden changes no simulation"),
        ("{set: {gating: pre}, vary: {cost: [sse, ce]}}", "set: gating changes no simulation"),
        ("set: {network: gated, hidden: 8}", "set: hidden changes no simulation"),
        ("vary: {evolution.competition_deaths: [0.025, 0.026]}", "deaths changes no simulation"),
        ("vary: {evolution.tournament: [2, 50, 100]}", "the levels 50 and 100 give the same"),
        (
            "{set: {evolution.old_age_deaths: 0}, vary: {evolution.old_age: [9, 20]}}",
            "old_age changes no simulation",
        ),
        (
            "{set: {evolution.architecture_mutations: 0}, "
            "vary: {evolution.architecture_noise: [0.1, 0.2]}}",
            "architecture_noise changes no simulation",
        ),
        ("vary: {seed: [1, 2]}", "seed: 1 and 2 would share runs"),
        # One key in two places
        ("vary: {evolution: [{years: 9}, {years: 8}], evolution.years: [7]}", "cannot vary apart"),
        ("{cases: [{hidden: 4}], vary: {hidden: [8, 9]}}", "hidden is in `vary`, so .* `cases`"),
        ("{cases: [{hidden: 4}], each: {hidden: [8, 9]}}", "hidden is in `each`, so .* `cases`"),
        ("{set: {evolution: {years: 5}}, vary: {evolution.years: [8, 9]}}", "cannot be in `set`"),
        # One label for two simulations
        ("cases: [{name: a, hidden: 4}, {name: a, hidden: 5}]", "two cases are labelled 'a'"),
        ("cases: [{name: '5', hidden: 4}, {hidden: 5}]", "two cases are labelled '5'"),
        ("vary: {tolerance: [0.200001, 0.200002]}", "would both be labelled 0.2"),
        ({"cases": [{"name": False, "hidden": 4}]}, "put it in quotes"),
    ],
)
def test_a_bad_experiment_is_named_in_one_line(text, message):
    with pytest.raises(InputError, match=message) as refusal:
        own(text)
    assert "\n" not in str(refusal.value)


def test_a_learners_name_in_any_case_takes_its_levels():
    text = "{set: {learner: Morphognosis}, vary: {learners.morphognosis.hidden: [5, 10]}}"
    simulations = own(text, "mazes").simulations
    assert [each.arguments["options"]["hidden"] for each in simulations] == [[5], [10]]


def test_cases_are_labelled_apart():
    assert cases_of(own("cases: [{}, {hidden: 8}, {cap: 8}]")) == ["as usual", "hidden 8", "cap 8"]
    assert cases_of(own("cases: [{hidden: 8}, {hidden: 9}]")) == ["8", "9"]


def test_a_name_stays_as_it_was_typed():
    names = ["off", "2024_01", "1e3", "007", "null", "$5 each"]
    cases = ", ".join(f"{{name: {name}, hidden: {4 + k}}}" for k, name in enumerate(names))
    assert cases_of(own(f"cases: [{cases}]")) == names
    plan = planned(
        "{run: 2024_01, mazes: {learners: {no: {learner: gru}}}, experiments: {on: {study: mazes}}}"
    )
    assert plan.settings.run == "2024_01" and "on" in plan.designs
    assert "no" in plan.settings.mazes.learners


def test_a_name_does_not_decide_how_files_are_laid_over_each_other(tmp_path):
    first = tmp_path / "first.yaml"
    first.write_text("mazes: {learners: {set: {learner: gru, units: 4}}}")
    plan = planned("mazes: {learners: {set: {learner: nearest}}}", first, keep=())
    assert plan.settings.mazes.learners["set"].options == {}


@pytest.mark.parametrize("name", ["all", "mazes", "beyond"])
def test_an_experiment_cannot_take_a_fixed_targets_name(name):
    with pytest.raises(InputError, match=f"experiments.{name}: .* is a target already"):
        planned({"experiments": {name: {"study": "mazes"}}})


def test_our_own_experiments_are_distinct():
    for design in planned().designs.values():
        refuse_indistinct(design)


def test_a_setting_that_makes_one_of_our_variants_the_usual_case_stops_nothing():
    plan = planned("mazes: {learners: {morphognosis: {hidden: 100}}}", keep=("ablations",))
    with pytest.raises(InputError, match="give the same"):
        refuse_indistinct(plan.designs["ablations"])


@pytest.mark.parametrize(
    ("study", "text"),
    [
        ("whatwhere", "{set: {runs: 4, runs_per_job: 1, gating: post}, vary: {seed: [1, 5]}}"),
        ("whatwhere", "{set: {hidden: 8}, cases: [{hidden: 4}, {hidden: 6}]}"),
        ("mazes", "{set: {sweeps.doors: [2, 3]}, each: {centre.doors: $sweeps.doors}}"),
    ],
)
def test_a_harmless_set_key_is_accepted(study, text):
    assert len(own(text, study).points) == 2


def test_a_key_may_matter_to_only_some_cases():
    design = own("{cases: [{network: basic}, {network: gated}], vary: {hidden: [8, 16]}}")
    assert len(design.points) == 4


def test_the_readings_are_crossed_with_six_networks_and_some_have_equal_targets():
    points = planned().designs["readings"].points
    assert Counter(Counter(point.labels["case"] for point in points).values()) == {64: 6}
    for point in points:
        offsets = point.settings.target_offsets
        assert offsets.ce == (offsets.sse if point.labels["target_offsets.ce"] else 0)


@given(st.lists(st.integers(1, 5), min_size=1, max_size=4), st.data())
def test_a_sample_has_no_repeats_and_each_level_equally_often(sizes, data):
    count = data.draw(st.integers(1, math.prod(sizes)))
    rows = balanced_sample(sizes, count, 1)
    assert len(set(rows)) == count
    for levels, size in zip(zip(*rows, strict=True), sizes, strict=True):
        assert set(Counter(levels).values()) <= {count // size, -(-count // size)}


# Every declared key, so that a new one is covered without anyone remembering it.


def declared_keys(section, prefix=""):
    for name, field in section.model_fields.items():
        if isinstance(field.default, Section):
            yield from declared_keys(type(field.default), f"{prefix}{name}.")
        elif name != "learners":
            yield f"{prefix}{name}", field.default


def other_values(usual):
    """Guesses, of which the settings' own checks keep those that suit the key."""
    if isinstance(usual, bool):
        return [not usual]
    if isinstance(usual, int | float):
        return [usual + 1, usual + 0.01, usual / 2] if usual < 3000 else [usual + 100]
    words = "gated sse pre blocked each wrong history float64 sigmoid gru sklearn.svm:SVC"
    files = ["examples/arithmetic.csv", "shapes.txt"]
    return [3, 0.1, [3], [0.1], ["cost"], {"C": 2}, *words.split(), *files]


KEYS = [("whatwhere", key, usual) for key, usual in declared_keys(WhatWherePoint)]
KEYS += [("mazes", key, usual) for key, usual in declared_keys(MazePoint)]
KEYS += [
    ("mazes", f"learners.{learner}.{key}", usual)
    for learner, (_, options) in BUILT_IN.items()
    for key, usual in declared_keys(options)
]
STUDIES = {"mazes": MazeStudy(), "whatwhere": WhatWhereStudy()}
CONTEXTS = {
    "mazes": [{}],
    "whatwhere": [{}, {"network": "gated", "cost": "sse"}],
}


def design_of(study, declared):
    return Design("own", parse(Experiment, {"study": study} | declared), STUDIES[study])


def jobs_at(point, design):
    """What is really called, told without the plan's own idea of equal work."""
    jobs = design.simulations_at(point.settings, {})
    calls = {repr({k: v for k, v in job.arguments.items() if k != "seeds"}) for job in jobs}
    return repr((sorted(calls), sorted({seed for job in jobs for seed in job.seeds})))


@pytest.mark.parametrize(("study", "key", "usual"), KEYS, ids=[key for _, key, _ in KEYS])
def test_a_varied_key_changes_the_work_or_is_refused(study, key, usual, tmp_path):
    (tmp_path / "shapes.txt").write_text("11 10\n01 11\n")
    tried = 0
    for context in CONTEXTS[study]:
        fixed = {name: value for name, value in context.items() if name != key}
        for other in other_values(usual):
            other = str(tmp_path / other) if other == "shapes.txt" else other
            try:
                design = design_of(study, {"set": fixed, "vary": {key: [usual, other]}})
                works = {jobs_at(point, design) for point in design.points}
            except InputError:
                continue
            if len(design.points) == 2:
                tried += 1
                if len(works) == 2:
                    refuse_indistinct(design)
                else:
                    with pytest.raises(InputError, match=key):
                        refuse_indistinct(design)
                break
    assert tried or key == "learners.morphognosis.classifier_options", f"no level suits {key}"


# Random experiments, against a plain statement of which network reads which key.

LEVELS = {
    "hidden": [4, 8, 12],
    "small_expert": [4, 8, 12],
    "gating": ["pre", "post"],
    "tolerance": [0.1, 0.3],
    "evolution.swap_rate": [0.1, 0.5],
    "target_offsets.sse": [0.01, 0.1],
    "target_offsets.ce": [0.01, 0.1],
    "sigmoid_prime_offset": [0.01, 0.1],
    "landscapes.grid": [5, 7],
    "runs_per_job": [1, 2],
}


def is_read(key, case):
    if key == "hidden":
        return case["network"] == "basic"
    if key in ("small_expert", "gating", "evolution.swap_rate"):
        return case["network"] != "basic"
    if key in ("target_offsets.sse", "sigmoid_prime_offset"):
        return case["cost"] == "sse"
    if key == "target_offsets.ce":
        return case["cost"] == "ce"
    return key == "tolerance"


CASE = st.fixed_dictionaries(
    {
        "network": st.sampled_from(["basic", "gated", "spatial"]),
        "cost": st.sampled_from(["sse", "ce"]),
    },
    optional={"name": st.sampled_from(["a", "b", "c", "d"])},
)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(CASE, min_size=1, max_size=3),
    st.lists(st.sampled_from(list(LEVELS)), unique=True, max_size=2),
    st.sampled_from(["vary", "each"]),
)
def test_a_random_experiment_is_accepted_if_and_only_if_it_is_valid(cases, keys, how):
    names = [case.get("name", f"{case['network']}, {case['cost']}") for case in cases]
    networks = {(case["network"], case["cost"]) for case in cases}
    is_valid = len(set(names)) == len(networks) == len(cases)
    is_valid &= all(any(is_read(key, case) for case in cases) for key in keys)
    declared = {"set": {"runs": 2}, "cases": cases, how: {key: LEVELS[key] for key in keys}}
    design = design_of("whatwhere", declared)
    if not is_valid:
        with pytest.raises(InputError):
            refuse_indistinct(design)
        return

    refuse_indistinct(design)
    by_label = defaultdict(set)
    for point in design.points:
        by_label[repr(point.labels)].add(jobs_at(point, design))
    assert {len(jobs) for jobs in by_label.values()} == {1}
    for key in keys:
        by_the_rest = defaultdict(set)
        for point in design.points:
            if key in point.levels:
                rest = {name: level for name, level in point.levels.items() if name != key}
                by_the_rest[repr((point.case, rest))].add(jobs_at(point, design))
        assert max(len(jobs) for jobs in by_the_rest.values()) == len(LEVELS[key])
