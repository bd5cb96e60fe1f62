"""Agreement between two runs has to be shown, from whole tables that can be compared."""

import numpy as np
import pandas as pd
import pytest
from made_up import MODULAR, basic, first_units, gated, landscape, learned, paper_tables

from modulab.errors import InputError
from modulab.evidence.compare import agreement, failed, report
from modulab.files.tables import save
from modulab.plan.claims import Caveats
from modulab.report import verdicts

PAPER = paper_tables()


@pytest.fixture(scope="module")
def published():
    return verdicts.claims(PAPER, {})


@pytest.fixture
def compare(tmp_path, published):
    def compare(claims, parts, other=published):
        for name, tables in [("rerun", (claims, parts)), ("published", other)]:
            (tmp_path / name).mkdir(exist_ok=True)
            save(tables[0], tmp_path / name / "claims.csv")
            save(tables[1], tmp_path / name / "claim_parts.csv")
        return agreement(tmp_path / "rerun", tmp_path / "published")

    return compare


def exceptions(compared):
    found = {id: claim["agreement"] for id, claim in compared.items()}
    return {id: agreement for id, agreement in found.items() if agreement != "agrees"}


def test_agreement_has_to_be_shown(compare):
    rerun = {
        "whatwhere/basic_ce/runs": basic(18, 18, 50.1),
        "whatwhere/pools/pre_sse": landscape((1, 0.1)),  # the next point, in every resample
        "whatwhere/learned_gates": learned(MODULAR),
        "whatwhere/spatial_post_ce/runs": gated(MODULAR)[:2],
    }
    compared = compare(*verdicts.claims(PAPER | rerun, {}))
    assert exceptions(compared) == {"B10": "differs", "B16": "too noisy"}
    assert report(compared)[-1] == "22 of 24 agree" and failed(compared)


def test_endless_intervals_are_too_noisy(compare):
    compared = compare(*verdicts.claims(first_units(PAPER, 1), {}))
    assert {claim["agreement"] for claim in compared.values()} == {"too noisy"}


def test_a_claim_with_caveats_of_its_own_is_not_comparable(compare):
    caveats = {
        "B1": Caveats(withheld="population: 20"),
        "B2": Caveats(changed="tolerance: 0.5"),
        "B3": Caveats(unmeasured="it has another task"),
        "B10": Caveats(note="it had three experts"),
    }
    compared = compare(*verdicts.claims(PAPER, caveats))
    assert exceptions(compared) == dict.fromkeys(caveats, "not comparable")
    assert "Not comparable: the assumptions differ: tolerance: 0.5" in report(compared)
    assert report(compared)[-1] == "20 of 20 agree; 4 more could not be compared"
    assert not failed(compared)


def test_a_format_1_run_is_comparable_only_with_another(compare, published):
    claims, parts = published
    stored = claims[["id", "statement", "measured", "verdict", "criterion"]]
    redrawn = stored.assign(firmness=np.nan, changed="", note="stored in format 1")
    for old in (stored, redrawn):
        compared = compare(old, parts)
        assert set(exceptions(compared).values()) == {"not comparable"}
        assert "format 1" in compared["B1"]["reason"]
        assert report(compared)[-1] == "Nothing could be compared" and failed(compared)
    assert exceptions(compare(redrawn, parts, other=(stored, parts))) == {}


def test_other_criteria_or_other_parts_are_not_comparable(compare, published):
    claims, parts = (table.copy() for table in published)
    claims.loc[claims["id"] == "P4", "criterion"] = "Another."
    parts.loc[parts["id"] == "B2", "part"] = "another part"
    assert exceptions(compare(claims, parts)) == dict.fromkeys(["P4", "B2"], "not comparable")


@pytest.mark.parametrize(
    ("edit_claims", "edit_parts", "message"),
    [
        (None, lambda parts: parts.drop_duplicates("id"), "claim_parts.csv.*1 parts of P1"),
        (None, lambda parts: parts[:-1], "claim_parts.csv.*0 parts of B17"),
        (None, lambda parts: parts[:0], "claim_parts.csv.*0 parts of P1"),
        (None, lambda parts: pd.concat([parts, parts[-1:]]), "claim_parts.csv.*B17 twice"),
        (None, lambda parts: parts.assign(value=np.nan), "claim_parts.csv.*no value"),
        (None, lambda parts: parts.drop(columns="low"), "claim_parts.csv is not as"),
        (lambda claims: claims[1:], None, "claims.csv.*lacks P1"),
        (lambda claims: pd.concat([claims, claims[:1]]), None, "claims.csv.*P1 twice"),
    ],
)
def test_an_edited_table_is_an_error(compare, published, edit_claims, edit_parts, message):
    claims, parts = published
    edited = (edit_claims(claims), parts) if edit_claims else (claims, edit_parts(parts))
    with pytest.raises(InputError, match=message):
        compare(*edited)
    with pytest.raises(InputError, match=message):
        compare(*published, other=edited)
