"""What users of Snakemake expect to work."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[2]


def test_several_paths_can_be_named_on_a_first_call(project):
    shutil.rmtree(project.results)
    shutil.rmtree(project.folder / "results/shards")
    shutil.rmtree(project.folder / ".snakemake")
    paths = [f"figures/other/portegys/fig{number}.png" for number in (3, 4)]
    assert project.would_run(*paths, run="other")["maze_trials"] == 3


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
    assert "Two genes set how many hidden units" in (project.folder / "report.html").read_text()


def test_the_docs_show_the_real_rule_graph(tmp_path):
    command = [sys.executable, "-m", "snakemake", "paper_figures", "--rulegraph", "-d", tmp_path]
    dot = subprocess.check_output(command, cwd=ROOT, text=True)
    names = dict(re.findall(r'(\d+)\[label = "(\w+)"', dot))
    edges = {(names[a], names[b]) for a, b in re.findall(r"(\d+) -> (\d+)", dot)}
    shown = re.findall(
        r"^ *(\w+) --> (.+)", (ROOT / "docs/architecture.md").read_text(), re.MULTILINE
    )
    drawn = {(before, after) for before, many in shown for after in many.split(" & ")}
    assert drawn == {edge for edge in edges if edge[1] != "paper_figures"}


def test_the_workflow_needs_no_file_locks(project):
    refusal = "import fcntl\ndef refuse(*_): raise OSError(37, 'No locks')\n"
    refusal += "fcntl.flock = fcntl.lockf = refuse"
    (project.folder / "src/sitecustomize.py").write_text(refusal)
    output = project.snakemake(
        "results/tiny run/whatwhere/basic_ce/runs.csv", whatwhere={"seed": 1}
    )
    assert "rule evolutions" in output


def test_a_cluster_run_from_a_path_with_a_space_is_refused_before_any_job(project, monkeypatch):
    (programs := project.folder / "bin").mkdir()
    for name in ("sbatch", "squeue", "sacct", "sacctmgr", "scontrol", "sinfo"):
        (programs / name).write_text(f"#!/bin/sh\ntouch {name}.called\n")
        (programs / name).chmod(0o755)
    monkeypatch.setitem(project.environment, "PATH", f"{programs}:{project.environment['PATH']}")
    output = project.snakemake("--workflow-profile", "profiles/slurm", succeeds=False, run="other")
    assert "a path with a space" in output and not (project.folder / "sbatch.called").exists()
