"""The published tables, the verdicts computed from them, and the docs all say the same."""

import re
import runpy
import shutil
from collections import Counter
from pathlib import Path

import pytest

from modulab.evidence.claim import VERDICTS
from modulab.evidence.compare import agreement
from modulab.files.tables import load
from modulab.project.manifest import Manifest
from modulab.project.published import stored_tables

ROOT = Path(__file__).parents[2]
PUBLISHED = ROOT / "results/published"
RENDER = "docs/templates/render.py"


@pytest.fixture
def pages():
    return runpy.run_path(str(ROOT / RENDER))["pages"]


@pytest.fixture
def verdicts():
    return dict(load(PUBLISHED / "claims.csv")[["id", "verdict"]].to_numpy())


def test_the_published_tables_open(monkeypatch):
    monkeypatch.chdir(ROOT)
    manifest, folder = Manifest.read(), Path("results/published")
    assert all(map(len, stored_tables(folder, manifest))) and manifest.tables
    assert {claim["agreement"] for claim in agreement(folder, folder).values()} == {"agrees"}


def test_the_docs_numbers_are_those_of_the_published_tables(pages):
    for path, text in pages().items():
        assert path.read_text() == text, f"edit the template, and run ./run python {RENDER}"


def test_another_verdict_would_change_the_readme_and_the_results(pages, tmp_path):
    altered = shutil.copytree(PUBLISHED, tmp_path / "altered")
    claims = altered / "claims.csv"
    claims.write_text(claims.read_text().replace(",reproduced,", ",partly,", 1))
    stale = {path.name for path, text in pages(altered).items() if path.read_text() != text}
    assert stale == {"README.md", "results.md"}


def test_the_readme_has_the_published_tally(verdicts):
    stated = re.findall(rf"(\d+) ({'|'.join(VERDICTS)})", (ROOT / "README.md").read_text())
    assert Counter({verdict: int(count) for count, verdict in stated}) == Counter(verdicts.values())


def test_the_results_give_each_verdict_and_explain_those_not_reproduced(verdicts):
    text = (ROOT / "docs/results.md").read_text().replace(" (a fit, not a test)", "")
    rows = re.findall(r"^\| ([PB]\d+) \|.*\| ([a-z ]+) \| [\d.]+ \|$", text, re.MULTILINE)
    assert sorted(rows) == sorted(verdicts.items())
    explained = re.findall(r"[PB]\d+", " ".join(re.findall(r"^\*\*.*?\*\*", text, re.MULTILINE)))
    assert {id for id, verdict in verdicts.items() if verdict != "reproduced"} <= set(explained)


def test_the_docs_show_the_published_figures():
    text = "".join((ROOT / "docs" / name).read_text() for name in ("results.md", "studies.md"))
    shown = {ROOT / name for name in re.findall(r"\.\./(figures/published/.*?\.png)", text)}
    drawn = set(ROOT.glob("figures/published/*/*.png"))
    assert drawn >= shown >= {path for path in drawn if path.parent.name != "experiments"}
