"""The docs of the study `causes`, before and after it is published."""

import re
import runpy
import shutil

import pandas as pd
import pytest
from planning import ROOT, planned

from modulab.files.tables import save
from modulab.project.manifest import Manifest

STORED = "results/published/experiments/causes.csv"


@pytest.fixture
def studies(tmp_path, monkeypatch):
    """docs/studies.md, for a published run with this table of `causes` or with none."""

    def render(table):
        shutil.copytree(ROOT / "results/published", tmp_path / "results/published")
        monkeypatch.chdir(tmp_path)
        manifest = Manifest.read(tmp_path)
        today = planned().settings.model_dump(mode="json")
        manifest.settings["experiments"]["causes"] = today["experiments"]["causes"]
        manifest.settings["claims"] = today["claims"]
        manifest.files.pop(STORED, None)
        (tmp_path / STORED).unlink(missing_ok=True)
        if table is not None:
            manifest.files[STORED] = {}
            save(table, tmp_path / STORED)
        monkeypatch.setattr(Manifest, "read", lambda root: manifest)
        pages = runpy.run_path(str(ROOT / "docs/templates/render.py"))["pages"]
        return pages(tmp_path)[ROOT / "docs/studies.md"]

    return render


def test_until_it_is_published_the_docs_say_so(studies):
    text = studies(None)
    assert "not in the published run yet" in text and "causes.png" not in text


def test_once_it_is_published_the_docs_give_its_verdicts(studies):
    excess = {"one goal, changing": 0.2, "two objects, SSE": 0.03}
    rows = [
        {"case": case, "seed": seed, "q_excess": excess.get(case, 0)}
        for case in planned().designs["causes"].case_names
        for seed in range(8)
    ]
    table = pd.DataFrame(rows).assign(lesion_modularity=0.5, connections=9, mastered=1, accuracy=1)
    text = studies(table)

    assert "not in the published run yet" not in text and "causes.png" in text
    assert re.search(r"changing goal .*\| 0\.20 \[.*\]: reproduced \| .*: reproduced \|\n", text)
    assert re.search(r"two objects, SSE gives.*\]: reproduced, but small \|", text)
    assert text.count("]: not reproduced") == 9
    assert "| one goal, changing | 0.200 [0.200, 0.200] | 9 | 100% | 100% |" in text
