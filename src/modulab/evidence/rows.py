"""One claim's row of `claims.csv`, and its rows of `claim_parts.csv`."""

from typing import Any

from modulab.drawing.words import listed
from modulab.evidence import reasons
from modulab.evidence.claim import INCONCLUSIVE, Claim, Findings, firmness, verdict
from modulab.evidence.parts import OPEN, Part
from modulab.evidence.wording import sentence

type Row = dict[str, Any]

COLUMNS = [
    *("id", "statement", "measured", "verdict", "runs", "runs_to_settle", "criterion", "figure"),
    *("rests_on", "firmness", "holds_in", "depends_on", "changed", "note", "kind", "fit"),
    *("reason", "qualifiers", "turns_on", "topic", "shown_in"),
]
PART_COLUMNS = [
    *("id", "part", "value", "low", "high", "runs", "result", "must_exceed", "must_stay_below"),
    *("rule", "least_effect", "small", "scale", "shown", "needs"),
]
SEPARATOR = " | "  # between the items of `qualifiers`, and of `turns_on`
OTHER_SETTINGS = "this run is smaller than the paper's or has other settings"


def _declared(claim: Claim) -> Row:
    """The columns that are the same in every run."""
    return {
        "id": claim.id,
        "statement": claim.statement,
        "criterion": claim.criterion,
        "figure": claim.figure,
        "rests_on": claim.rests_on,
        "kind": claim.kind,
        "fit": claim.fit,
        "topic": claim.topic,
        "shown_in": claim.shown_in,
    }


def _part_row(id: str, part: Part, is_judged: bool) -> Row:
    """Return a row of claim_parts.csv. A part that is not judged keeps its estimate."""
    return {
        "id": id,
        "part": part.label,
        "value": part.estimate.value,
        "low": part.estimate.low,
        "high": part.estimate.high,
        "runs": part.runs,
        "result": part.outcome if is_judged else "",
        "must_exceed": part.rule.low,
        "must_stay_below": part.rule.high,
        "rule": part.rule.kind,
        "least_effect": part.rule.least_effect,
        "small": is_judged and part.is_small,
        "scale": part.scale,
        "shown": reasons.shown(part),
        "needs": reasons.needs(part),
    }


def measured_rows(claim: Claim, findings: Findings, is_judged: bool) -> tuple[Row, list[Row]]:
    """The claim's row, and one for each part. Unless `is_judged`, they hold no verdict."""
    parts = findings.parts
    qualifiers = list(findings.qualifiers)
    turns_on = dict.fromkeys([*claim.fitted, *findings.turns_on])  # each once
    if claim.fit:
        chosen = listed(claim.fitted)
        fit = f"this is a fit and not a test: we chose {chosen} to get the paper's result"
        qualifiers.insert(0, fit)

    part_rows = [_part_row(claim.id, part, is_judged) for part in parts]
    described = [f"{row['part']}: {row['shown']} {row['result']}".strip() for row in part_rows]
    row = _declared(claim) | {
        "measured": "; ".join(described),
        "runs": min(part.runs for part in parts),
        "qualifiers": SEPARATOR.join(map(sentence, qualifiers)),
    }
    if not is_judged:
        row["reason"] = reasons.reason_for_no_verdict(OTHER_SETTINGS, parts, qualifiers)
        return row, part_rows

    row["verdict"] = verdict(parts)
    row["firmness"] = firmness(parts)
    row["reason"] = reasons.reason(parts, qualifiers)
    row["turns_on"] = SEPARATOR.join(turns_on)
    if row["verdict"] == INCONCLUSIVE:
        needed = [part.runs_to_settle() for part in parts if part.outcome == OPEN]
        row["runs_to_settle"] = str(max(needed))
    return row, part_rows


def unmeasured_row(claim: Claim, why: str) -> Row:
    """The row of a claim on which the run has no data."""
    return _declared(claim) | {
        "measured": f"not measured in this run: {why}",
        "runs": 0,
        "reason": sentence(f"there is no verdict, since this run did not measure it: {why}"),
    }
