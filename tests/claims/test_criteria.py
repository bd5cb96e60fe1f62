"""Each criterion can pass, fail and stay open on made-up tables, and less data never helps it."""

import numpy as np
import pandas as pd
import pytest
from made_up import (
    EVEN,
    MODULAR,
    basic,
    both_learners,
    gated,
    history_alone,
    landscape,
    learned,
    paper_tables,
    tuned,
    unit_of,
)
from scipy import stats

from modulab.errors import InputError
from modulab.evidence import estimates
from modulab.evidence.choices import deciding
from modulab.evidence.claim import firmness, verdict
from modulab.evidence.compare import agreement
from modulab.evidence.parts import HOLDS, Sample, above
from modulab.files.tables import save
from modulab.report import verdicts
from modulab.whatwhere.tables.controls import controls

CLAIMS = [claim for own in verdicts.CLAIMS.values() for claim in own]
EACH_CLAIM = pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.id)
COSTS, NOTHING = ("sse", "ce"), {"mazes": "", "whatwhere": ""}
PAPER = paper_tables()
AGAINST = {
    "P1": {"trials": both_learners(lstm=0.9)},
    "P2": {"trials": both_learners(morphognosis=0.4)},
    "P3": {"trials": both_learners(lead=-0.05)},
    "P4": {"trials": both_learners(lead=0)},
    "P5": {"trials": both_learners(lead=-0.05)},
    "P6": {"trials": both_learners(fall=0)},
    "P7": {"history_alone": history_alone(0.88)},  # a sure gain, but too small to count
    "B1": {"basic_sse/runs": basic(18, 18)},
    "B2": {"basic_ce/runs": basic(14, 4)},
    "B3": {f"basic_ce{name}/runs": basic(18, 18, 200) for name in ("", "_equal_targets")},
    "B4": {"basic_sse_more_hidden/runs": basic(14, 4), "basic_sse/runs": basic(18, 18)},
    "B5": {"basic_sse/runs": basic(10, 10), "basic_ce/runs": basic(10, 10)},
    "B6": {f"post_{c}/runs": gated(EVEN) for c in COSTS},
    "B7": {f"post_{c}/runs": gated(MODULAR, rates=(1, 2, 1, 1)) for c in COSTS},
    "B8": {f"pools/post_{c}": landscape((0.5, 0.5)) for c in COSTS},
    "B9": {
        f"post_{c}{n}/runs": gated(g)
        for c in COSTS
        for n, g in [("", EVEN), ("_no_swaps", MODULAR)]
    },
    "B10": {"learned_gates": learned(MODULAR)},
    "B11": {
        "pools/pre_sse": landscape((0, 0)),
        "pre_sse/runs": gated(MODULAR).assign(lesion_modularity=0.3),
    },
    "B12": {"pools/pre_ce": landscape((1, 0))},
    "B13": {"pre_ce/runs": pd.concat([gated(MODULAR)] * 2)},
    "B14": {"pre_ce_blocked/tuned": tuned(centre=20, bottom_right=60)},
    "B15": {"pools/pre_ce_blocked": landscape((1, 0)), "pre_ce_blocked/runs": gated(MODULAR)},
    "B16": {"spatial_post_ce/runs": gated(EVEN), "spatial_pre_sse/runs": gated(EVEN)},
    "B17": {"basic_sse/tuned": tuned(split_14=200, split_12=300, distributed=200)},
}


def changed(id, tables=None):
    study = "mazes" if id[0] == "P" else "whatwhere"
    return PAPER | {f"{study}/{name}": table for name, table in (tables or AGAINST[id]).items()}


def mixed(id, agreeing):
    """Units that side with the paper where `agreeing`, and against it elsewhere."""
    tables = {}
    for name, against in changed(id).items():
        if against is not (paper := PAPER[name]):
            sides = [paper[agreeing[unit_of(paper)]], against[~agreeing[unit_of(against)]]]
            tables[name] = pd.concat(sides, ignore_index=True).sort_values(
                unit_of(paper).name, kind="stable"
            )
    return PAPER | tables


