"""Each criterion passes on made-up tables that agree with the papers, and fails on others."""

import itertools

import numpy as np
import pandas as pd
import pytest
from modulab.claims import evidence
from scipy import stats

from modulab.evidence.claim import verdict
from modulab.evidence.compare import agreement
from modulab.files.tables import save
from modulab.report.verdicts import CLAIMS, claims
from modulab.whatwhere.tables.controls import controls

GATES = [f"g{size}_{task}" for task in ("what", "where") for size in (0, 18, 36)]
MODULAR, ONE_EXPERT, EVEN = [0, 0, 1, 0, 1, 0], [0, 0, 1, 0, 0, 1], [1 / 3] * 6
PAPER_SCALE = {"P": False, "B": False}


def wobble(count, size=0.01):
    return 1 + size * np.sin(np.arange(count))


def trials(**solved):
    """Each learner's training and test share, as functions of the length."""
    points = [("doors", 2, 2, 10, 5), ("mazes", 15, 5, 15, 5)]
    points += [("length", length, 5, 10, length) for length in (5, 10)]
    rows = [
        (name, *point, seed, split, 1000 * min(1, share(point[-1]) * noise), 1000, False)
        for name, shares in solved.items()
        for split, share in zip(["train", "test"], shares, strict=True)
        for point in points
        for seed, noise in enumerate(wobble(25))
    ]
    columns = "learner sweep value doors mazes length seed split correct total extension"
    return pd.DataFrame(rows, columns=columns.split())


def both_learners(morphognosis=0.9, lstm=2, lead=0.3, fall=0.05):
    return trials(
        morphognosis=(lambda _: morphognosis, lambda n: 0.6 + lead - fall * n),
        lstm=(lambda _: lstm, lambda n: 0.6 - fall * n),
    )


def history_alone(share):
    return trials(**{"history alone": (lambda _: 1, lambda n: share - 0.05 * n)})


def basic(what, where, epochs=100):
    shared = what + where - 18
    units = {"hidden_what": what - shared, "hidden_shared": shared, "hidden_where": where - shared}
    units |= {"what_units": what, "where_units": where, "modularity": 1 - shared / max(what, where)}
    return pd.DataFrame(units | {"median_epochs": epochs * wobble(24)})


def gated(*arrangements, rates=(0.5, 0.1, 2, 0.1)):
    table = pd.DataFrame(np.resize(arrangements, (24, 6)), columns=GATES)
    overlap = np.minimum(table.iloc[:, :3].to_numpy(), table.iloc[:, 3:].to_numpy()).sum(axis=1)
    etas = {f"eta_{n}_36": r for n, r in zip(["ih", "bh", "ho", "bo"], rates, strict=True)}
    return table.assign(modularity=1 - overlap, lesion_modularity=1 - overlap, **etas)


def landscape(*minima, side=1):
    """Basins at (where, what), the first the deepest."""
    places = np.linspace(0, side, 11 if side == 1 else side + 1)
    where, what = np.array(list(itertools.product(places, places))).T
    basins = [20 + 5 * k + 100 * np.hypot(where - x, what - y) for k, (x, y) in enumerate(minima)]
    epochs = np.min(basins, axis=0)
    table = pd.DataFrame({"where": where, "what": what, "epochs": epochs, "tied": epochs < 21})
    return table.assign(networks=32, standard_error=0.5, mastered=1)


def tuned(**epochs):
    return pd.concat(
        pd.DataFrame({"architecture": name.replace("_", " "), "epochs": time * wobble(64)})
        for name, time in epochs.items()
    )


def learned(gates):
    return pd.concat(gated(gates).assign(cost=cost) for cost in ("sse", "ce"))


def paper_tables():
    whatwhere = {
        "basic_sse/runs": basic(14, 4, 200),
        "basic_ce/runs": basic(18, 18, 50),
        "basic_sse_more_hidden/runs": basic(36, 30),
        "basic_sse/tuned": tuned(split_14=100, split_12=150, distributed=200),
        "landscapes/basic_sse": landscape((4, 14), side=18),
        "landscapes/basic_ce": landscape((18, 18), side=18),
        "post_ce_no_swaps/runs": gated(ONE_EXPERT),
        "learned_gates": learned(ONE_EXPERT),
        "landscapes/pre_sse": landscape((1, 0)),
        "landscapes/pre_ce": landscape((1, 0.6)),
        "landscapes/pre_ce_then_blocked": landscape((1, 0)),
        "landscapes/pre_ce_blocked": landscape((0.6, 0.5)),
        "pre_ce/runs": gated([0, 0.5, 0.5, 1, 0, 0], [0, 0.5, 0.5, 0.5, 0.5, 0]),
        "pre_ce/tuned": tuned(centre=20, bottom_right=20),
        "pre_ce_blocked/tuned": tuned(centre=60, bottom_right=21),
        "pre_ce_blocked/runs": gated(EVEN),
        "spatial_pre_ce/runs": gated(EVEN),
        "controls": pd.DataFrame({"experiment": ["pre_ce"], "differs_from_drift": True}),
    }
    for cost in ("sse", "ce"):
        whatwhere[f"basic_{cost}/drift"] = basic(12, 12)
        whatwhere[f"landscapes/post_{cost}"] = landscape((1, 0), (0, 0), (0, 1))
    for name in ("post_sse", "post_ce", "pre_sse", "spatial_post_ce", "spatial_pre_sse"):
        whatwhere |= {f"{name}/runs": gated(MODULAR), f"{name}/drift": gated(EVEN)}
    mazes = {"mazes/trials": both_learners(), "mazes/history_alone": history_alone(0.7)}
    return mazes | {f"whatwhere/{name}": table for name, table in whatwhere.items()}


