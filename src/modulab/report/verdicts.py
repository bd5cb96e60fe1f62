"""A run's table of claims, and the table of their parts."""

import numpy as np
import pandas as pd

from modulab.drawing.words import key_words
from modulab.errors import InputError
from modulab.evidence.choices import deciding
from modulab.evidence.claim import Claim, Findings, NotMeasured, Tables
from modulab.evidence.rows import COLUMNS, PART_COLUMNS, Row, measured_rows, unmeasured_row
from modulab.evidence.wording import count_of
from modulab.mazes import claims as portegys
from modulab.plan.claims import EVIDENCE, READINGS, Caveats
from modulab.whatwhere.claims import basic, cross_talk, post_sigmoid, pre_sigmoid, readings

_DECLARED = {
    claim.id: claim
    for module in (portegys, basic, post_sigmoid, pre_sigmoid, cross_talk)
    for claim in module.CLAIMS
}
CLAIMS = {id: _DECLARED[id] for id in EVIDENCE}  # in the order of their ids

OTHER_READINGS = "the study of other settings that the paper leaves open"


def _evidence_for(id: str, tables: dict[str, pd.DataFrame], caveats: Caveats) -> Tables:
    """Only what the plan lists, so that a claim is judged alike alone and in a whole run."""
    listed = EVIDENCE[id].tables + EVIDENCE[id].qualifiers
    return Tables({name: tables[name] for name in listed if name in tables}, caveats.unusable)


def _across_readings(id: str, tables: Tables) -> tuple[Findings, Row]:
    """What the readings add to a claim's findings, and to its row."""
    if id not in readings.SHOWS:
        return Findings([]), {}
    if tables.why_absent(READINGS):
        return Findings([], [f"{OTHER_READINGS} {tables.why_absent(READINGS)}"]), {}
    try:
        showing = readings.showing(tables[READINGS], id)
    except NotMeasured as why:
        return Findings([], [f"{OTHER_READINGS} cannot speak to this, as {why}"]), {}

    holds = showing["holds"]
    keys = deciding(showing[readings.settings_of(tables[READINGS])], holds)
    qualifier = (
        f"over other settings that the paper leaves open, {readings.SHOWS[id]} in "
        f"{count_of(holds)} runs"
    )
    findings = Findings([], [qualifier], [f"the {key_words(key)}" for key in keys])
    return findings, {"holds_in": holds.mean(), "depends_on": ", ".join(keys) or "none found"}


def _judge(claim: Claim, tables: Tables, caveats: Caveats) -> tuple[Row, list[Row]]:
    """Return a claim's row of claims.csv, and its rows of claim_parts.csv."""
    if caveats.unmeasured:
        raise NotMeasured(caveats.unmeasured)
    own = claim.judge(tables)
    others, columns = _across_readings(claim.id, tables)
    qualifiers = [*own.qualifiers, *others.qualifiers]
    if caveats.changed:
        qualifiers.append("this run changed some of our usual assumptions")
    findings = Findings(own.parts, qualifiers, [*own.turns_on, *others.turns_on])
    row, part_rows = measured_rows(claim, findings, is_judged=not caveats.withheld)
    return row | columns, part_rows


def _rows(claim: Claim, tables: Tables, caveats: Caveats) -> tuple[Row, list[Row]]:
    """The claim's row and its parts' rows, whether or not the run measured it."""
    try:
        with np.errstate(invalid="ignore", over="ignore"):  # one unit gives an endless interval
            row, part_rows = _judge(claim, tables, caveats)
    except NotMeasured as why:
        row = unmeasured_row(claim, str(why))
        part_rows = []
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(
            f"a table that {claim.id} reads is not as the workflow wrote it ({error!r:.100}); "
            "delete it, and the same command remakes it"
        ) from error

    notes = []
    if caveats.withheld:
        notes.append(f"no verdict: {caveats.withheld}")
    if caveats.note:
        notes.append(caveats.note)
    return row | {"changed": caveats.changed, "note": "; ".join(notes)}, part_rows


def claims(
    tables: dict[str, pd.DataFrame], caveats: dict[str, Caveats], only: str | None = None
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Judge the papers' claims, or `only` the one with that id.

    `tables` are by their paths within a run, and `caveats` by claim; a missing id has none.
    Returns `claims.csv`, with a row for each claim, and `claim_parts.csv`, with one for each part.
    """
    rows = []
    part_rows = []
    for id in [only] if only else CLAIMS:
        own_caveats = caveats.get(id, Caveats())
        row, own_parts = _rows(CLAIMS[id], _evidence_for(id, tables, own_caveats), own_caveats)
        rows.append(row)
        part_rows += own_parts
    return pd.DataFrame(rows, columns=COLUMNS), pd.DataFrame(part_rows, columns=PART_COLUMNS)
