"""Results and settings that earlier releases stored still open, whole."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from modulab.evidence.compare import agreement
from modulab.files.tables import load
from modulab.project.checks import checked
from modulab.project.manifest import Manifest
from modulab.project.stored import stored_tables

ROOT = Path(__file__).parents[2]
PUBLISHED = Path("results/published")
RELEASES = {1: "568d833", 2: "c998bd4"}  # by format


def unpack(stored_format, folder):
    """Put that release's published run in the folder, in place of any other."""
    commit = RELEASES[stored_format]
    archive = ["git", "archive", commit, PUBLISHED, "figures/published"]
    packed = subprocess.run(archive, cwd=ROOT, capture_output=True)
    if packed.returncode:
        pytest.skip(f"needs a git clone that has {commit}")
    shutil.rmtree(folder / PUBLISHED, ignore_errors=True)
    subprocess.run(["tar", "x", "-C", folder], input=packed.stdout, check=True)
    return folder / PUBLISHED


def redrawn_compared_and_checked(project):
    """The redrawn claims and page."""
    project.snakemake("redraw")
    assert len(list(project.folder.glob("figures/redrawn/[pb][ou]*/*.png"))) == 15
    assert "24 of 24 agree" in project.modulab("compare", PUBLISHED, "--published", PUBLISHED)
    said = project.modulab("publish", "--check")
    assert "files are intact" in said and "could not be checked" in said
    redrawn = project.folder / "results/redrawn"
    return load(redrawn / "claims.csv"), (redrawn / "report.html").read_text()


def test_every_column_of_format_1_survives(tmp_path, monkeypatch):
    unpack(1, tmp_path)
    monkeypatch.chdir(tmp_path)
    manifest = Manifest.read()
    assert manifest.format == 1 and len(manifest.tables) > 60
    for name, table in zip(manifest.tables, stored_tables(PUBLISHED, manifest), strict=True):
        for _, column in load(PUBLISHED / name).items():
            assert any(column.equals(table[other]) for other in table), name


def test_a_run_of_format_1_keeps_its_own_verdicts(project):
    stored = load(unpack(1, project.folder) / "claims.csv")
    claims, page = redrawn_compared_and_checked(project)
    assert claims[list(stored)].equals(stored) and claims["firmness"].isna().all()
    assert "firmness was never measured" in page
    assert "more_hidden: 36" in project.modulab("check", PUBLISHED / "manifest.json")
    compared = agreement(project.folder / PUBLISHED, unpack(2, project.folder / "docs"))
    assert {claim["agreement"] for claim in compared.values()} == {"not comparable"}


def test_a_run_of_format_2_is_judged_afresh_and_says_where_its_method_differed(project):
    unpack(2, project.folder)
    claims, page = redrawn_compared_and_checked(project)
    assert (claims["verdict"] != "").all() and (claims["changed"] == "").all()
    assert set(claims.loc[claims["note"].str.contains("stored run"), "id"]) == {"B10", "B14", "B15"}
    assert "In this stored run, however, Fig. 7a" in page
    assert "frequency_runs: 80" in project.modulab("check", PUBLISHED / "manifest.json")

    project.edit(PUBLISHED / "mazes/trials.csv", "lstm", "LSTM")
    with pytest.raises(subprocess.CalledProcessError) as refused:
        project.modulab("publish", "--check")
    assert "trials.csv is missing or altered" in refused.value.stderr


def test_settings_of_format_1_give_the_same_run(tmp_path):
    learners = {"lstm": {"learner": "lstm", "options": {"units": 64}}}
    stored = {
        "run": "old",
        "mazes": {"learners": learners},
        "whatwhere": {"seed": 2002, "shapes_file": None},
    }
    stored["whatwhere"] |= {"more_hidden": 36, "target_offsets": {"sse": 0.1, "ce": 0.0}}
    for content in (stored, {"format": 1, "settings": stored}):
        (tmp_path / "old.json").write_text(json.dumps(content))
        plan = checked(ROOT, [tmp_path / "old.json"], {})
        assert plan.settings.mazes.learners["lstm"].resolved[1]["units"] == 64
        network = plan.points["basic_sse_more_hidden"].trained
        assert (network.experts, network.target_offset) == ((36,), 0.1)
