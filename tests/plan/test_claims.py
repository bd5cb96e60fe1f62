"""Claims in the settings: what they select, and what is refused before anything runs."""

import pandas as pd
import pytest
from planning import CONFIG, planned, seeds

from modulab.errors import InputError
from modulab.plan.figures import experiment_axes
from modulab.plan.targets import targets
from modulab.plan.whose import users_claims
from modulab.project import checks
from modulab.settings.files import from_yaml, merged, to_yaml

PRICE = "evolution.connection_cost"
THRIFT = {
    "study": "whatwhere",
    "set": {"runs": 6, "seed": 100},
    "vary": {PRICE: [0, 0.001, 0.01], "cost": ["sse", "ce"]},
}
CLAIM = {
    "statement": "It helps",
    "experiment": "thrift",
    "measure": "lesion_modularity",
    "higher": {PRICE: 0.001},
    "than": {PRICE: 0},
    "least": 0.05,
}


def with_claim(declared=THRIFT, name="helps", **changes):
    settings = {"experiments": {"thrift": declared}, "claims": {name: CLAIM | changes}}
    return planned(settings, keep=())


def test_a_claim_needs_only_the_points_that_it_compares():
    simulations = with_claim().compared_by("helps")
    points = {(each.labels[PRICE], each.labels["cost"]) for each in simulations}
    assert points == {(0, "sse"), (0, "ce"), (0.001, "sse"), (0.001, "ce")}
    assert sorted(seeds(simulations)) == sorted([*range(100, 106)] * 4)


@pytest.mark.parametrize("level", [0.001, "1e-3", "0.0010"])
def test_a_level_may_be_written_in_any_way(level):
    nested = {"evolution": {"connection_cost": level}}
    assert with_claim(higher=nested).claims["helps"].higher == {PRICE: "0.001"}


def test_a_key_of_each_selects_its_factor_and_level():
    experiment = {
        "study": "whatwhere",
        "each": {"tolerance": [0.3, 0.4], "evolution.reach": [0.3, 0.4]},
    }
    plan = with_claim(experiment, higher={"tolerance": 0.3}, than={"evolution.reach": 0.3})
    points = {(each.labels["factor"], each.labels["level"]) for each in plan.compared_by("helps")}
    assert points == {("tolerance", 0.3), ("evolution.reach", 0.3)}


def test_names_that_yaml_would_convert_stay_as_typed():
    plan = planned(
        """
        experiments:
          007: {study: whatwhere, cases: [{name: on, cost: ce}, {name: 1.10, cost: sse}]}
        claims:
          no: {statement: 42, experiment: 007, measure: epochs, least: 1e-1,
               higher: {case: on}, than: {case: 1.10}}
        """,
        keep=(),
    )
    compared = plan.claims["no"]
    assert (compared.higher, compared.than) == ({"case": "on"}, {"case": "1.10"})
    assert compared.claim.statement == "42"
    printed = to_yaml(plan.settings.model_dump(mode="json"))
    assert planned(from_yaml(printed, "printed")).claims == plan.claims


UNEVEN = {
    "study": "whatwhere",
    "cases": [{"name": "few", "runs": 6, "cost": "sse"}, {"name": "many", "runs": 8, "cost": "ce"}],
    "vary": {PRICE: [0, 0.001]},
}
USUAL_TWICE = {"study": "whatwhere", "each": {"tolerance": [0.2, 0.3], "cap": [1000, 500]}}
MAZES = {"study": "mazes", "vary": {"centre.doors": [2, 3]}}
LEARNERS = {"higher": {"learner": "morphognosis"}, "than": {"learner": "lstm"}}


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"experiment": "thirft"}, "helps.experiment: .* did you mean 'thrift'"),
        ({"higher": {PRICE: 0.002}}, r"helps.higher: no point has .* '0', '0.001', '0.01'"),
        ({"than": {"hidden": 18}}, f"helps.than: thrift has no label 'hidden'; it has {PRICE}"),
        ({"than": {"cost": "sse"}}, "helps.than: it shares simulations"),
        ({"than": {}}, "helps.than: must give a varied key"),
        ({"than": "ce"}, "helps.than: must give a varied key"),
        ({"measure": "seed"}, "helps.measure: seed is a label"),
        ({"measure": PRICE}, "helps.measure: .* is a label"),
        ({"least": 0}, "helps.least: must be from"),
        ({"least": "nan"}, "helps.least: must be from"),
        ({"statement": " "}, "helps.statement: must not be empty"),
        ({"lest": 1}, "did you mean 'least'"),
        ({"name": "thrift"}, "claims.thrift: .* is a target already"),
        ({"name": "all"}, "claims.all: .* is a target already"),
        ({"name": "B6"}, "claims.B6: .* is a target already"),
        ({"name": "../up"}, "must be a name of letters"),
    ],
)
def test_a_faulty_claim_is_refused_in_one_line(changes, message):
    with pytest.raises(InputError, match=message) as refusal:
        with_claim(**changes)
    assert "\n" not in str(refusal.value)


