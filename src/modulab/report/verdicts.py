"""A run's table of claims, and the table of their parts."""

from typing import Any

import pandas as pd

from modulab.evidence.claim import INCONCLUSIVE, Claim, verdict
from modulab.evidence.estimates import Part
from modulab.mazes import claims as portegys
from modulab.whatwhere.claims import basic, gated

RESULTS = {True: "holds", False: "fails", None: "open"}

CLAIMS = sorted(
    (
        value
        for module in (portegys, basic, gated)
        for value in vars(module).values()
        if isinstance(value, Claim)
    ),
    key=lambda claim: (claim.id[0] == "B", int(claim.id[1:])),
)


def _described(part: Part, judged: bool) -> str:
    value, low, high = (round(number, 2) + 0.0 for number in part.estimate[:3])
    result = f" {RESULTS[part.holds]}" if judged else ""
    return f"{part.label}: {value:.2f} [{low:.2f}, {high:.2f}]{result}"


def claims(tables: dict[str, pd.DataFrame], reduced: dict[str, bool]) -> tuple[pd.DataFrame, ...]:
    """`reduced` is by the first letter of the ids. A reduced study is measured but not judged."""
    rows: list[dict[str, Any]] = []
    details = []
    for claim in CLAIMS:
        judged = not reduced[claim.id[0]]
        try:
            parts = claim.judge(tables)
            measured = "; ".join(_described(part, judged) for part in parts)
        except LookupError as error:
            parts, judged, measured = [], False, f"not measured in this run: {error}"
        decided = verdict(parts) if judged else ""
        needed = max(part.runs_to_settle for part in parts) if decided == INCONCLUSIVE else ""
        rows.append(
            {
                "id": claim.id,
                "statement": claim.statement,
                "measured": measured,
                "verdict": decided,
                "runs": min((part.estimate.runs for part in parts), default=0),
                "runs_to_settle": str(needed),
                "criterion": claim.criterion,
                "figure": claim.figure,
                "rests_on": claim.rests_on,
            }
        )
        details += [
            {"id": claim.id, "part": part.label}
            | part.estimate._asdict()
            | {"result": RESULTS[part.holds] if judged else ""}
            for part in parts
        ]
    return pd.DataFrame(rows), pd.DataFrame(details)
