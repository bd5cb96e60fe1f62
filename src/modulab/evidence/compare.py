"""Whether two runs agree about each claim. Agreement has to be shown, so noise never counts."""

import re
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd
from scipy.special import ndtri

from modulab.errors import InputError
from modulab.evidence.estimates import ALPHA, Estimate, gap
from modulab.evidence.parts import FAILS, HOLDS, LEAST_UNITS, RESAMPLED
from modulab.files.tables import load

AGREES, DIFFERS, TOO_NOISY, NOT_COMPARABLE = "agrees", "differs", "too noisy", "not comparable"
MARGIN = 0.25  # of a share or a difference; of a value above 1, this share of it
ROUNDING = 1e-4  # of the numbers in a stored table

CLAIM_COLUMNS = {"id": str, "verdict": str, "criterion": str, "measured": str}
PART_COLUMNS = {"id": str, "part": str, "result": str, "value": float, "low": float, "high": float}
# In a claim's `measured`, each part ends with its interval, and its result if it has one.
END_OF_PART = re.compile(r"\]( holds| fails| open)?(; |$)")

type Row = dict[Any, Any]


class _Run(NamedTuple):
    claims: dict[str, Row]  # by id
    parts: dict[str, dict[str, Row]]  # by the claim's id, then by label
    is_format_1: bool


def _read_table(path: Path, columns: dict[str, Any]) -> pd.DataFrame:
    if not path.is_file():
        raise InputError(f"{path} is missing; the workflow's default target makes it")
    try:
        return load(path).astype(columns)
    except (KeyError, ValueError) as error:
        raise InputError(f"{path} is not as the workflow wrote it: {error}") from error


def _fault_in_claims(claims: pd.DataFrame, parts: pd.DataFrame) -> str:
    """How `claims.csv` shows that it has lost or gained rows; empty if it does not."""
    repeated = claims["id"][claims["id"].duplicated()]
    if not repeated.empty:
        return f"it has {repeated.iloc[0]} twice"
    lost = parts["id"][~parts["id"].isin(claims["id"])]
    if not lost.empty:
        return f"it lacks {lost.iloc[0]}, which has parts"
    return ""


def _fault_in_parts(claims: pd.DataFrame, parts: pd.DataFrame) -> str:
    """The same for `claim_parts.csv`, whose rows each claim's `measured` lists."""
    for id, measured in zip(claims["id"], claims["measured"], strict=True):
        own = parts[parts["id"] == id]
        expected = len(END_OF_PART.findall(measured))
        if own["part"].duplicated().any():
            return f"it has a part of {id} twice"
        if len(own) != expected:
            return f"it has {len(own)} parts of {id}, and not {expected}"
        if (own["value"].isna() & own["result"].isin([HOLDS, FAILS])).any():
            return f"a part of {id} has a result but no value"
    return ""


def _read(folder: Path) -> _Run:
    """Read a run's two tables of claims, and refuse them if they do not fit each other."""
    parts = _read_table(folder / "claim_parts.csv", PART_COLUMNS)
    claims = _read_table(folder / "claims.csv", CLAIM_COLUMNS)
    # What is left of a damaged table might well agree.
    faults = {
        "claims.csv": _fault_in_claims(claims, parts),
        "claim_parts.csv": _fault_in_parts(claims, parts),
    }
    for file, fault in faults.items():
        if fault:
            raise InputError(f"{folder / file} is not as the workflow wrote it: {fault}")

    by_claim: dict[str, dict[str, Row]] = {id: {} for id in claims["id"]}
    for part in parts.to_dict("records"):
        by_claim[part["id"]][part["part"]] = part
    # Every later format gives each verdict a firmness. A redrawn format 1 run has it empty.
    has_firmness = "firmness" in claims and bool(claims["firmness"].notna().any())
    return _Run(
        claims={row["id"]: row for row in claims.to_dict("records")},
        parts=by_claim,
        is_format_1=bool((claims["verdict"] != "").any()) and not has_firmness,
    )


def _obstacle(id: str, here: _Run, published: _Run) -> str:
    """Why the two runs cannot be compared on this claim; empty if they can."""
    if id not in here.claims:
        return "a run lacks the claim"
    now = here.claims[id]
    then = published.claims[id]
    for claim in (now, then):
        if not claim["verdict"]:
            return claim.get("note") or "a run has no verdict"
    if here.is_format_1 != published.is_format_1:
        return "one run is of format 1, whose assumptions and criteria differ"
    if now.get("changed", "") != then.get("changed", ""):
        return f"the assumptions differ: {now.get('changed') or then['changed']}"
    if now["criterion"] != then["criterion"] or set(here.parts[id]) != set(published.parts[id]):
        return "the criteria differ"
    # Beside a verdict and a reason, a note says that a stored run's method was not today's.
    if "reason" in now and "reason" in then and now["note"] != then["note"]:
        return f"the methods differ: {now['note'] or then['note']}"
    return ""


