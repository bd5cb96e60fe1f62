"""The table of claims: what each row reads, what it says, and the headline made from it."""

import re

import numpy as np
import pandas as pd
import pytest
from made_up import (
    EVEN,
    MODULAR,
    ONE_EXPERT,
    PAPERS_VARIANTS,
    basic,
    both_learners,
    contrary_tables,
    first_units,
    gated,
    landscape,
    paper_tables,
)

from modulab.errors import InputError
from modulab.evidence.claim import FIRM
from modulab.mazes.plots.captions import CAPTIONS as MAZE_CAPTIONS
from modulab.plan.claims import EVIDENCE, LITERAL, READINGS, SPATIAL_COSTS, Caveats
from modulab.report.headline import headline
from modulab.report.verdicts import CLAIMS, claims
from modulab.whatwhere.claims.readings import SHOWS, by_reading
from modulab.whatwhere.plots.captions import CAPTIONS as WHATWHERE_CAPTIONS

PAPER = paper_tables()
CONTRARY = contrary_tables()


def readings():
    """48 readings. The basic network is modular and slow under SSE at two offsets in three."""
    settings = pd.DataFrame(
        {"target_offsets.sse": np.arange(48) % 3, "evolution.reach": np.arange(48) % 2}
    )

    def case(name, *kinds):
        runs = pd.concat([kinds[k % len(kinds)][:1] for k in range(48)], ignore_index=True)
        return settings.assign(case=name).join(runs)

    cases = [
        case("basic SSE", basic(14, 4, 200), basic(14, 4, 200), basic(18, 18, 50)),
        case("basic CE", basic(18, 18, 50)),
        case("post SSE", gated(ONE_EXPERT)),
        case("post CE", gated(MODULAR)),
        case("pre SSE", gated(MODULAR)),
        case("pre CE", gated(MODULAR)),
    ]
    return pd.concat(cases, ignore_index=True)


BEYOND = {
    READINGS: readings(),
    LITERAL: readings(),
    SPATIAL_COSTS: gated(ONE_EXPERT).assign(cost="sse"),
}


def by_id(table):
    return table.astype(object).fillna("").set_index("id")


def row(id, tables=None, **caveats):
    table, _ = claims(PAPER | (tables or {}), {id: Caveats(**caveats)}, only=id)
    return by_id(table).loc[id]


@pytest.fixture(scope="module")
def whole():
    return claims(PAPER | BEYOND, {})


def test_tables_that_side_with_the_papers_reproduce_every_claim_firmly(whole):
    table, _ = whole
    ids = [f"P{k}" for k in range(1, 8)] + [f"B{k}" for k in range(1, 18)]
    assert table["id"].tolist() == ids
    assert set(table["verdict"]) == {"reproduced"}
    assert table["firmness"].min() >= FIRM
    assert set(table["shown_in"]) <= {*MAZE_CAPTIONS, *WHATWHERE_CAPTIONS}


@pytest.mark.parametrize("id", CLAIMS)
def test_a_row_is_the_same_from_its_own_evidence_alone(id, whole):
    evidence = EVIDENCE[id]
    own = {name: (PAPER | BEYOND)[name] for name in evidence.tables + evidence.qualifiers}
    if "mazes/trials" in own:
        trials = own["mazes/trials"]
        is_read = trials["learner"].isin(evidence.learners) & trials["sweep"].isin(evidence.sweeps)
        own["mazes/trials"] = trials[is_read]
    for alone, among_all in zip(claims(own, {}, only=id), whole, strict=True):
        own_rows = among_all[among_all["id"] == id]
        assert by_id(alone).to_dict("records") == by_id(own_rows).to_dict("records")


@pytest.mark.parametrize("id", CLAIMS)
def test_a_claim_lists_no_table_that_it_can_do_without(id):
    for missing in EVIDENCE[id].tables:
        found = row(id, {missing: pd.DataFrame()})
        assert found["verdict"] == "" and missing in found["measured"]


