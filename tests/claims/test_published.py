"""The published tables, the verdicts computed from them, and the docs all say the same."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest

from modulab.evidence.claim import VERDICTS
from modulab.evidence.compare import agreement
from modulab.files.tables import load
from modulab.project.checks import checked
from modulab.project.manifest import Manifest
from modulab.project.published import stored_tables

ROOT = Path(__file__).parents[2]


@pytest.fixture
def verdicts():
    return dict(load(ROOT / "results/published/claims.csv")[["id", "verdict"]].to_numpy())


def test_the_published_tables_open_whole(monkeypatch):
    monkeypatch.chdir(ROOT)
    manifest, folder = Manifest.read(), Path("results/published")
    for name, table in zip(manifest.tables, stored_tables(folder, manifest), strict=True):
        if manifest.format == 1:
            assert all(
                any(column.equals(table[other]) for other in table)
                for _, column in load(folder / name).items()
            )
        assert len(table)
    assert {claim["agreement"] for claim in agreement(folder, folder).values()} == {"agrees"}


def test_settings_stored_in_format_1_give_the_same_run(tmp_path):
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


def test_the_readme_has_the_published_tally(verdicts):
    stated = re.findall(rf"(\d+) ({'|'.join(VERDICTS)})", (ROOT / "README.md").read_text())
    assert Counter({verdict: int(count) for count, verdict in stated}) == Counter(verdicts.values())


def test_the_docs_have_each_verdict_and_explain_those_not_reproduced(verdicts):
    text = (ROOT / "docs/results.md").read_text()
    assert dict(re.findall(r"^\| ([PB]\d+) \|.*\| ([a-z ]+) \|$", text, re.MULTILINE)) == verdicts
    explained = re.findall(r"[PB]\d+", " ".join(re.findall(r"^### .*", text, re.MULTILINE)))
    assert {id for id, verdict in verdicts.items() if verdict != "reproduced"} <= set(explained)
