"""The published tables, the verdicts computed from them, and the docs all say the same."""

import re
import runpy
import shutil
from pathlib import Path

import pytest

from modulab.files.tables import load, save
from modulab.project.manifest import Manifest
from modulab.project.stored import stored_tables
from modulab.report.stored import judged_afresh

ROOT = Path(__file__).parents[2]
PUBLISHED = Path("results/published")
RENDER = "docs/templates/render.py"


@pytest.fixture(scope="module")
def pages():
    return runpy.run_path(str(ROOT / RENDER))["pages"]


@pytest.fixture(scope="module")
def claims():
    return judged_afresh(ROOT)[0].set_index("id")


@pytest.fixture
def copy(tmp_path, monkeypatch):
    """A folder with a copy of the published tables, which is also the working folder."""
    shutil.copytree(ROOT / PUBLISHED, tmp_path / PUBLISHED)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def edit(name, **columns):
    path = PUBLISHED / f"{name}.csv"
    save(load(path).assign(**columns), path)


def test_the_published_tables_open_and_hold_the_runs_that_were_set():
    manifest = Manifest.read(ROOT)
    assert len(stored_tables(ROOT / PUBLISHED, manifest)) == len(manifest.tables) > 50
    tables = {name: load(ROOT / PUBLISHED / name) for name in manifest.tables}
    assert [name for name, table in tables.items() if table.empty] == []

    mazes, whatwhere = manifest.settings["mazes"], manifest.settings["whatwhere"]
    assert tables["mazes/trials.csv"]["seed"].nunique() == mazes["trials"]
    seeds = tables["whatwhere/post_ce/runs.csv"]["seed"]
    assert seeds.tolist() == list(range(whatwhere["seed"], whatwhere["seed"] + len(seeds)))


def test_the_docs_numbers_are_those_of_the_published_tables(pages):
    for path, text in pages().items():
        assert path.read_text() == text, f"edit the template, and run ./run python {RENDER}"


def test_another_outcome_would_change_the_readme_and_the_results(pages, copy):
    edit("whatwhere/basic_ce/runs", hidden_what=9, hidden_shared=0, hidden_where=9)
    texts = {path.name: text for path, text in pages(copy).items()}
    assert re.search(r"^\| B2 \|.*\| not reproduced \|", texts["results.md"], re.MULTILINE)
    assert texts["README.md"] != (ROOT / "README.md").read_text()


def test_a_conclusion_that_the_tables_do_not_bear_out_is_not_rendered(pages, copy):
    edit("experiments/retina", modularity=0.0)
    with pytest.raises(ValueError, match="do not bear out"):
        pages(copy)


def test_the_literal_reading_is_reported_from_its_table(pages, copy):
    runs = load(PUBLISHED / "experiments/literal.csv")
    is_first = runs["seed"] == runs["seed"].min()
    changed = runs["modularity"].mask(runs["case"] == "basic CE", is_first * 0.88)
    edit("experiments/literal", modularity=changed)
    studies = pages(copy)[ROOT / "docs/studies.md"]
    assert re.search(r"^\| basic CE \| 0\.11 \[.*\| 1 of 8 \|", studies, re.MULTILINE)


def test_the_causes_are_judged_from_their_table(pages, copy):
    runs = load(PUBLISHED / "experiments/causes.csv")
    edit("experiments/causes", q_excess=runs["q_excess"] + (runs["case"] == "one goal, changing"))
    with pytest.raises(ValueError, match="do not bear out"):
        pages(copy)


def test_the_results_give_each_verdict_and_its_reason(claims):
    text = (ROOT / "docs/results.md").read_text()
    rows = re.findall(r"^\| ([PB]\d+) \|.*\| ([a-z ]+) \| \d\.\d\d", text, re.MULTILINE)
    assert sorted(rows) == sorted(claims["verdict"].items())
    for reason in claims["reason"]:
        assert reason.split(". ")[0] in text


def test_the_docs_show_the_published_figures():
    text = "".join((ROOT / "docs" / name).read_text() for name in ("results.md", "studies.md"))
    shown = {ROOT / name for name in re.findall(r"\.\./(figures/published/.*?\.png)", text)}
    drawn = set(ROOT.glob("figures/published/*/*.png"))
    assert drawn >= shown >= {path for path in drawn if path.parent.name != "experiments"}