@pytest.mark.parametrize("count", [1, 2])
def test_any_count_gets_verdicts(count):
    coarse = {}
    for name in PAPER:
        if "pools/" in name and "basic" not in name:
            coarse[name] = landscape((1, 0), grid=3)
    unused_large_expert = {"whatwhere/post_ce/runs": gated([0, 1, 0, 1, 0, 0])}
    table, parts = claims(first_units(PAPER | coarse | unused_large_expert, count), {})
    assert set(table["verdict"]) == {"inconclusive"} and set(parts["result"]) == {"open"}
    assert table["reason"].str.contains("a part needs 6").all()
    assert not table["reason"].str.contains(r"\b(?:nan|inf)\b").any()
    assert (table["runs_to_settle"].astype(int) >= 6).all()


@pytest.mark.parametrize("id", CLAIMS)
def test_a_reason_is_at_most_two_sentences_in_words_and_follows_the_run(id, whole):
    agreeing = by_id(whole[0]).loc[id]
    contrary = row(id, CONTRARY[id])
    assert "hold" in agreeing["reason"] and "fail" not in agreeing["reason"]
    assert "fail" in contrary["reason"] and "hold" not in contrary["reason"]
    for found in (agreeing, contrary):
        assert len(re.findall(r"(?<!Fig)\.(?: |$)", found["reason"])) in (1, 2)
        words = " ".join(found[["reason", "turns_on", "measured"]])
        assert not re.search(r"_|[a-z]\.[a-z]|[{}]", words)


def test_a_point_that_goes_against_a_figures_sentence_is_named():
    trials = both_learners()
    is_behind = trials.eval("learner == 'morphognosis' and doors == 2 and split == 'test'")
    trials.loc[is_behind, "correct"] = 400
    found = row("P3", {"mazes/trials": trials})
    assert found["verdict"] == "reproduced"
    assert "the lead is -10 points at 2 doors" in found["qualifiers"]
    assert "averaging" in found["turns_on"]
    assert row("P3")["qualifiers"] == row("P3")["turns_on"] == ""


def test_fits_and_kinds_are_marked(whole):
    table = by_id(whole[0])
    fits = ["B1", "B4", "B17"]
    assert table.index[table["fit"].astype(bool)].tolist() == fits
    assert table.index[table["reason"].str.contains("is a fit")].tolist() == fits
    assert table.index[table["kind"] == "remark"].tolist() == ["P7", "B10", "B16"]
    assert table.index[table["kind"] == "cited"].tolist() == ["B14", "B17"]


@pytest.mark.parametrize("id", [id for id in CLAIMS if EVIDENCE[id].qualifiers])
def test_a_reason_says_when_a_qualifier_is_missing_and_the_verdict_stays(id):
    names = EVIDENCE[id].qualifiers
    assert row(id)["reason"].count("has not been run") == len(names)
    assert "has not been run" not in row(id, BEYOND)["reason"]
    unusable = row(id, BEYOND, unusable=names)
    assert unusable["reason"].count("was run with other settings") == len(names)
    assert unusable["holds_in"] == "" and unusable["verdict"] == "reproduced"


def test_the_literal_reading_is_reported_from_its_runs():
    assert "gives 32 of 48 modular runs under SSE" in row("B1", BEYOND)["reason"]
    rates = row("B7", BEYOND)
    assert "3 times the one before in 48 of 48 runs" in rates["reason"] and not rates["turns_on"]


def test_a_literal_reading_without_the_claims_case_is_no_error():
    only_basic = BEYOND[LITERAL].query("case == 'basic SSE'")
    assert "not been run with post-sigmoid gates" in row("B7", {LITERAL: only_basic})["reason"]


