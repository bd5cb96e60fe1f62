"""The report in a browser with no network, worked by keyboard, against the run's tables."""

import os
import shutil

import pytest
from selenium import webdriver
from selenium.webdriver.common.keys import Keys

from modulab.files.tables import load

pytestmark = pytest.mark.browser


@pytest.fixture(scope="module")
def run(built):
    return built.folder.with_name("saved") / "results/tiny run"


@pytest.fixture(scope="module")
def page(run):
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = (
        "headless disable-gpu no-first-run disable-background-networking disable-component-update"
    )
    for flag in flags.split() + ["no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(f"--{flag}")
    options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
    with webdriver.Chrome(
        options, webdriver.ChromeService(shutil.which("chromedriver"))
    ) as browser:
        browser.set_network_conditions(offline=True, latency=0, throughput=0)
        browser.get((run / "report.html").as_uri())
        yield browser
        assert browser.get_log("browser") == []


def press(page, selector, *keys):
    page.find_element("css selector", selector).send_keys(*keys)


def cells(page, id):
    rows = page.find_elements("css selector", f"#{id} tr")[1:]
    return [[cell.text for cell in row.find_elements("tag name", "td")] for row in rows]


def plotted(page, id, expression):
    return page.execute_script(
        f"return document.getElementById('{id}').data.map((t) => {expression})"
    )


def test_a_walk_shows_each_learners_response_beside_the_right_one(page, run, built):
    press(page, "#walk-sequence", Keys.DOWN, Keys.DOWN)
    press(page, "#walk-step", Keys.RIGHT, Keys.RIGHT)
    walk = load(run / "mazes/walks.csv").query("split == 'test' and sequence == 3 and step <= 3")
    names = ["door 0", "door 1", "wait"]
    expected = [
        [r.learner, names[r.given], names[r.response]] for r in walk.query("step == 3").itertuples()
    ]
    assert cells(page, "walk-values") == expected and expected[-1][0] == built.awkward_name
    given = walk.groupby("learner", sort=False)["given"].agg(
        lambda r: [d if d < 2 else "w" for d in r]
    )
    assert plotted(page, "walk-plot", "t.text")[1:] == given.tolist()
    assert len(page.find_elements("tag name", "script")) == 3


def test_the_years_move_the_gates_on_the_architecture(page, run):
    press(page, "#evolution-run", Keys.DOWN)
    press(page, "#evolution-year", Keys.END, Keys.LEFT)
    history = load(run / "whatwhere/post_sse/history.csv")
    gates = (
        history[history["seed"] == history["seed"].max()]
        .query("year == 3")
        .filter(regex=r"^g\d")
        .iloc[0]
    )
    shown = [float(cell) for row in cells(page, "evolution-values") for cell in row[1:]]
    assert shown == pytest.approx(gates.tolist(), abs=0.0051)
    assert plotted(page, "evolution-network", "t.line.width") == pytest.approx(
        [0.3 + 22 * g for g in shown]
    )


def test_choosing_a_reading_counts_only_its_runs(page, run):
    runs = load(run / "experiments/readings.csv")
    for chosen in (runs, runs[runs["evolution.reach"] == 0.2]):
        pre = chosen[chosen["case"] == "pre CE"]
        both = ((pre["g18_what"] >= 0.1) & (pre["g36_what"] >= 0.1)).sum()
        assert cells(page, "readings-values")[-1][::2] == ["B13", f"{both} of {len(pre)}"]
        assert plotted(page, "readings-plot", "t.y")[0][-1] == pytest.approx(100 * both / len(pre))
        press(page, "select[name='evolution.reach']", Keys.DOWN)
    assert 0 < len(pre) < 3


def test_a_phone_needs_no_sideways_scrolling(page):
    size = {"width": 375, "height": 700, "deviceScaleFactor": 1, "mobile": False}
    page.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", size)
    page.refresh()
    assert page.execute_script("return document.documentElement.scrollWidth") <= 375