def table_of(tables, withheld=NOTHING, assumed=NOTHING):
    return (
        verdicts.claims(tables, withheld, assumed, {})[0].astype(object).fillna("").set_index("id")
    )


def test_there_is_a_claim_for_every_id():
    assert [claim.id for claim in CLAIMS] == list(AGAINST)


@EACH_CLAIM
def test_a_criterion_can_pass_fail_and_stay_open(claim):
    assert verdict(claim.judge(PAPER)) == "reproduced" and firmness(claim.judge(PAPER)) > 0.9
    assert verdict(claim.judge(changed(claim.id))) == "not reproduced"
    mixtures = (mixed(claim.id, np.arange(24) * 5 % 24 < count) for count in range(24))
    assert any(verdict(claim.judge(tables)) == "inconclusive" for tables in mixtures)


@EACH_CLAIM
@pytest.mark.parametrize("agreeing", [6, 12, 18, 21, 24])
def test_halving_the_data_never_makes_a_criterion_likelier_to_pass(claim, agreeing):
    """Both sizes are drawn from the same units. At the bar, either passes now and then by luck."""
    parts = claim.judge(mixed(claim.id, np.arange(24) * 5 % 24 < agreeing))
    rng = np.random.default_rng(0)

    def passes(share):
        kinds = {(units, len(values)) for part in parts for units, values in part.samples}
        drawn = {
            kind: rng.integers(kind[1], size=(2000, int(share * kind[1]))) for kind in sorted(kinds)
        }
        results = []
        for part in parts:
            fewer = tuple(
                Sample(units, values[: int(share * len(values))]) for units, values in part.samples
            )
            results.append(part._replace(samples=fewer).result(part.estimate(drawn)))
        return np.mean((np.array(results) == HOLDS).all(axis=0))

    assert passes(0.5) <= max(passes(1) + 0.03, 0.06)


def test_firmness_is_the_share_of_resamples_with_the_same_verdict():
    part = above("", 0.5, estimates.share, Sample("runs", np.arange(24) < 18))
    least = next(k for k in range(25) if estimates.share(np.arange(24) < k).low > 0.5)
    assert firmness([part]) == pytest.approx(stats.binom.sf(least - 1, 24, 0.75), abs=0.03)


def test_mixed_and_open_evidence():
    half = pd.concat([basic(14, 4)[:14], basic(18, 18)[:10]])
    table = table_of(changed("B", {"basic_sse/runs": half, "basic_ce/runs": basic(18, 12)}))
    assert table.loc[["B1", "B2"], "verdict"].tolist() == ["inconclusive", "partly"]
    assert int(table.loc["B1", "runs_to_settle"]) > 100


def test_a_withheld_study_or_a_missing_learner_gets_no_verdict():
    tables = changed("P", {"trials": both_learners().query("learner != 'lstm'")})
    table = table_of(tables, {"mazes": "", "whatwhere": "hidden: 2"})
    assert table.index[table["verdict"] != ""].tolist() == ["P2", "P7"]
    assert "not measured" in table.loc["P1", "measured"] and "hidden: 2" in table.loc["B2", "note"]


def test_fits_are_marked_and_absent_readings_are_explained():
    table = table_of(PAPER)
    assert table.index[table["rests_on"].str.startswith("a fit")].tolist() == ["B1", "B4", "B17"]
    assert set(table["holds_in"]) == set(table["depends_on"]) == {""}
    assert "`beyond`" in table.loc["B3", "note"]


def test_readings_give_the_share_that_holds_and_the_setting_that_decides():
    settings = pd.DataFrame({"offset": np.arange(48) % 3, "reach": np.arange(48) % 2})
    sse = pd.concat([basic(14, 4, 200)[:2], basic(18, 18, 50)[:1]] * 16, ignore_index=True)
    cases = {"basic SSE": sse, "basic CE": pd.concat([basic(18, 18, 50)] * 2, ignore_index=True)}
    cases |= dict.fromkeys(
        ["post SSE", "post CE", "pre SSE", "pre CE"],
        pd.concat([gated(MODULAR)] * 2, ignore_index=True),
    )
    runs = pd.concat(
        [settings.assign(case=name).join(each) for name, each in cases.items()], ignore_index=True
    )
    table = table_of(PAPER | {"experiments/readings": runs}).query("depends_on != ''")
    shares = {"B1": 2 / 3, "B2": 1, "B3": 2 / 3, "B6": 1, "B7": 1, "B11": 1, "B13": 0}
    assert table["holds_in"].to_dict() == pytest.approx(shares)
    assert table.index[table["depends_on"] == "offset"].tolist() == ["B1", "B3"]
    assert deciding(settings, pd.Series(np.arange(48) < 24)) == []


