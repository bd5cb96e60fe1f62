"""What users of Snakemake expect to work."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

from modulab.files.tables import load
from modulab.whatwhere.plots.captions import CAPTIONS

ROOT = Path(__file__).parents[2]


def test_several_paths_can_be_named_on_a_first_call(project):
    shutil.rmtree(project.results)
    shutil.rmtree(project.folder / "results/shards")
    shutil.rmtree(project.folder / ".snakemake")
    paths = [f"figures/other/portegys/fig{number}.png" for number in (3, 4)]
    assert project.would_train(*paths, run="other")["maze_trials"] == 3


def test_another_directory_can_hold_the_results(project):
    (project.folder / "small.yaml").write_text("mazes: {trials: 2, learners: {lstm: false}}")
    figure = "figures/full/portegys/fig1.png"
    command = [
        figure,
        "results/redrawn/claims.csv",
        "--directory",
        "elsewhere",
        "--configfile",
        "small.yaml",
    ]
    project.run(sys.executable, "-m", "snakemake", *command)
    assert (project.folder / "elsewhere" / figure).exists()


def test_a_job_can_start_from_its_outputs_name_alone_as_on_a_cluster(project):
    before = project.contents()
    table = "results/tiny run/whatwhere/landscapes/pre_ce.csv"
    (project.folder / table).unlink()
    for shard in project.folder.glob("results/shards/landscapes/*.npz"):
        shard.unlink()
    # Without the profile, each job is a Snakemake of its own.
    project.snakemake(table, "--workflow-profile", "none", "--cores", "2", "--scheduler", "greedy")
    assert project.contents() == before


def test_snakemakes_own_report_has_the_captions(project):
    project.snakemake("--report", "report.html")
    assert CAPTIONS["bullinaria/fig1"].text[:18] in (project.folder / "report.html").read_text()


def rule_graph(folder, *targets):
    """The edges between our own rules, whose names have a dot."""
    command = [sys.executable, "-m", "snakemake", *targets, "--rulegraph", "-d", folder]
    dot = subprocess.check_output(command, cwd=ROOT, text=True)
    names = dict(re.findall(r'(\d+)\[label = "([\w.]+)"', dot))
    edges = {(names[a], names[b]) for a, b in re.findall(r"(\d+) -> (\d+)", dot)}
    return {(before, after) for before, after in edges if "." in after}


def test_the_docs_show_the_real_rule_graph(tmp_path):
    text = (ROOT / "docs/architecture.md").read_text()
    shown = re.findall(r"^ *([\w.]+) --> (.+)", text, re.MULTILINE)
    drawn = {(before, after) for before, many in shown for after in many.split(" & ")}
    assert drawn == rule_graph(tmp_path, "paper_figures")


def test_the_pages_diagram_has_every_rule_in_its_order(tmp_path):
    stages = yaml.safe_load((ROOT / "src/modulab/report/workflow.yaml").read_text())
    stage_of = {
        rule: number
        for number, stage in enumerate(stages)
        for box in stage["boxes"]
        for rule in box["rules"]
    }
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    targets = ("all", "beyond", "redraw", "P4", "experiments")
    edges = rule_graph(tmp_path, *targets, "--configfile", "examples/mine.yaml")
    assert {rule for edge in edges for rule in edge} == stage_of.keys()
    assert all(stage_of[before] <= stage_of[after] for before, after in edges)


def test_a_claim_is_a_target_that_runs_only_what_it_needs(project):
    assert project.would_train("B2", whatwhere={"seed": 9}) == {"evolutions": 1, "drifts": 1}
    sweeps = {"doors": [2, 3], "mazes": [2, 10], "length": [1, 5]}
    assert project.would_train("P4", mazes={"sweeps": sweeps}) == {"maze_trials": 2}
    everything = load(project.results / "claims.csv").set_index("id")
    for claim in ("P3", "B2"):
        for _ in range(2):  # the second time, there is nothing to compute
            output = " ".join(project.snakemake(claim).split())
            assert everything.loc[claim, "statement"] in output and "Verdict: none" in output
        alone = load(project.results / f"claims/{claim}.csv").set_index("id")
        row = alone.loc[claim].dropna().to_dict()
        assert row.items() <= everything.loc[claim].to_dict().items()
        assert alone.loc[claim, "measured"] and "not measured" not in alone.loc[claim, "measured"]


def test_a_call_says_how_long_it_will_take_and_how_far_it_is(project):
    table, other = "results/tiny run/whatwhere/basic_ce/runs.csv", {"whatwhere": {"seed": 9}}
    assert "Expected time: under a minute" in project.snakemake(table, "-n", **other)
    output = project.snakemake(table, **other)
    assert output.index("Expected time") < output.index("basic_ce: evolving seeds 9 to 10")
    log = re.search(r"evolving seeds 9 to 10 \(log: (.*)\)", output)[1]
    assert "10" in (project.folder / log).read_text()


@pytest.mark.parametrize("oddity", ["a long TMPDIR", "modules with Python's names", "threads"])
def test_the_users_machine_need_not_have_the_defaults(project, monkeypatch, oddity):
    before = project.contents()
    if oddity == "a long TMPDIR":
        folder = project.folder / ("long" * 30)
        folder.mkdir()
        monkeypatch.setitem(project.environment, "TMPDIR", str(folder))
    elif oddity == "threads":
        monkeypatch.setitem(project.environment, "OMP_NUM_THREADS", "64")
    else:
        for name in ("random", "statistics", "fractions", "numpy"):
            (project.folder / f"{name}.py").write_text("raise SystemExit('the wrong module')")
    table = "results/tiny run/mazes/trials.csv"
    (project.folder / table).unlink()
    assert project.jobs_in(project.snakemake(table)) == {"table.maze_sweeps": 1}
    assert project.contents() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("run: mine".encode("utf-16"), "not UTF-8"),
        (b"run: caf\xe9", "not UTF-8"),
        (b"mazes: {trials: 5", "line 1"),
    ],
)
def test_reproduce_names_a_settings_file_that_cannot_be_read(tmp_path, content, cause):
    (tmp_path / "mine.yaml").write_bytes(content)
    command = [sys.executable, "-c", "from modulab.cli.main import main; main()", "reproduce"]
    command += ["study", "-n", "--configfile", "mine.yaml"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    assert done.stderr.startswith("Error: mine.yaml: ") and cause in done.stderr
    assert len(done.stderr.splitlines()) == 1


def test_the_workflow_needs_no_file_locks(project):
    refusal = "import fcntl\ndef refuse(*_): raise OSError(37, 'No locks')\n"
    refusal += "fcntl.flock = fcntl.lockf = refuse"
    (project.folder / "src/sitecustomize.py").write_text(refusal)
    output = project.snakemake(
        "results/tiny run/whatwhere/basic_ce/runs.csv", whatwhere={"seed": 1}
    )
    assert "simulate.evolutions" in project.jobs_in(output)


def test_a_cluster_run_from_a_path_with_a_space_is_refused_before_any_job(project, monkeypatch):
    (programs := project.folder / "bin").mkdir()
    for name in ("sbatch", "squeue", "sacct", "sacctmgr", "scontrol", "sinfo"):
        (programs / name).write_text(f"#!/bin/sh\ntouch {name}.called\n")
        (programs / name).chmod(0o755)
    monkeypatch.setitem(project.environment, "PATH", f"{programs}:{project.environment['PATH']}")
    output = project.snakemake("--workflow-profile", "profiles/slurm", succeeds=False, run="other")
    assert "a path with a space" in output and not (project.folder / "sbatch.called").exists()


def test_bad_settings_stop_the_workflow_before_any_job(project):
    output = project.snakemake("--config", "mazes={trails: 5}", succeeds=False)
    assert "did you mean 'trials'" in output and "Traceback" not in output
    project.edit("tiny.yaml", "", "run: other\n")
    assert "repeats the key 'run'" in project.snakemake(succeeds=False)


def test_an_awkward_name_stays_text(project):
    trials = project.results / "mazes/trials.csv"
    assert project.awkward_name in set(load(trials)["learner"])
    assert "\n\"'=my" in trials.read_text()
    report = (project.results / "report.html").read_text()
    assert "&lt;script&gt;" in report and "<script>'" not in report
    assert not list(project.folder.rglob("hacked"))


def test_a_reduced_run_gives_no_verdicts(project):
    claims = load(project.results / "claims.csv")
    assert len(claims) == 24 and set(claims["verdict"]) == {""}
    is_measured = ~claims["measured"].str.startswith("not measured")
    assert {"P3", "B2"} <= set(claims["id"][is_measured])
    assert claims["note"][is_measured].str.contains("no verdict: ").all()


def test_the_report_shows_every_figure_and_needs_no_other_file(project):
    report = (project.results / "report.html").read_text()
    report = re.sub("<script.*?</script>", "", report, flags=re.S)
    figures = list(project.figures.glob("*/*.png"))
    assert report.count('src="data:image') >= len(figures) - 1  # `readings` has two; one is shown
    assert not re.search(r'(src|href)="(?!data:|#)', report)