@pytest.mark.parametrize(
    ("id", "tables", "choice"),
    [
        ("B3", {"whatwhere/basic_ce_equal_targets/runs": basic(18, 18, 200)}, "its own targets"),
        ("B6", {"whatwhere/post_sse/runs": gated(ONE_EXPERT)}, "cross-entropy"),
        ("B7", {"whatwhere/post_sse/runs": gated(MODULAR, rates=(1, 2, 1))}, "cross-entropy"),
        ("B7", {LITERAL: gated(MODULAR, rates=(1, 2, 3)).assign(case="post CE")}, "departures"),
        ("B11", {"whatwhere/pre_sse/runs": gated(EVEN).assign(lesion_modularity=1)}, "lesion"),
        ("B13", {"whatwhere/pre_ce/runs": gated(*PAPERS_VARIANTS * 9, MODULAR)}, '"always"'),
        ("B16", {SPATIAL_COSTS: BEYOND[SPATIAL_COSTS]}, "cross-entropy"),
    ],
)
def test_a_verdict_turns_on_a_choice_only_where_the_other_choice_differs(id, tables, choice):
    assert row(id)["turns_on"] == ""
    found = row(id, tables)
    assert choice in found["turns_on"] and found["verdict"] == "reproduced"


def test_readings_give_the_share_that_holds_and_the_setting_that_decides(whole):
    table = by_id(whole[0]).query("depends_on != ''")
    shares = {"B1": 2 / 3, "B2": 1, "B3": 2 / 3, "B6": 1, "B7": 1, "B11": 1, "B13": 0}
    assert table["holds_in"].to_dict() == pytest.approx(shares)
    assert table.index[table["depends_on"] == "target_offsets.sse"].tolist() == ["B1", "B3"]
    assert table.loc["B1", "turns_on"] == "the target offset under SSE"


def test_readings_can_take_the_other_cost_for_post_sigmoid_gates():
    table = by_reading(BEYOND[READINGS], post_cost="sse")
    assert list(table.columns) == ["target_offsets.sse", "evolution.reach", "id", "holds"]
    assert set(table["id"]) == set(SHOWS)
    assert not table.query("id == 'B6'")["holds"].any()


def test_caveats_reach_only_their_own_claim():
    withheld = row("B2", withheld="hidden: 2", note="stored long ago")
    assert withheld["verdict"] == withheld["firmness"] == ""
    assert withheld["note"] == "no verdict: hidden: 2; stored long ago"
    assert "no verdict" in withheld["reason"] and "100%" in withheld["reason"]

    changed = row("B2", changed="cap: 5000")
    assert changed["verdict"] == "reproduced" and changed["changed"] == "cap: 5000"
    assert "changed some of our usual assumptions" in changed["reason"]

    assert "another task" in row("B2", unmeasured="it has another task")["measured"]
    other, _ = claims(PAPER, {"B1": Caveats(withheld="hidden: 2")}, only="B2")
    assert other["verdict"].item() == "reproduced"


def test_a_missing_learner_gets_no_verdict():
    tables = {"mazes/trials": both_learners().query("learner != 'lstm'")}
    assert "no trials of the LSTM" in row("P1", tables)["reason"]
    assert row("P2", tables)["verdict"] == "reproduced"


@pytest.mark.parametrize(
    ("id", "name", "column"),
    [("P1", "mazes/trials", "correct"), ("B11", "whatwhere/pre_sse/runs", "lesion_modularity")],
)
def test_a_renamed_column_is_an_error(id, name, column):
    with pytest.raises(InputError, match=f"not as the workflow wrote it.*{column}"):
        row(id, {name: PAPER[name].rename(columns={column: "other"})})


def test_the_headline_counts_only_the_authors_own_results_that_are_not_fits():
    verdicts = dict.fromkeys(CLAIMS, "reproduced")
    verdicts |= {"B7": "partly", "B8": "", "B1": "not reproduced", "P7": "inconclusive"}
    found = headline(pd.DataFrame({"id": list(verdicts), "verdict": list(verdicts.values())}))
    mazes, whatwhere = found.papers
    assert "Portegys's 6" in mazes and "all reproduced" in mazes
    assert "9 are reproduced, 1 is partly reproduced (the evolved learning rates)" in whatwhere
    assert "17 results" in found.results and "15 are reproduced" in found.results
    assert "1 is without a verdict" in found.results and "not reproduced" not in found.results
    fits, remarks, _ = found.apart
    assert "1 is not reproduced" in fits and "1 is inconclusive" in remarks
    assert found.groups["fits"] == ["B1", "B4", "B17"] and found.groups["cited"] == ["B14"]
    assert found.text.startswith(mazes)
