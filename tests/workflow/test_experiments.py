"""Experiments are settings. Each is a target, with a table and a figure."""

from pathlib import Path

from modulab.files.tables import load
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
    assert jobs == {"simulate.maze_trials": 1, "table.mazes_experiment": 1, "figure.experiment": 1}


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
    project.snakemake("all", "results/tiny run/whatwhere/controls.csv", **changes)
    assert "post_blocked" in set(load(project.results / "whatwhere/controls.csv")["experiment"])


def test_a_table_is_remade_when_two_cases_trade_their_settings(project):
    def units(small, large):
        cases = [{"name": "small", "hidden": small}, {"name": "large", "hidden": large}]
        own = {"study": "whatwhere", "set": {"runs": 2}, "cases": cases}
        project.snakemake(table, experiments={"own": own})
        rows = load(project.folder / table).set_index("case")
        return round(rows.filter(like="hidden_").sum(axis=1)["small"].mean())

    table = "results/tiny run/experiments/own.csv"
    assert (units(36, 18), units(18, 36)) == (36, 18)


def test_a_name_is_only_a_label(project):
    """These are the names of our own experiments, tables, figures and claims."""
    names = ["nearest", "sensitivity", "ablations", "rates", "modularity", "claims", "B2"]
    own = {name: {"study": "whatwhere", "set": {"runs": 2}} for name in names}
    project.snakemake("all", *names, experiments=own)
    for name in names:
        assert len(load(project.results / f"experiments/{name}.csv")) == 2
        assert (project.figures / f"experiments/{name}.png").exists()


def test_the_report_is_made_without_any_of_our_experiments(project):
    gated = ["post_sse", "post_ce", "post_ce_no_swaps", "pre_ce", "pre_ce_blocked", "pre_sse"]
    removed = [*gated, "post_sse_no_swaps", "spatial_post_ce", "trials", "readings", "wiring"]
    project.snakemake(experiments=dict.fromkeys(removed, False))
    measured = load(project.results / "claims.csv").set_index("id")["measured"]
    assert "not measured" in measured["B6"] and "not measured" in measured["P3"]
    assert "not measured" not in measured["B2"]
