"""The page of a user's own experiments."""

from pathlib import Path

import pytest
import yaml
from own_claims import plan_of, table_of, through_a_file
from planning import planned
from selenium.webdriver.common.keys import Keys

from modulab.drawing import style
from modulab.drawing.experiment import experiment
from modulab.plan.figures import experiment_axes
from modulab.project.runs import own_page_arguments
from modulab.report.own_claims import judged
from modulab.report.own_page import page

pytestmark = pytest.mark.browser

STATEMENT = "=1+1 <script>document.title = 'run'</script> & <b>bold</b> " + "long" * 30
CASE = "<img src=x> {} & more"
NAME = "settings"  # as one of the page's own elements is called


@pytest.fixture(scope="module")
def plan():
    cases = [{"name": CASE, "cost": "sse"}, {"name": "usual", "cost": "ce"}]
    sides = {"higher": {"case": CASE}, "than": {"case": "usual"}}
    declared = {"set": {"runs": 6}, "cases": cases}
    return plan_of(declared, NAME, statement=STATEMENT, measure="momentum", **sides)


@pytest.fixture(scope="module")
def verdicts(plan, tmp_path_factory):
    """The page's arguments that come from the results."""

    def result(labels, seed):
        momentum = -0.1 + 0.3 * (labels["case"] == CASE) + seed % 2 / 10
        return {"modularity": 0.5, "epochs": 20 + seed % 3, "mastered": 1, "momentum": momentum}

    folder = tmp_path_factory.mktemp("own")
    table = table_of(plan, folder, result)
    figure = folder / "experiments/own.png"
    figure.parent.mkdir()
    with style.styled():
        style.save(experiment(table, **experiment_axes(plan, "own")), figure)
    claim, parts = (through_a_file(each, folder) for each in judged(plan.claims[NAME], table))
    return {"figures": [figure], "own_claims": {NAME: claim}, "own_parts": {NAME: parts}}


def written(folder, plan, **results) -> Path:
    (folder / "experiments.html").write_bytes(page(**own_page_arguments(plan.settings), **results))
    return folder / "experiments.html"


@pytest.fixture
def own(reader, plan, verdicts, tmp_path):
    reader.open(written(tmp_path, plan, **verdicts))
    return reader


def test_it_gives_the_verdict_and_the_users_text_stays_text(own):
    assert own.texts("#verdicts li > *") == [NAME, STATEMENT, "reproduced"]
    assert f"0.25 with “{CASE}” and -0.05 with “usual”, a difference of 0.30" in own.text(".reason")
    assert own.each("main b, main script, img:not([alt])", "e.tagName") == []
    assert own.evaluate("document.title") == "modulab: the experiments of full"


def test_it_has_nothing_of_the_papers_or_of_our_studies(own):
    text = own.evaluate("document.body.querySelector('main').textContent")
    assert not [word for word in ("Portegys", "Bullinaria", "B6", "readings") if word in text]


def test_its_settings_repeat_the_experiments(own, plan):
    again = planned(yaml.safe_load(own.each("#settings", "e.textContent")[0]))
    assert again.claims[NAME] == plan.claims[NAME]
    assert again.settings.experiments["own"] == plan.settings.experiments["own"]


def test_every_link_leads_somewhere_on_it(own):
    ids = own.each("[id]", "'#' + e.id")
    assert len(ids) == len(set(ids))
    assert {f"#claim-{NAME}"} < set(own.each("a:not([download])", "e.hash")) <= set(ids)


@pytest.mark.parametrize("width", [360, 1280])
def test_it_fits_the_window_and_its_figure_enlarges(own, width):
    own.resize(width, 700)
    own.each("details", "void (e.open = true)")
    assert own.evaluate("document.documentElement.scrollWidth") <= width
    own.press(".enlarge", Keys.ENTER)
    assert own.each("#enlarged img", "e.src") == own.each(".experiment img", "e.src")


def test_with_no_experiment_it_says_how_to_make_one(reader, tmp_path):
    reader.open(written(tmp_path, planned()))
    assert "examples/mine.yaml" in reader.text(".missing")


def test_the_report_shows_such_claims_apart_from_the_papers(reader, make_page, verdicts):
    reader.open(make_page(own_claims=verdicts["own_claims"], own_parts=verdicts["own_parts"]))
    assert STATEMENT in reader.text(f"#further #claim-{NAME} h4")
    assert "=1+1" not in reader.text("#verdicts")
