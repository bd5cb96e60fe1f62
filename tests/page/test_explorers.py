"""The three things that a reader can try, worked by keyboard, against the run's tables."""

import pandas as pd
import pytest
from selenium.webdriver.common.keys import Keys

pytestmark = pytest.mark.browser

GATES = ["g0_what", "g18_what", "g36_what", "g0_where", "g18_where", "g36_where"]
AWKWARD_NAME = """=my "own" </script><b id="injected">{{ 1 + 1 }}'learner'"""


def gates_shown(reader):
    rows = reader.rows("#evolution-gates tbody")
    return [float(cell) for row in rows for cell in row[1:]]


def test_stepping_through_a_maze_marks_the_room_and_says_who_solved_it(report, stored):
    tests = stored("mazes/walks").query("split == 'test'")
    solved = tests.groupby(["sequence", "learner"])["correct"].all().unstack()
    number = solved.query("morphognosis and not lstm").index[0]
    walk = tests[tests["sequence"] == number]
    slip = walk.query("not correct").iloc[0]

    report.press("#walk-list", Keys.HOME, *[Keys.DOWN] * (number - 1))
    report.press("#walk-slider", Keys.HOME, *[Keys.RIGHT] * (slip["step"] - 1))

    [[room, right, morphognosis, lstm]] = report.each(
        "#walk [aria-current]", "[...e.cells].map((cell) => cell.textContent)"
    )
    assert room.startswith(f"{slip['step']}. {slip['room']}")
    assert right == f"door {slip['response']}"
    assert morphognosis == f"✓ {right}"
    assert lstm == "✗ " + ("wait" if slip["given"] == slip["doors"] else f"door {slip['given']}")
    assert report.rows("#walk-rooms")[0][0] == f"1. begin, marked door {walk['response'].iloc[0]}"
    assert report.rows("#walk tfoot") == [["The whole maze", "solved", "not solved"]]
    assert report.text("#walk-list :checked") == f"Test maze {number}: solved by Morphognosis"
    assert report.texts("#walk-key span") == ["✓ right response", "✗ wrong response", "this room"]


def test_the_year_moves_the_gates_on_the_network(report, stored):
    report.press("#evolution-list", Keys.DOWN)
    report.press("#evolution-slider", Keys.RIGHT, Keys.RIGHT, Keys.RIGHT)

    history = stored("whatwhere/post_sse/history")
    second_run = history[history["seed"] == history["seed"].unique()[1]]
    then = second_run.iloc[3]
    assert report.text("#evolution-now").startswith(f"Year {then['year']:.0f}.")
    assert gates_shown(report) == pytest.approx(then[GATES].tolist(), abs=0.0051)
    widths = report.each("#evolution-network .gate", "Number(e.getAttribute('stroke-width'))")
    assert widths == pytest.approx([0.3 + 22 * gate for gate in gates_shown(report)])


def test_the_years_end_with_the_last_and_its_modularity(reader, make_page, stored):
    final = stored("whatwhere/pre_ce/runs").iloc[0]
    history = stored("whatwhere/pre_ce/history")
    without_the_last_year = history[history["year"] < final["years"]]
    reader.open(make_page(histories={"pre_ce": without_the_last_year}))

    reader.press("#evolution-slider", Keys.END)

    assert reader.text("#evolution-now") == (
        f"Year {final['years']:,}, the last. "
        f"The networks' mean modularity is {final['modularity']:.2f}."
    )
    assert gates_shown(reader) == pytest.approx(final[GATES].tolist(), abs=0.0051)
    assert reader.text("#evolution-list :checked") == "Pre-sigmoid, cross-entropy: run 1"


def count_shown(reader, claim):
    return reader.text(f"[data-claim={claim}] .count").partition(" runs")[0]


def test_choosing_a_reading_counts_only_its_runs(report, stored):
    runs = stored("experiments/readings").query("case == 'pre CE'")
    shares_what = (runs["g18_what"] >= 0.1) & (runs["g36_what"] >= 0.1)
    assert count_shown(report, "B13") == f"{shares_what.sum()} of {len(runs)}"

    report.press("[name='evolution.reach']", Keys.DOWN)

    chosen = shares_what[runs["evolution.reach"] == runs["evolution.reach"].min()]
    assert 0 < len(chosen) < len(runs)
    assert count_shown(report, "B13") == f"{chosen.sum()} of {len(chosen)}"
    bar, track = (report.box(f"[data-claim=B13] {part}") for part in (".share span", ".share"))
    assert bar["width"] / track["width"] == pytest.approx(chosen.mean(), abs=0.01)


def test_a_reading_includes_the_cost(report, stored):
    runs = stored("experiments/readings")
    for case in ("post CE", "post SSE"):
        own = runs[runs["case"] == case]
        shows = (own["g36_what"] >= 0.9) & (own["g18_where"] >= 0.9)
        assert count_shown(report, "B6") == f"{shows.sum()} of {len(own)}"
        report.press("[name=post_cost]", Keys.DOWN)


def test_a_reading_is_chosen_in_words(report):
    labels = report.each("#readings label", "e.firstChild.textContent")
    options = report.texts("#readings option")
    assert len(labels) == 10
    assert not [text for text in labels if "." in text or "_" in text]
    assert not [text for text in options if "_" in text or text in ("", "nan", "None")]


def test_few_matching_runs_bring_a_warning(report):
    assert report.text("#readings-warning") == ""
    for key in ("target_offsets.sse", "tolerance"):
        report.press(f"[name='{key}']", Keys.DOWN)
    assert int(count_shown(report, "B1").split()[-1]) < 10
    assert report.text("#readings-warning").startswith("Fewer than 10 runs match for B1")


def test_after_back_the_plots_match_the_controls(report, tmp_path):
    def everything_shown():
        controls = report.each("#walk, #evolution, #readings", "e.innerHTML")
        return controls, report.each("select, input", "e.value")

    at_first = everything_shown()
    report.press("#walk-list", Keys.DOWN, Keys.DOWN)
    report.press("#walk-slider", Keys.RIGHT, Keys.RIGHT)
    report.press("#evolution-list", Keys.END)
    report.press("#evolution-slider", Keys.END)
    report.press("[name=tolerance]", Keys.DOWN)
    on_leaving = everything_shown()
    # A browser cannot keep such a page in memory. It reloads, and restores only the controls.
    report.evaluate("addEventListener('unload', () => {})")
    report.evaluate("void navigator.locks.request('kept', () => new Promise(() => {}))")

    elsewhere = tmp_path / "elsewhere.html"
    elsewhere.write_text("<!doctype html><title>Elsewhere</title>")
    report.browser.get(elsewhere.as_uri())
    report.browser.back()

    assert everything_shown() == on_leaving != at_first


def test_a_users_names_stay_text(reader, make_page, arguments, stored):
    walks = stored("mazes/walks")
    theirs = walks[walks["learner"] == "lstm"].assign(learner=AWKWARD_NAME)
    reader.open(
        make_page(
            settings=arguments["settings"] | {"run": AWKWARD_NAME},
            notice=AWKWARD_NAME,
            claims=arguments["claims"].assign(changed=AWKWARD_NAME, reason=AWKWARD_NAME),
            optional={"walks": pd.concat([walks, theirs])},
        )
    )
    assert reader.texts("#injected") == []
    assert reader.rows("#walk thead")[0][-1] == AWKWARD_NAME
    assert reader.text("#P1 .reason").endswith(AWKWARD_NAME)
    assert len(reader.rows("#walk-rooms")) == walks["step"].max()