def _compare_part(now: Row, then: Row, comparisons: int) -> str:
    """`AGREES` if the gap is shown to be within the margin, and `DIFFERS` if it is shown at all.

    To show a gap, its interval is widened for the number of `comparisons`.
    """
    ours = Estimate(now["value"], now["low"], now["high"])
    theirs = Estimate(then["value"], then["low"], then["high"])
    is_same_result = now["result"] == then["result"]
    if ours == theirs and is_same_result:  # the very same sample
        return AGREES
    is_resampled = now.get("rule") == RESAMPLED
    if is_resampled and min(now["runs"], then["runs"]) < LEAST_UNITS:
        return TOO_NOISY  # resamples of a few units show too little of their spread
    between = gap(ours, theirs)
    margin = MARGIN * max(1, abs(theirs.value))

    widening = ndtri(ALPHA / 2 / comparisons) / ndtri(ALPHA / 2)
    toward_zero = between.reach_down if between.value > 0 else between.reach_up
    # A point on a grid can have an interval of no width, so a step to its neighbour is no gap.
    slack = margin if is_resampled else ROUNDING
    if abs(between.value) > widening * toward_zero + slack:
        return DIFFERS
    is_close = -margin < between.low and between.high < margin
    return AGREES if is_close and is_same_result else TOO_NOISY


def _compare_claim(id: str, here: _Run, published: _Run, comparisons: int) -> tuple[str, list[str]]:
    """The claim's agreement, and a line for each part that differs."""
    found = []
    differences = []
    for label, then in published.parts[id].items():
        now = here.parts[id][label]
        found.append(_compare_part(now, then, comparisons))
        if found[-1] == DIFFERS:
            differences.append(f"{label}: {now['value']:.3g} here, {then['value']:.3g} published")
    if differences:
        return DIFFERS, differences
    return (AGREES if set(found) == {AGREES} else TOO_NOISY), []


def agreement(run: Path, published: Path) -> dict[str, dict[str, Any]]:
    """Compare the claims in two folders of results.

    Returns, for each published claim by id, its `agreement`, its `verdict` here, its
    `published_verdict`, the `differences` found, and the `reason` if it is not comparable.
    """
    here = _read(run)
    there = _read(published)
    obstacles = {id: _obstacle(id, here, there) for id in there.claims}
    comparisons = sum(len(there.parts[id]) for id in obstacles if not obstacles[id])

    compared = {}
    for id, obstacle in obstacles.items():
        found: str = NOT_COMPARABLE
        differences: list[str] = []
        if not obstacle:
            found, differences = _compare_claim(id, here, there, comparisons)
        compared[id] = {
            "agreement": found,
            "verdict": here.claims[id]["verdict"] if id in here.claims else "",
            "published_verdict": there.claims[id]["verdict"],
            "differences": differences,
            "reason": obstacle,
        }
    return compared


def report(compared: dict[str, dict[str, Any]]) -> list[str]:
    """The lines to print for what `agreement` returned."""
    lines = []
    for id, claim in compared.items():
        here = claim["verdict"] or "no verdict"
        published = claim["published_verdict"] or "no verdict"
        lines.append(f"{id:3} {claim['agreement']:16}here: {here:16}published: {published}")
        lines += [f"      {difference}" for difference in claim["differences"]]
    obstacles = dict.fromkeys(claim["reason"] for claim in compared.values() if claim["reason"])
    lines += [f"Not comparable: {obstacle}" for obstacle in obstacles]

    tally = Counter(claim["agreement"] for claim in compared.values())
    comparable = len(compared) - tally[NOT_COMPARABLE]
    if not comparable:
        return [*lines, "Nothing could be compared"]
    summary = f"{tally[AGREES]} of {comparable} agree"
    if tally[NOT_COMPARABLE]:
        summary += f"; {tally[NOT_COMPARABLE]} more could not be compared"
    return [*lines, summary]


def failed(compared: dict[str, dict[str, Any]]) -> bool:
    """Whether a claim differs, or none could be compared."""
    found = {claim["agreement"] for claim in compared.values()}
    return DIFFERS in found or found <= {NOT_COMPARABLE}
