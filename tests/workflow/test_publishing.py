"""A published run promises that today's code would give the same study."""

import json
import shutil
import subprocess
import sys

import pytest

# The command publishes only the papers' settings, so a tiny run takes the step behind it.
PUBLISH = """
from pathlib import Path
from modulab.project import checks, publishing
publishing.publish(checks.checked(Path(), [], {}), ["all", "readings"])
"""
SOURCE = "src/modulab/"


@pytest.fixture(scope="module")
def once_published(built):
    """A folder that holds the tiny run as published, with its settings as the project's own."""
    built.restore()
    shutil.copy(built.folder / "tiny.yaml", built.folder / "config/config.yaml")
    built.run(sys.executable, "-c", PUBLISH)
    assert json.loads((built.folder / "results/published/manifest.json").read_text())["format"] == 3
    return shutil.copytree(built.folder, built.folder.with_name("published"))


@pytest.fixture
def published(built, once_published):
    return built.restore(once_published)


def refusal(project, *arguments):
    with pytest.raises(subprocess.CalledProcessError) as refused:
        project.modulab(*arguments)
    assert "Traceback" not in refused.value.stderr
    return refused.value.stderr


def test_a_published_run_passes_its_check_and_is_redrawn_to_the_same_claims(published):
    assert "the same plan, probes and verdicts" in published.modulab("publish", "--check")
    folder = published.folder / "results/published"
    assert not list(folder.rglob("*.gz"))
    assert not (folder / "whatwhere/spatial_pre_ce/runs.csv").exists()  # the older copy's
    published.snakemake("results/redrawn/claims.csv")
    redrawn = published.folder / "results/redrawn/claims.csv"
    assert redrawn.read_bytes() == (folder / "claims.csv").read_bytes()

    published.edit("results/published/mazes/trials.csv", "lstm", "LSTM")
    assert "trials.csv is missing or altered" in published.snakemake("redraw", "-F", succeeds=False)


@pytest.mark.slow
def test_the_check_passes_after_prose_and_renames(published):
    published.add_prose_everywhere()
    renames = {"best_record": "finest_record", "LSTMOptions": "MemoryOptions"}
    renames |= {"measures.tuning": "measures.search", "train_to_mastery": "train_until_mastered"}
    for file in published.folder.glob("src/**/*.py"):
        text = file.read_text()
        for old, new in renames.items():
            text = text.replace(old, new)
        file.write_text(text)
    measures = published.folder / SOURCE / "whatwhere/measures"
    (measures / "tuning.py").rename(measures / "search.py")
    assert "the same plan, probes and verdicts" in published.modulab("publish", "--check")


# Each is a file within src/modulab, an edit to it, and what the check then says.
CHANGES = {
    "a shape": ("../../my shapes.txt", "01 11", "10 11", "another task"),
    "a default shape": ("settings/shapes.py", '"011", "000"', '"110", "000"', "probe"),
    "a fitness": ("whatwhere/evolution/fitness.py", "(2 + ", "(3 + ", "probe"),
    "a fitness's function": ("settings/whatwhere.py", ":best_record", ":fewest_wrong", "probe"),
    "a landscape's seeds": ("plan/whatwhere.py", "point.seed + pool\n", "pool\n", "seed"),
    "a stream of seeds": ("whatwhere/measures/streams.py", "TIMING = 3", "TIMING = 33", "probe"),
    "an operator": ("whatwhere/evolution/operators.py", "2 * rules.reach", "rules.reach", "probe"),
    "a learning rule": ("whatwhere/networks/kernel/backward.py", "(1 - act", "(2 - act", "probe"),
    "a table": ("../../results/published/mazes/trials.csv", "lstm", "LSTM", "missing or altered"),
    "a verdict": ("plan/departures.py", "withheld=own.withheld", "withheld=''", "would now be"),
}


@pytest.mark.slow
@pytest.mark.parametrize("change", CHANGES)
def test_the_check_fails_after_a_change_to(published, change):
    file, old, new, named = CHANGES[change]
    published.edit(SOURCE + file, old, new)
    assert named in refusal(published, "publish", "--check")


def test_one_experiment_is_published_and_the_rest_is_left(published):
    def stored():
        files = published.folder.glob("*/published/**/*.*")
        return {file: file.read_bytes() for file in files if file.name != "manifest.json"}

    before = stored()
    added = "  added: {study: whatwhere, under: beyond, vary: {cost: [sse, ce]}}\n"
    published.edit("config/config.yaml", "experiments:\n", f"experiments:\n{added}")
    assert "unfinished or out of date" in refusal(published, "publish", "added")
    assert "the papers' claims read readings" in refusal(published, "publish", "readings")
    assert "did you mean 'added'" in refusal(published, "publish", "adedd")
    published.snakemake("added")
    published.modulab("publish", "added")

    after = stored()
    assert {file.name for file in after.keys() - before} == {"added.csv", "added.png", "added.pdf"}
    assert all(after[file] == content for file, content in before.items())
    manifest = json.loads((published.folder / "results/published/manifest.json").read_text())
    assert manifest["added"]["added"]["commit"] and "experiments/added" in manifest["plan"]
    assert "the same plan" in published.modulab("publish", "--check")
    assert "figures/redrawn/experiments/added.png" in published.snakemake("redraw", "-n")


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("trials: 25", "trials: 3", "too few runs"),
        ("years: 1500", "years: 1600", "papers' settings"),
        ("run: full", "run: full", "unfinished or out of date"),
    ],
)
def test_only_a_finished_run_at_the_papers_settings_is_published(project, old, new, message):
    project.edit("config/config.yaml", old, new)
    assert message in refusal(project, "publish")


def test_a_manifest_of_an_unknown_format_stops_only_what_reads_it(project):
    file = project.folder / "results/published/manifest.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 99}))
    assert "its format is not one of" in project.snakemake("redraw", succeeds=False)
    assert not project.would_run()
