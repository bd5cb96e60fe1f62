import json
import subprocess
import sys

import pytest

from modulab.files.tables import load

PUBLISH = """
from pathlib import Path
from modulab.cli.project import finished_files
from modulab.project import checks, published
settings = checks.checked(Path(), [Path("tiny.yaml")], {})
"""


def test_a_published_run_is_checked_and_redrawn_to_the_same_claims(project):
    def python(line):
        return project.run(sys.executable, "-c", PUBLISH + line)

    with pytest.raises(subprocess.CalledProcessError) as refused:
        python("finished_files('beyond', '--configfile', 'tiny.yaml')")
    assert "unfinished or out of date" in refused.value.stderr
    made = "finished_files('all', 'readings', '--configfile', 'tiny.yaml')"
    python(f"published.publish(settings, {made})")
    assert python("print(published.faults(settings))") == "[]\n"
    published = project.folder / "results/published"
    assert (
        not list(published.rglob("*.gz"))
        and not (published / "whatwhere/spatial_pre_ce/runs.csv").exists()
    )

    project.snakemake("results/redrawn/report.html")
    assert (project.folder / "results/redrawn/claims.csv").read_bytes() == (
        published / "claims.csv"
    ).read_bytes()

    project.edit("src/modulab/weka/kernel.py")
    project.edit("results/published/mazes/trials.csv", "lstm", "LSTM")
    faults = python("print(published.faults(settings))")
    assert "trials.csv is missing or altered" in faults and "mazes.trials:trials or its" in faults
    assert "trials.csv is missing or altered" in project.snakemake("redraw", "-F", succeeds=False)


def test_only_a_run_at_the_papers_settings_is_published(project):
    project.edit("config/config.yaml", "trials: 50", "trials: 3")
    with pytest.raises(subprocess.CalledProcessError) as refused:
        project.modulab("publish")
    assert "papers' settings" in refused.value.stderr


def test_a_manifest_of_an_unknown_format_stops_only_what_reads_it(project):
    file = project.folder / "results/published/manifest.json"
    file.write_text(json.dumps(json.loads(file.read_text()) | {"format": 99}))
    assert "its format is not one of" in project.snakemake("redraw", succeeds=False)
    assert not project.would_run()


def test_the_published_verdicts_are_redrawn(project):
    project.snakemake("redraw")
    redrawn, published = (
        load(project.folder / f"results/{run}/claims.csv") for run in ("redrawn", "published")
    )
    assert redrawn.equals(published)
    page = (project.folder / "results/redrawn/report.html").read_text()
    assert page.count("(may change with the seed)") == (published["firmness"] < 0.9).sum()
    assert "Means over evolutions, by target_offset, hidden, case." in page
