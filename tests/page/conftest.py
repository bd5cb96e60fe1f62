"""Pages made from the published tables and figures, and a browser to read them in.

The browser is Chromium, or Firefox if MODULAB_BROWSER is `firefox`.
It and its driver must be on PATH.
"""

import os
import shutil
from pathlib import Path

import pytest
from selenium import webdriver

from modulab.files.tables import load
from modulab.project.manifest import Manifest
from modulab.report.page import page
from modulab.report.stored import judged_afresh

ROOT = Path(__file__).parents[2]
PUBLISHED = ROOT / "results/published"
GATED = ("post_sse", "post_ce", "pre_ce")
DESKTOP = (1280, 900)


@pytest.fixture(scope="session")
def stored():
    """A published table, by its path without `.csv`."""
    return lambda name: load(PUBLISHED / f"{name}.csv")


@pytest.fixture(scope="session")
def arguments(stored):
    """What a redraw passes to `page`."""
    manifest = Manifest.read(ROOT)
    claims, parts = judged_afresh(ROOT)
    return {
        "run": "redrawn",
        "settings": manifest.settings,
        "published": manifest.model_dump(include={"provenance", "run_times", "format"}),
        "notice": "",
        "captions": {},
        "code": "",
        "claims": claims,
        "parts": parts,
        "figures": sorted(ROOT.glob("figures/published/*/*.png")),
        "histories": {name: stored(f"whatwhere/{name}/history") for name in GATED},
        "runs": {name: stored(f"whatwhere/{name}/runs") for name in GATED},
        "optional": {"walks": stored("mazes/walks"), "readings": stored("experiments/readings")},
    }


@pytest.fixture(scope="session")
def make_page(arguments, tmp_path_factory):
    """Writes the published run's page, with some arguments changed, and returns its path."""

    def make(**changes):
        path = tmp_path_factory.mktemp("page") / "report.html"
        path.write_bytes(page(**arguments | changes))
        return path

    return make


@pytest.fixture(scope="session")
def published_page(make_page):
    return make_page()


def installed(program):
    return shutil.which(program) or pytest.fail(f"the browser tests need {program} on PATH")


def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = installed("chromium")
    options.enable_bidi = True
    for flag in ("headless", "disable-background-networking", "disable-component-update"):
        options.add_argument(f"--{flag}")
    # Root cannot use the sandbox, nor can a plain user on GitHub's Ubuntu runners, which set CI.
    if os.geteuid() == 0 or "CI" in os.environ:
        options.add_argument("--no-sandbox")
    return webdriver.Chrome(options, webdriver.ChromeService(installed("chromedriver")))


def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = installed("firefox")
    options.enable_bidi = True
    options.add_argument("--headless")
    # Without these, the driver's touches reach the page's scripts but never scroll it.
    options.set_preference("dom.w3c_touch_events.enabled", 1)
    options.set_preference("remote.events.async.touch.enabled", True)
    return webdriver.Firefox(options, webdriver.FirefoxService(installed("geckodriver")))


class Reader:
    """Someone at the browser. Elements are named by CSS selectors."""

    def __init__(self, browser):
        self.browser = browser

    def open(self, path, fragment=""):
        """Afresh, even if it is open already."""
        self.browser.get("about:blank")
        self.browser.get(path.as_uri() + fragment)

    def resize(self, width, height):
        self.browser.browsing_context.set_viewport(
            context=self.browser.current_window_handle, viewport={"width": width, "height": height}
        )

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def press(self, selector, *keys):
        self.find(selector).send_keys(*keys)

    def evaluate(self, expression):
        return self.browser.execute_script(f"return {expression}")

    def each(self, selector, expression):
        """The JavaScript expression, of each matching element `e`."""
        script = f"return [...document.querySelectorAll(arguments[0])].map((e) => {expression})"
        return self.browser.execute_script(script, selector)

    def texts(self, selector):
        return [" ".join(text.split()) for text in self.each(selector, "e.textContent")]

    def text(self, selector):
        [only] = self.texts(selector)
        return only

    def rows(self, selector):
        return self.each(f"{selector} tr", "[...e.cells].map((cell) => cell.textContent)")

    def box(self, selector):
        """Where it is in the window."""
        [only] = self.each(selector, "e.getBoundingClientRect().toJSON()")
        return only


@pytest.fixture(scope="session")
def browser():
    start = {"chromium": chromium, "firefox": firefox}[os.getenv("MODULAB_BROWSER", "chromium")]
    errors = []
    with start() as started:
        started.script.add_javascript_error_handler(errors.append)
        yield started
    assert errors == []


@pytest.fixture
def reader(browser):
    """With no page open yet."""
    someone = Reader(browser)
    someone.resize(*DESKTOP)
    return someone


@pytest.fixture
def report(reader, published_page):
    """A reader who has just opened the published run's page."""
    reader.open(published_page)
    return reader