@pytest.mark.parametrize(
    ("experiment", "changes", "message"),
    [
        (UNEVEN, {}, "different seeds or counts"),
        (USUAL_TWICE, {"higher": {"tolerance": 0.2}, "than": {"cap": 1000}}, "shares simulations"),
        (USUAL_TWICE, {"higher": {"tolerance": 0.3, "cap": 500}}, "one key at a time"),
        (USUAL_TWICE, {"higher": {"tolerance": 0.3, "usual": True}}, "these labels together"),
        (MAZES, LEARNERS, "has train_solved and test_solved, not lesion_modularity"),
    ],
)
def test_a_claim_that_does_not_suit_its_experiment_is_refused(experiment, changes, message):
    with pytest.raises(InputError, match=message):
        with_claim(experiment, **changes)


def test_the_sides_may_differ_in_their_counts():
    plan = with_claim(UNEVEN, higher={"case": "few"}, than={"case": "many"})
    assert len(seeds(plan.compared_by("helps"))) == 2 * 6 + 2 * 8


def test_a_measure_of_another_network_is_refused_by_a_rehearsal():
    networks = {"study": "whatwhere", "vary": {"network": ["basic", "gated"]}}
    sides = {"higher": {"network": "basic"}, "than": {"network": "gated"}}
    checks.rehearse(checks.to_rehearse(with_claim(networks, **sides)))
    with pytest.raises(InputError, match=r"no numeric column 'hidden_shared'.* modularity"):
        checks.rehearse(checks.to_rehearse(with_claim(networks, measure="hidden_shared", **sides)))


def test_an_overlay_replaces_a_side_whole():
    overlay = {"claims": {"helps": {"higher": {"cost": "ce"}}}}
    claim = merged({"claims": {"helps": CLAIM}}, overlay)["claims"]["helps"]
    assert claim == CLAIM | {"higher": {"cost": "ce"}}


def test_false_removes_a_claim_and_so_does_removing_its_experiment():
    assert with_claim(declared=False).claims == {}
    removed = {"experiments": {"thrift": THRIFT}, "claims": {"helps": False}}
    assert planned(removed, keep=()).claims == {}


def test_a_claim_joins_its_experiments_target_and_figure_but_not_the_papers():
    plan = with_claim()
    files = targets(plan)
    verdict = "results/full/claims/helps.csv"
    assert verdict in files["thrift"] and verdict in files["experiments"]
    assert verdict not in files["all"] + files["beyond"]
    assert "lesion_modularity" in experiment_axes(plan, "thrift")["measures"]


def test_a_claim_on_one_of_our_experiments_is_the_users_own():
    claim = CLAIM | {"experiment": "wiring"}
    plan = planned({"claims": {"helps": claim}})
    assert users_claims(plan.settings) == ["helps"]
    assert targets(plan)["experiments"] == [
        "results/full/claims/helps.csv",
        "results/full/claims/helps/parts.csv",
        "results/full/experiments.html",
    ]


def test_each_of_our_claims_on_causes_changes_one_thing_on_one_task():
    plan = planned()
    assert len(plan.claims_on("causes")) == 13 and users_claims(plan.settings) == []
    for name in plan.claims:
        one, other = {
            each.labels["case"]: each.settings for each in plan.compared_by(name)
        }.values()
        assert one["task"] == other["task"]
        changed = {key for key in one | other if one.get(key) != other.get(key)}
        if name.endswith("_off"):
            assert (other["evolution.fitness"], other["evolution.connection_cost"]) == ("none", 0)
        else:
            assert changed in ({"cost", "target_offset"}, {PRICE}, {"later_tasks"})
    assert set(targets(plan)["causes"]) <= set(targets(plan)["beyond"])
    assert targets(plan)["experiments"] == ["results/full/experiments.html"]


def test_the_retinas_goals_are_its_two_objects_combined():
    objects = pd.read_csv(CONFIG / "beyond/retina.csv")
    left, right = objects.pop("left.object"), objects.pop("right.object")
    for name, goal in (("and", left & right), ("or", left | right)):
        expected = objects.assign(**{"goal.object": goal})
        assert pd.read_csv(CONFIG / f"beyond/retina_{name}.csv").equals(expected)


TWO_CASES = [{"name": "what/where, SSE", "cost": "sse"}, {"name": "what/where, baseline"}]


@pytest.mark.parametrize(
    ("changes", "left"),
    [
        ({"experiments": {"causes": False}}, 0),
        ({"experiments": {"causes": {"study": "whatwhere", "cases": TWO_CASES}}}, 0),
        ({"experiments": {"causes": {"cases": TWO_CASES}}}, 2),
        ({"experiments": {"causes": {"set": {"runs": 2}}}}, 13),
        ({"experiments": {"causes_cost_one_goal": {"study": "mazes"}}}, 12),
        ({"claims": {"causes_cost_one_goal": False}}, 12),
        ({"whatwhere": {"evolution": {"fitness": "none", "connection_cost": 0.001}}}, 13),
    ],
)
def test_our_claims_never_stop_a_run_that_changes_our_experiments(changes, left):
    plan = planned(changes)
    assert len(plan.claims) == left
    assert planned(plan.settings.model_dump(mode="json")).claims == plan.claims
