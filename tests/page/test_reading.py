"""What the page says, against the run's tables of claims."""

import re
import shlex
from pathlib import Path
from urllib.parse import unquote

import pytest

from modulab.project import checks
from modulab.report.headline import headline

pytestmark = pytest.mark.browser

ROOT = Path(__file__).parents[2]


def test_the_first_screen_has_both_answers_and_the_key_terms(report, arguments):
    assert report.texts(".answer") == headline(arguments["claims"]).papers
    assert report.texts("#key-terms dt") == ["Modularity", "Gate", "Cost function"]
    assert report.box("#key-terms")["bottom"] < report.evaluate("innerHeight")


def test_a_term_links_to_its_meaning(report):
    report.find("#answers a[href='#term-lstm']").click()
    assert report.text(":target dd").startswith("Long short-term memory")


def test_each_claim_says_what_where_and_why_beside_its_figure(report, arguments):
    articles = dict(zip(report.each("article", "e.id"), report.texts("article"), strict=True))
    assert list(articles) == arguments["claims"]["id"].tolist()
    for claim in arguments["claims"].itertuples():
        clauses = re.split(r"[.;] ", claim.reason.removesuffix("."))
        for said in (claim.statement, claim.figure, *clauses):
            assert said.lower() in articles[claim.id].lower()
    assert report.texts("article .verdict") == arguments["claims"]["verdict"].tolist()
    figures = ["figure-" + name.replace("/", "-") for name in arguments["claims"]["shown_in"]]
    assert report.each("article img", "e.dataset.copyOf") == figures


def test_a_part_is_drawn_inside_its_numbered_range_if_it_holds(report, arguments):
    parts = arguments["parts"]
    assert report.texts(".part .estimate") == parts["shown"].tolist()
    assert all(report.each(".part", r"/\d/.test(e.querySelector('text').textContent)"))
    is_inside = report.each(
        ".part",
        """{
            const wanted = e.querySelector('.wanted').getBBox();
            const interval = e.querySelector('.interval').getBBox();
            return interval.x >= wanted.x - 0.01
                && interval.x + interval.width <= wanted.x + wanted.width + 0.01;
        }""",
    )
    drawn = parts.assign(is_inside=is_inside).query("rule in ['range', 'direction']")
    assert drawn.query("result == 'holds'")["is_inside"].all()
    assert not drawn.query("result == 'fails'")["is_inside"].any()


def test_every_claim_that_turns_on_our_choices_is_listed(report, arguments):
    turning = set(arguments["claims"].query("turns_on != ''")["id"])
    assert set(report.texts("#choices li > a")) == turning >= {"B1", "B4", "B10", "B11", "B17"}


def test_the_index_has_the_papers_figures_by_their_own_numbers(report):
    numbers = [title.split()[1] for title in report.texts("#figure-index a")]
    assert numbers == [f"{number}." for number in [*range(1, 9), *range(1, 8)]]
    assert all(report.each("main img", "e.closest('button.enlarge') !== null"))


def test_provenance_names_the_commit_that_made_the_results(report, arguments):
    commit = arguments["published"]["provenance"]["commit"]
    assert f"made by the code of commit {commit}" in report.text("#provenance")


def test_a_redraw_shows_the_whole_workflow(report):
    rules = report.texts("#workflow code")
    assert {"simulate.evolutions", "simulate.maze_trials", "table.stored"} <= set(rules)


@pytest.mark.parametrize(("stored_format", "is_said"), [(2, True), (3, False)])
def test_an_older_run_is_said_to_be_rejudged(reader, make_page, arguments, stored_format, is_said):
    reader.open(make_page(published=arguments["published"] | {"format": stored_format}))
    assert ("not a blind test" in " ".join(reader.texts(".notice"))) == is_said


def settings_from(*configfiles, **changes):
    return checks.checked(ROOT, list(configfiles), changes).settings.model_dump(mode="json")


@pytest.fixture
def open_without_beyond(reader, make_page, arguments):
    """Opens the page of a run with these settings that has run only the default target."""

    def open_page(settings, **changes):
        folders = ("portegys", "bullinaria", "supplementary")
        reader.open(
            make_page(
                run=settings["run"],
                settings=settings,
                published=None,
                figures=[path for path in arguments["figures"] if path.parent.name in folders],
                optional={"walks": arguments["optional"]["walks"]},
                **changes,
            )
        )
        return reader

    return open_page


def test_the_quick_runs_page_gives_a_command_for_each_empty_section(open_without_beyond, arguments):
    unjudged = arguments["claims"].assign(verdict="", turns_on="")
    reader = open_without_beyond(settings_from(ROOT / "config/quick.yaml"), claims=unjudged)

    filled_by = {"#P7": "ablations", "#readings": "readings", "#further": "beyond"}
    for section, target in filled_by.items():
        command = reader.text(f"{section} pre")
        assert command == f"./run snakemake all {target} --configfile config/quick.yaml"
    for section in ("#verdicts", "#choices"):
        assert reader.texts(f"{section} pre") == [
            "./run snakemake redraw",
            "./run snakemake --configfile config/short.yaml",
        ]


def test_a_run_with_every_experiment_has_no_empty_section(report):
    assert report.texts(".missing") == []


def test_the_default_runs_command_needs_no_settings(open_without_beyond):
    reader = open_without_beyond(settings_from())
    assert reader.text("#readings pre") == "./run snakemake all readings"


def test_another_runs_page_offers_the_settings_for_its_command(open_without_beyond, tmp_path):
    settings = settings_from(run="my run", mazes={"trials": 7}, experiments={"readings": False})
    reader = open_without_beyond(settings)

    [link] = reader.each("#readings a[download]", "({name: e.download, url: e.href})")
    assert shlex.split(reader.text("#readings pre"))[-2:] == ["--configfile", link["name"]]
    saved = tmp_path / link["name"]
    saved.write_text(unquote(link["url"].partition(",")[2]))
    assert settings_from(saved) == settings

    line = reader.texts("#readings p code")[-1]
    saved.write_text(saved.read_text().replace(f"  {line}\n", ""))
    assert settings_from(saved) == settings_from(run="my run", mazes={"trials": 7})
