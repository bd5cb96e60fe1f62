"""A run's table of claims, and the table of their parts."""

from typing import Any

import numpy as np
import pandas as pd

from modulab.errors import InputError
from modulab.evidence.choices import deciding
from modulab.evidence.claim import (
    INCONCLUSIVE,
    Claim,
    Measured,
    NotMeasured,
    claims_in,
    firmness,
    verdict,
)
from modulab.evidence.parts import RESULTS, Part
from modulab.mazes import claims as portegys
from modulab.whatwhere.claims import basic, gated
from modulab.whatwhere.claims.readings import SHOWS, by_reading

CLAIMS = {"mazes": claims_in(portegys), "whatwhere": claims_in(basic, gated)}
COLUMNS = (
    "id statement measured verdict runs runs_to_settle criterion figure rests_on "
    "firmness holds_in depends_on changed note"
)
PART_COLUMNS = "id part value low high runs result must_exceed must_stay_below"
DESCRIPTION = "{part}: {value:z.2f} [{low:z.2f}, {high:z.2f}] {result}"
READINGS = "experiments/readings"


def _measured(
    claim: Claim, tables: Measured, judged: bool
) -> tuple[dict[str, Any], list[dict[str, Any]]]:
    parts, rows = claim.judge(tables), []
    for part in parts:
        estimate = part.estimate()
        result = RESULTS[int(part.result(estimate))] if judged else ""
        values = [
            claim.id,
            part.label,
            *map(float, estimate),
            part.runs,
            result,
            part.low,
            part.high,
        ]
        rows.append(dict(zip(PART_COLUMNS.split(), values, strict=True)))
    described = [DESCRIPTION.format(**row).strip() for row in rows]
    row: dict[str, Any] = {
        "measured": "; ".join(described),
        "runs": min(part.runs for part in parts),
    }
    if judged:
        row |= {"verdict": verdict(parts), "firmness": firmness(parts)}
    if row.get("verdict") == INCONCLUSIVE:
        is_open = [part for part, each in zip(parts, rows, strict=True) if each["result"] == "open"]
        row["runs_to_settle"] = str(max(map(Part.runs_to_settle, is_open)))
    return row, rows


def _across_readings(id: str, tables: Measured) -> dict[str, Any]:
    try:
        own = by_reading(tables[READINGS]).query("id == @id")
    except NotMeasured as why:
        unrun = "they come from `readings`, which the target `beyond` runs"
        return {"note": f"no holds_in or depends_on: {why if READINGS in tables else unrun}"}
    settings = deciding(own.iloc[:, :-2], own["holds"])
    return {"holds_in": own["holds"].mean(), "depends_on": ", ".join(settings) or "none found"}


def claims(
    tables: dict[str, pd.DataFrame],
    withheld: dict[str, str],
    changed: dict[str, str],
    unmeasured: dict[str, str],
) -> tuple[pd.DataFrame, pd.DataFrame]:
    """By study: why it gets no verdicts, its changed assumptions, and why it is not measured."""
    measured, rows, details = Measured(tables), [], []
    for study, claim in ((study, claim) for study, own in CLAIMS.items() for claim in own):
        row: dict[str, Any] = claim._asdict() | {"runs": 0, "changed": changed[study]}
        try:
            if study in unmeasured:
                raise NotMeasured(unmeasured[study])
            with np.errstate(invalid="ignore", over="ignore"):  # one unit gives an endless interval
                found, parts = _measured(claim, measured, not withheld[study])
            row |= found | (_across_readings(claim.id, measured) if claim.id in SHOWS else {})
            details += parts
        except NotMeasured as why:
            row["measured"] = f"not measured in this run: {why}"
        except (LookupError, TypeError, ValueError) as error:
            raise InputError(
                f"a table that {claim.id} reads is not as the workflow wrote it ({error!r:.100}); "
                "delete it, and the same command remakes it"
            ) from error
        notes = [withheld[study] and f"no verdict: {withheld[study]}", row.get("note")]
        rows.append(row | {"note": "; ".join(filter(None, notes))})
    return pd.DataFrame(rows, columns=COLUMNS.split()), pd.DataFrame(
        details, columns=PART_COLUMNS.split()
    )