PAPER = paper_tables()
AGAINST = {
    "P1": {"trials": both_learners(lstm=0.9)},
    "P2": {"trials": both_learners(morphognosis=0.4)},
    "P3": {"trials": both_learners(lead=-0.05)},
    "P4": {"trials": both_learners(lead=0)},
    "P5": {"trials": both_learners(lead=-0.05)},
    "P6": {"trials": both_learners(fall=0)},
    "P7": {"history_alone": history_alone(0.95)},
    "B1": {
        "basic_sse/drift": basic(14, 4),
        "basic_sse/runs": pd.concat([basic(14, 4), basic(18, 18)[:1]]),
    },
    "B2": {"basic_ce/runs": basic(14, 4)},
    "B3": {"basic_ce/runs": basic(18, 18, 200)},
    "B4": {"basic_sse_more_hidden/runs": basic(14, 4)},
    "B5": {"basic_sse/runs": basic(10, 10), "basic_ce/runs": basic(10, 10)},
    "B6": {"post_sse/runs": gated(EVEN), "post_ce/runs": gated(EVEN)},
    "B7": {f"post_{c}/runs": gated(MODULAR, rates=(1, 2, 1, 1)) for c in ("sse", "ce")},
    "B8": {f"landscapes/post_{c}": landscape((0.5, 0.5)) for c in ("sse", "ce")},
    "B9": {"post_ce_no_swaps/runs": gated(MODULAR)},
    "B10": {"learned_gates": learned(MODULAR)},
    "B11": {
        "landscapes/pre_sse": landscape((0, 0)),
        "pre_sse/runs": gated(MODULAR).assign(lesion_modularity=0.3),
    },
    "B12": {"landscapes/pre_ce": landscape((1, 0))},
    "B13": {"pre_ce/runs": gated(MODULAR)},
    "B14": {"pre_ce_blocked/tuned": tuned(centre=20, bottom_right=60)},
    "B15": {"landscapes/pre_ce_blocked": landscape((1, 0)), "pre_ce_blocked/runs": gated(MODULAR)},
    "B16": {"spatial_post_ce/runs": gated(EVEN), "spatial_pre_sse/runs": gated(EVEN)},
    "B17": {"basic_sse/tuned": tuned(split_14=200, split_12=300, distributed=200)},
}


def changed(id, tables):
    study = "mazes" if id[0] == "P" else "whatwhere"
    return PAPER | {f"{study}/{name}": table for name, table in tables.items()}


def test_there_is_a_claim_for_every_id():
    assert [claim.id for claim in CLAIMS] == list(AGAINST)


@pytest.mark.parametrize("claim", CLAIMS, ids=lambda claim: claim.id)
def test_a_criterion_can_pass_and_can_fail(claim):
    assert verdict(claim.judge(PAPER)) == "reproduced"
    assert verdict(claim.judge(changed(claim.id, AGAINST[claim.id]))) == "not reproduced"


def test_mixed_and_open_evidence():
    half = pd.concat([basic(14, 4)[:14], basic(18, 18)[:10]])
    tables = changed("B", {"basic_sse/runs": half, "basic_ce/runs": basic(18, 12)})
    table = claims(tables, PAPER_SCALE)[0].set_index("id")
    assert table.loc[["B1", "B2"], "verdict"].tolist() == ["inconclusive", "partly"]
    assert int(table.loc["B1", "runs_to_settle"]) > 100


def test_a_reduced_study_or_a_missing_learner_gets_no_verdict():
    tables = changed("P", {"trials": both_learners().query("learner != 'lstm'")})
    table = claims(tables, {"P": False, "B": True})[0].set_index("id")
    assert table.index[table["verdict"] != ""].tolist() == ["P2", "P7"]


def test_intervals_are_scipys_and_widen_with_the_number_of_tests():
    values = np.arange(10.0) ** 2
    assert evidence.mean(values)[1:3] == pytest.approx(
        stats.ttest_1samp(values, 0).confidence_interval()
    )
    corrected = stats.ttest_1samp(values, 0).confidence_interval(0.99)
    assert evidence.mean(values, 5)[1:3] == pytest.approx(corrected)
    # Newcombe's (1998) worked example: 56/70 against 48/80.
    found = evidence.difference_of_shares(np.arange(70) < 56, np.arange(80) < 48)
    assert found[:3] == pytest.approx((0.2, 0.0524, 0.3339), abs=1e-4)


def test_runs_agree_only_within_sampling_error(tmp_path):
    rerun = {"basic_ce/runs": basic(18, 18, 50.1), "post_ce_no_swaps/runs": gated(MODULAR)}
    for name, tables in [("published", PAPER), ("rerun", changed("B", rerun))]:
        (tmp_path / name).mkdir()
        for table, file in zip(claims(tables, PAPER_SCALE), ["claims", "claim_parts"], strict=True):
            save(table, tmp_path / name / f"{file}.csv")
    compared = agreement(tmp_path / "rerun", tmp_path / "published")
    assert [id for id, claim in compared.items() if claim["agreement"] != "agrees"] == ["B9"]


def test_the_controls_can_be_met_and_missed():
    def runs(gates, epochs):
        return gated(gates).assign(median_epochs=epochs, settled=True)

    evolved = {"met": runs(MODULAR, 24), "missed": runs(EVEN, 26)}
    drifts, best = dict.fromkeys(evolved, gated(EVEN)), tuned(centre=50, bottom_right=20)
    table = controls(evolved, drifts, dict.fromkeys(evolved, best))
    assert table["differs_from_drift"].tolist() == table["near_tuned"].tolist() == [True, False]
