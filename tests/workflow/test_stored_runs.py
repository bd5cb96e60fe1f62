"""Results and settings that the first release stored still open, whole."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest
from modulab.project.published import stored_tables

from modulab.evidence.compare import agreement
from modulab.files.tables import load
from modulab.project.checks import checked
from modulab.project.manifest import Manifest

ROOT = Path(__file__).parents[2]
RELEASE, PUBLISHED = "568d833", Path("results/published")


@pytest.fixture(scope="module")
def release(tmp_path_factory):
    """A folder with that release's published run."""
    packed = subprocess.run(["git", "archive", RELEASE, PUBLISHED], cwd=ROOT, capture_output=True)
    if packed.returncode:
        pytest.skip(f"needs a git clone that has {RELEASE}")
    folder = tmp_path_factory.mktemp("release")
    subprocess.run(["tar", "x", "-C", folder], input=packed.stdout, check=True)
    return folder


def test_every_column_survives(release, monkeypatch):
    monkeypatch.chdir(release)
    manifest = Manifest.read()
    assert manifest.format == 1 and len(manifest.tables) > 60
    for name, table in zip(manifest.tables, stored_tables(PUBLISHED, manifest), strict=True):
        for _, column in load(PUBLISHED / name).items():
            assert any(column.equals(table[other]) for other in table), name


def test_its_run_is_redrawn_compared_and_checked(release, project):
    shutil.rmtree(project.folder / PUBLISHED)
    shutil.copytree(release / PUBLISHED, project.folder / PUBLISHED)
    project.snakemake("redraw")
    redrawn = project.folder / "results/redrawn"
    claims, stored = load(redrawn / "claims.csv"), load(release / PUBLISHED / "claims.csv")
    assert claims[list(stored)].equals(stored) and claims["firmness"].isna().all()
    assert "firmness was never measured" in (redrawn / "report.html").read_text()
    assert "24 of 24 agree" in project.modulab("compare", redrawn, "--published", PUBLISHED)
    assert "more_hidden: 36" in project.modulab("check", PUBLISHED / "manifest.json")


def test_its_verdicts_are_not_compared_with_those_of_other_criteria(release, project):
    claims = load(project.results / "claims.csv").assign(verdict="reproduced", changed="")
    claims.to_csv(project.results / "claims.csv")
    found = agreement(release / PUBLISHED, project.results)
    assert found["B17"]["agreement"] == "not comparable"
    assert found["B17"]["reason"] == "the criteria differ"


def test_its_settings_give_the_same_run(tmp_path):
    learners = {"lstm": {"learner": "lstm", "options": {"units": 64}}}
    stored = {
        "run": "old",
        "mazes": {"learners": learners},
        "whatwhere": {"seed": 2002, "shapes_file": None},
    }
    stored["whatwhere"] |= {"more_hidden": 36, "target_offsets": {"sse": 0.1, "ce": 0.0}}
    for content in (stored, {"format": 1, "settings": stored}):
        (tmp_path / "old.json").write_text(json.dumps(content))
        settings = checked(ROOT, [tmp_path / "old.json"], {})
        assert settings.mazes.learners["lstm"].resolved[1]["units"] == 64
        network = settings.point("basic_sse_more_hidden").trained
        assert (network.experts, network.target_offset) == ((36,), 0.1)
