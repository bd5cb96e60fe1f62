"""Getting around the page: by link, by keyboard, in a narrow window, and with no network."""

import pytest
import yaml
from selenium.webdriver import ActionChains
from selenium.webdriver.common.actions import interaction
from selenium.webdriver.common.actions.action_builder import ActionBuilder
from selenium.webdriver.common.actions.pointer_input import PointerInput
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.wait import WebDriverWait

pytestmark = pytest.mark.browser

PHONE = (360, 700)
PLOTS = ("#evolution-network", "#evolution-years")


def wait_until(reader, condition):
    WebDriverWait(reader.browser, 30, poll_frequency=0.1).until(lambda _: condition())


def test_a_claims_link_on_a_fresh_page_leads_to_that_claim(report):
    report.press("#verdicts a[href='#B15']", Keys.ENTER)
    assert report.box("#B15")["top"] == pytest.approx(0, abs=2)


@pytest.mark.parametrize("target", ["#B15", "#figure-bullinaria-fig5"])
def test_a_link_from_elsewhere_leads_to_its_target(reader, published_page, target):
    reader.resize(*PHONE)
    reader.open(published_page, target)
    assert reader.box(target)["top"] == pytest.approx(0, abs=2)


def test_images_have_their_true_size_before_they_load(report):
    given = report.each("img", "['width', 'height'].map((side) => Number(e.getAttribute(side)))")
    assert len(given) > 15
    assert given == report.each("img", "[e.naturalWidth, e.naturalHeight]")


def test_in_a_narrowed_window_the_plots_fit(report):
    report.resize(*PHONE)
    report.each("details", "void (e.open = true)")

    assert report.evaluate("innerWidth") == PHONE[0]
    assert report.evaluate("document.documentElement.scrollWidth") <= PHONE[0]
    assert report.box("#walk table")["right"] <= report.box("#walk")["right"]
    for plot in PLOTS:
        assert report.box(plot)["width"] > 240
        assert report.box(plot)["height"] > 150
    drawn = report.each(
        ".plot text, .plot polyline, .part svg", "e.getBoundingClientRect().toJSON()"
    )
    assert min(box["left"] for box in drawn) >= 0
    assert max(box["right"] for box in drawn) <= PHONE[0]
    assert min(report.each(".plot polyline", "e.getBoundingClientRect().width")) > 240


def swipe_up_from_the_middle(reader):
    actions = ActionBuilder(reader.browser, mouse=PointerInput(interaction.POINTER_TOUCH, "finger"))
    x, y = PHONE[0] // 2, PHONE[1] // 2
    actions.pointer_action.move_to_location(x, y).pointer_down()
    for distance in (40, 100, 200):
        actions.pointer_action.move_to_location(x, y - distance)
    actions.pointer_action.pointer_up()
    actions.perform()


@pytest.mark.parametrize("plot", PLOTS)
def test_a_swipe_over_a_plot_scrolls_the_page(report, plot):
    report.resize(*PHONE)
    report.each(plot, "e.scrollIntoView({block: 'center'})")
    before = report.evaluate("scrollY")

    swipe_up_from_the_middle(report)

    wait_until(report, lambda: report.evaluate("scrollY") > before + 50)


def test_the_keyboard_enlarges_a_figure_and_closes_it(report):
    report.resize(*PHONE)
    report.press("#B6 .enlarge", Keys.ENTER)

    assert report.each("#enlarged img", "e.src") == report.each("#B6 img", "e.src")
    wait_until(report, lambda: report.box("#enlarged img")["width"] > 2 * PHONE[0])
    assert report.box("#enlarged button")["right"] <= PHONE[0]

    ActionChains(report.browser).send_keys(Keys.ESCAPE).perform()
    assert not report.find("#enlarged").is_displayed()
    assert report.browser.switch_to.active_element == report.find("#B6 .enlarge")


def test_every_link_leads_somewhere_on_the_page(report):
    targets = set(report.each("a:not([download])", "e.getAttribute('href')"))
    ids = report.each("[id]", "'#' + e.id")
    assert len(ids) == len(set(ids))
    assert len(targets) > 50
    assert targets <= set(ids)


def test_the_page_is_one_small_file(report, published_page):
    assert published_page.stat().st_size < 15_000_000
    assert set(report.each("[src]", "e.src.split(':')[0]")) == {"data"}
    assert set(report.each("link", "e.href.split(':')[0]")) == {"data"}
    fetched = report.evaluate("performance.getEntriesByType('resource').map((r) => r.name)")
    assert [name for name in fetched if not name.startswith("data:")] == []


def test_the_settings_can_be_copied(report, arguments):
    report.press("#copy-settings", Keys.ENTER)
    wait_until(report, lambda: report.text("#copied") == "Copied.")

    report.evaluate("void document.body.append(document.createElement('textarea'))")
    report.press("textarea", Keys.CONTROL, "v")
    [pasted] = report.each("textarea", "e.value")
    assert yaml.safe_load(pasted) == arguments["settings"]
