"""Experiments are settings. Each is a target, with a table and a figure."""

import math
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from modulab.errors import InputError
from modulab.files.tables import load
from modulab.project.checks import checked
from modulab.settings.experiments import balanced_sample
from modulab.settings.files import read_settings

ROOT = Path(__file__).parents[2]
WIRING = {
    "study": "whatwhere",
    "set": {"network": "basic", "cost": "ce", "runs": 2},
    "vary": {"evolution.connection_cost": [0, 0.01, 0.1], "hidden": [18, 36]},
}
SIZE = {
    "study": "mazes",
    "set": {"trials": 2, "learners.lstm": False},
    "vary": {"learners.morphognosis.hidden": [25, 50, 100]},
}


def test_experiments_run_from_an_overlay_and_share_their_shards(project):
    effects = {"study": "whatwhere", "sample": 4, "set": {"runs": 1}}
    effects["vary"] = {
        "cost": ["sse", "ce"],
        "network": ["basic", "gated"],
        "tolerance": [0.2, 0.4],
    }
    own = {"wiring": WIRING, "size": SIZE, "effects": effects, "plain": {"study": "mazes"}}
    # The usual level of each has been run already, for the papers.
    assert project.would_train("wiring", "size", experiments=own) == {
        "evolutions": 5,
        "maze_trials": 2,
    }
    project.snakemake("experiments", experiments=own)
    wiring, size = (
        load(project.results / f"experiments/{name}.csv") for name in ("wiring", "size")
    )
    assert wiring.groupby(list(WIRING["vary"]))["seed"].nunique().tolist() == [2] * 6
    assert (wiring.filter(like="hidden_").sum(axis=1).round() == wiring["hidden"]).all()
    assert size.groupby(["learner", *SIZE["vary"]])["test_solved"].count().tolist() == [2] * 6
    for name in own:
        assert len(list(project.figures.glob(f"experiments/{name}.p*"))) == 2

    own["size"] = SIZE | {"vary": {"learners.morphognosis.hidden": [25, 50, 100, 7]}}
    jobs = project.would_run("experiments", experiments=own)
    assert jobs == {"maze_trials": 1, "mazes_experiment": 1, "experiment_figure": 1}


def test_the_example_overlay_runs(project):
    overlay = read_settings(ROOT / "examples/mine.yaml")
    project.snakemake("experiments", whatwhere={"shapes_file": None}, **overlay)
    assert "sum_units" in load(project.folder / "results/mine/experiments/arithmetic.csv")
    assert len(load(project.folder / "results/mine/experiments/window.csv")) == 40


def test_the_figures_take_in_an_added_experiment_and_sweeps_need_no_centre(project):
    added = {
        "study": "whatwhere",
        "under": "papers",
        "set": {"network": "gated", "order": "blocked"},
    }
    sweeps = {"doors": [3], "mazes": [1], "length": [2]}
    changes = {
        "experiments": {"post_blocked": added},
        "mazes": {"sweeps": sweeps, "learners": {"lstm": False}},
    }
    project.snakemake("all", **changes)
    assert "post_blocked" in set(load(project.results / "whatwhere/controls.csv")["experiment"])


def test_a_clash_of_names_is_refused_before_any_job(project):
    output = project.snakemake(succeeds=False, experiments={"claims": SIZE})
    assert "experiments.claims: a rule has that name" in output and "Job stats" not in output


@pytest.mark.parametrize(
    ("experiment", "message"),
    [
        (
            {"vary": {"evolution.reech": [0]}},
            "own: evolution: unknown key 'reech'; did you mean 'reach'",
        ),
        ({"vary": {"hidden": [18, 0]}}, "own: hidden: must be from 2"),
        ({"vary": {"hidden": 18}}, "hidden: needs a list"),
        ({"vary": {"hidden": []}}, "hidden: needs a list"),
        ({"vary": {"order": ["random", "blocked"]}}, "only the gated network"),
        ({"vary": {"hidden": [4, 5]}, "set": {"hidden": 6}}, "cannot be in `set`"),
        ({"vary": {"hidden": [4, 5]}, "sample": 3}, "only 2 combinations"),
        ({"set": {"runs": "$frequent_runs"}}, "did you mean 'frequency_runs'"),
        (
            {"vary": {key: list(range(2, 500)) for key in ("hidden", "cap", "seed")}},
            "limit is 2,000",
        ),
        ({"study": "maze"}, "experiments.own.study"),
    ],
)
def test_a_bad_experiment_is_named(experiment, message):
    with pytest.raises(InputError, match=message):
        checked(ROOT, [], {"experiments": {"own": {"study": "whatwhere"} | experiment}})


@given(st.lists(st.integers(1, 5), min_size=1, max_size=4), st.data())
def test_a_sample_has_no_repeats_and_each_level_equally_often(sizes, data):
    count = data.draw(st.integers(1, math.prod(sizes)))
    rows = balanced_sample(sizes, count, 1)
    assert len(set(rows)) == count
    for levels, size in zip(zip(*rows, strict=True), sizes, strict=True):
        assert set(Counter(levels).values()) <= {count // size, -(-count // size)}


def test_the_readings_are_crossed_with_six_networks_and_some_have_equal_targets():
    points = checked(ROOT, [], {}).points["readings"]
    assert Counter(Counter(point.labels["case"] for point in points).values()) == {64: 6}
    for labels, settings in points:
        offsets = settings.target_offsets
        assert offsets.ce == (offsets.sse if labels["target_offsets.ce"] else 0)
