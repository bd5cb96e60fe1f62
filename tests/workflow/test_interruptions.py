"""Whatever stops a run, the same command finishes it with the same bytes."""

import json
import os
import signal
import subprocess
import textwrap
import time

import pytest

TABLE = "results/tiny run/mazes/trials.csv"

# The learner tells the test that its job has started, and then waits to be let go.
WAITING = """
import os, pathlib, time
if os.path.exists("hold"):
    pathlib.Path("started").write_text(str(os.getpid()))
    while os.path.exists("hold"):
        time.sleep(0.05)
"""


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def start_and_hold(project):
    project.edit("my_learner.py", "targets):\n", f"targets):{textwrap.indent(WAITING, 8 * ' ')}")
    (project.folder / "hold").touch()
    process = project.start(TABLE)
    wait_until((project.folder / "started").exists)
    return process


@pytest.mark.parametrize(
    ("kill", "number"),
    [(os.killpg, signal.SIGINT), (os.killpg, signal.SIGKILL), (os.kill, signal.SIGKILL)],
    ids=["Ctrl-C", "kill everything", "kill Snakemake alone"],
)
def test_a_killed_run_finishes_with_the_same_bytes(project, kill, number):
    before = project.contents()
    process = start_and_hold(project)
    kill(process.pid, number)
    assert process.wait(120) != 0
    (project.folder / "hold").unlink()
    process.communicate()
    if number == signal.SIGKILL:
        assert "cannot be locked" in project.snakemake(TABLE, succeeds=False)
        project.snakemake("--unlock")
    project.snakemake(TABLE)
    assert project.contents() == before


def test_an_orphaned_job_cannot_overwrite_a_newer_table(project):
    project.edit(
        "src/modulab/files/gather.py", "import pandas as pd\n", "import pandas as pd\n" + WAITING
    )
    (project.folder / "hold").touch()
    process = project.start(TABLE)
    wait_until((project.folder / "started").exists)
    process.kill()
    process.wait()

    project.git("checkout", "src")
    project.snakemake("--unlock")
    project.snakemake(TABLE, "--config", "mazes={learners: {lstm: false}}")
    newer = (project.folder / TABLE).read_text()
    assert "lstm" not in newer

    orphan = int((project.folder / "started").read_text())
    (project.folder / "hold").unlink()
    wait_until(lambda: not is_running(orphan))
    assert (project.folder / TABLE).read_text() == newer


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True).stdout
    return bool(state) and not state.startswith(b"Z")


def test_a_failed_write_leaves_no_result(project):
    before = project.contents()
    (project.folder / TABLE).unlink()
    full_disk = "import resource\nresource.setrlimit(resource.RLIMIT_FSIZE, (500, 500))\n"
    project.edit("src/modulab/files/gather.py", "import pandas", f"{full_disk}import pandas")
    project.snakemake(TABLE, succeeds=False)
    assert not (project.folder / TABLE).exists()
    assert not list(project.results.rglob(".partial*"))
    project.git("checkout", "src")
    project.snakemake(TABLE)
    assert project.contents() == before


def test_a_dry_run_or_a_refused_run_changes_nothing_for_a_live_one(project):
    before = project.contents()
    live = start_and_hold(project)
    other = {"mazes": {"trials": 3, "learners": {"lstm": False}}}

    def dates():
        files = filter(os.path.isfile, project.folder.glob("results/**/*"))
        return {file: file.stat().st_mtime_ns for file in files}

    untouched = dates()
    assert project.would_train(TABLE, **other)
    assert "cannot be locked" in project.snakemake(TABLE, succeeds=False, **other)
    assert dates() == untouched
    (project.folder / "hold").unlink()
    output = live.communicate()[0]
    assert live.returncode == 0, output
    assert project.contents() == before


def test_a_damaged_shard_or_table_is_named_with_the_way_on(project):
    before, table = project.contents(), project.folder / TABLE
    table.write_text(table.read_text()[:300])
    assert "trials.csv is damaged or edited. Move or delete it" in project.snakemake(succeeds=False)
    table.unlink()
    record = json.loads((project.results / "logs/table.maze_sweeps/trials.json").read_text())
    shard = project.folder / record["inputs"][0]
    shard.write_bytes(shard.read_bytes()[:200])
    assert f"{shard.name} was damaged" in project.snakemake(TABLE, succeeds=False)
    project.snakemake(TABLE)
    assert project.contents() == before
