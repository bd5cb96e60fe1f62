"""The published tables, the verdicts computed from them, and the docs all say the same."""

import re
from collections import Counter
from pathlib import Path

import pytest

from modulab.evidence.claim import VERDICTS
from modulab.evidence.compare import agreement
from modulab.files.tables import load
from modulab.project.manifest import Manifest
from modulab.project.published import stored_tables

ROOT = Path(__file__).parents[2]


@pytest.fixture
def verdicts():
    return dict(load(ROOT / "results/published/claims.csv")[["id", "verdict"]].to_numpy())


def test_the_published_tables_open(monkeypatch):
    monkeypatch.chdir(ROOT)
    manifest, folder = Manifest.read(), Path("results/published")
    assert all(map(len, stored_tables(folder, manifest))) and manifest.tables
    assert {claim["agreement"] for claim in agreement(folder, folder).values()} == {"agrees"}


def test_the_readme_has_the_published_tally(verdicts):
    stated = re.findall(rf"(\d+) ({'|'.join(VERDICTS)})", (ROOT / "README.md").read_text())
    assert Counter({verdict: int(count) for count, verdict in stated}) == Counter(verdicts.values())


def test_the_docs_have_each_verdict_and_explain_those_not_reproduced(verdicts):
    text = (ROOT / "docs/results.md").read_text()
    assert dict(re.findall(r"^\| ([PB]\d+) \|.*\| ([a-z ]+) \|$", text, re.MULTILINE)) == verdicts
    explained = re.findall(r"[PB]\d+", " ".join(re.findall(r"^### .*", text, re.MULTILINE)))
    assert {id for id, verdict in verdicts.items() if verdict != "reproduced"} <= set(explained)