@pytest.mark.parametrize(
    ("name", "column"),
    [("mazes/trials", "correct"), ("whatwhere/pre_sse/runs", "lesion_modularity")],
)
def test_a_renamed_column_is_an_error(name, column):
    with pytest.raises(InputError, match=f"not as the workflow wrote it.*{column}"):
        table_of(PAPER | {name: PAPER[name].rename(columns={column: "other"})})


def test_intervals_are_scipys_and_shares_stay_in_range():
    a, b = np.arange(10.0) ** 2, np.arange(7.0)
    assert estimates.mean(a, 5)[1:] == pytest.approx(
        stats.ttest_1samp(a, 0).confidence_interval(0.99)
    )
    assert estimates.difference(a, b)[1:] == pytest.approx(
        stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    )
    assert estimates.share(a < 99)[1:] == pytest.approx(
        stats.binomtest(10, 10).proportion_ci(method="wilson")
    )
    # Newcombe's (1998) worked example: 56/70 against 48/80.
    found = estimates.difference_of_shares(np.arange(70) < 56, np.arange(80) < 48)
    assert found == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)
    parts = verdicts.claims(PAPER, NOTHING, NOTHING, {})[1]
    assert parts.query("id == 'P1'")["high"].max() == 1


@pytest.mark.parametrize("estimator", [estimates.ratio, estimates.paired_ratio])
def test_a_ratios_interval_covers_the_ratio_of_means(estimator):
    a, b = np.random.default_rng(0).gamma([[[4]], [[16]]], [[[30]], [[5]]], (2, 4000, 8))
    found = estimator(a, b)
    assert np.mean((found.low < 1.5) & (found.high > 1.5)) == pytest.approx(0.95, abs=0.02)


def test_agreement_has_to_be_shown_between_comparable_runs(tmp_path):
    def compared(tables, **standing):
        for name, each, how in [("published", PAPER, {}), ("rerun", tables, standing)]:
            (tmp_path / name).mkdir(exist_ok=True)
            made = verdicts.claims(
                each, how.get("withheld", NOTHING), how.get("changed", NOTHING), {}
            )
            for table, file in zip(made, ["claims", "claim_parts"], strict=True):
                save(table, tmp_path / name / f"{file}.csv")
        found = agreement(tmp_path / "rerun", tmp_path / "published")
        return {
            id: claim["agreement"] for id, claim in found.items() if claim["agreement"] != "agrees"
        }

    rerun = {
        "basic_ce/runs": basic(18, 18, 50.1),
        "learned_gates": learned(MODULAR),
        "spatial_post_ce/runs": gated(MODULAR)[:2],
    }
    assert compared(changed("B", rerun)) == {"B10": "differs", "B16": "too noisy"}
    for standing in ("withheld", "changed"):
        found = compared(PAPER, **{standing: NOTHING | {"whatwhere": "tolerance: 0.5"}})
        assert found == {f"B{k + 1}": "not comparable" for k in range(17)}


def test_the_controls_can_be_met_and_missed():
    def runs(gates, epochs):
        return gated(gates).assign(fastest_tenth_epochs=epochs, settled=True)

    evolved = {"met": runs(MODULAR, 24), "missed": runs(EVEN, 26)}
    best = pd.concat([tuned(centre=50, bottom_right=20), tuned(centre=900, bottom_right=900)])
    table = controls(evolved, dict.fromkeys(evolved, gated(EVEN)), dict.fromkeys(evolved, best))
    assert table["differs_from_drift"].tolist() == table["near_tuned"].tolist() == [True, False]
