"""A run's claims as the page and the docs show them, from claims.csv and claim_parts.csv."""

import math
from typing import Any, NamedTuple

import pandas as pd

from modulab.evidence.claim import FIRM, OWN
from modulab.evidence.estimates import Estimate
from modulab.evidence.wording import format_estimate, sentence
from modulab.report.verdicts import CLAIMS

SEPARATOR = " | "  # between the items in one cell of claims.csv
MARGIN = 12  # per cent of a part's line, left free at each end for the labels


class Mark(NamedTuple):
    place: float  # per cent of the way along a part's line
    label: str


class Line(NamedTuple):
    """A part, drawn along a line. Places are in per cent of it."""

    value: float
    interval: tuple[float, float]
    wanted: tuple[float, float] | None  # where the interval must lie, if that is known
    bars: list[Mark]


class PartShown(NamedTuple):
    label: str
    estimate: str  # with its interval
    needs: str
    runs: int
    result: str  # holds, fails or open; empty in a run without verdicts
    is_small: bool  # it holds, by less than the least effect that counts
    line: Line | None  # None if the estimate is not a number


class Finding(NamedTuple):
    id: str
    study: str  # whose paper makes it; empty for a claim in the settings
    statement: str
    place: str  # in the paper
    kind: str
    verdict: str
    reason: str  # without the qualifiers
    qualifiers: list[str]
    turns_on: list[str]
    firmness: float | None
    holds_in: float | None  # the share of other readings that show it
    runs_to_settle: str
    changed: str
    note: str
    criterion: str
    shown_in: str  # our figure
    parts: list[PartShown]

    @property
    def anchor(self) -> str:
        """Its id on a page. A user's name could be that of any other element."""
        return f"claim-{self.id}" if self.kind == OWN else self.id

    @property
    def is_soft(self) -> bool:
        """Whether other seeds might well give another verdict."""
        return self.firmness is not None and self.firmness < FIRM


def _filled_cells(table: pd.DataFrame) -> list[dict[Any, Any]]:
    """Each row without its empty cells, so that they read like a column that an old run lacks."""
    return [row.dropna().to_dict() for _, row in table.mask(table == "").iterrows()]


def _items(cell: str) -> list[str]:
    return cell.split(SEPARATOR) if cell else []


def _bar_label(bar: float, scale: str) -> str:
    """In the units in which the estimate is written."""
    if scale == "share":
        return f"{100 * bar:.3g}%"
    if scale == "points":
        return f"{100 * bar:.3g}"
    return f"{bar:.3g}"


def _line(
    estimate: Estimate, floor: float, ceiling: float, least_effect: float, scale: str
) -> Line | None:
    """The line spans the interval and each finite bar. An endless interval runs off its end."""
    if not math.isfinite(estimate.value):
        return None
    bars = [bar for bar in (floor, ceiling, least_effect) if math.isfinite(bar)]
    finite = [number for number in (*estimate, *bars) if math.isfinite(number)]
    least, greatest = min(finite), max(finite)
    if least == greatest:
        least, greatest = least - 1, greatest + 1

    def place(number: float) -> float:
        along = MARGIN + (100 - 2 * MARGIN) * (number - least) / (greatest - least)
        return round(min(max(along, 0), 100), 1)

    return Line(
        value=place(estimate.value),
        interval=(place(estimate.low), place(estimate.high)),
        wanted=(place(floor), place(ceiling)) if bars else None,
        bars=[Mark(place(bar), _bar_label(bar, scale)) for bar in bars],
    )


def _part(row: dict[str, Any]) -> PartShown:
    """Return a row of claim_parts.csv as it is shown. An older run lacks some of its cells."""
    estimate = Estimate(
        row.get("value", math.nan), row.get("low", -math.inf), row.get("high", math.inf)
    )
    floor = row.get("must_exceed", -math.inf)
    ceiling = row.get("must_stay_below", math.inf)
    scale = row.get("scale", "plain")
    # Elsewhere the least effect decides nothing, and its label would crowd the bar's.
    falls_short = row.get("result") == "fails" or row.get("small")
    least_effect = row.get("least_effect", math.inf) if falls_short else math.inf
    return PartShown(
        label=row["part"],
        estimate=row.get("shown") or format_estimate(estimate, (floor, ceiling), scale),
        needs=row.get("needs", ""),
        runs=row["runs"],
        result=row.get("result", ""),
        is_small=bool(row.get("small")),
        line=_line(estimate, floor, ceiling, least_effect, scale),
    )


def _finding(row: dict[str, Any], parts: pd.DataFrame, study: str) -> Finding:
    """Return a row of claims.csv, with its parts, as the page and the docs show it."""
    qualifiers = _items(row.get("qualifiers", ""))
    reason = row.get("reason", "")
    if qualifiers:  # the reason ends with them, run together, and they are to be listed apart
        reason, _, _ = reason.partition(qualifiers[0].removesuffix("."))
    return Finding(
        id=row["id"],
        study=study,
        statement=row["statement"],
        place=row["figure"],
        kind=row["kind"],
        verdict=row.get("verdict", ""),
        reason=reason.strip(),
        qualifiers=qualifiers,
        turns_on=_items(row.get("turns_on", "")),
        firmness=row.get("firmness"),
        holds_in=row.get("holds_in"),
        runs_to_settle=row.get("runs_to_settle", ""),
        changed=row.get("changed", ""),
        note=sentence(row["note"]) if "note" in row else "",
        criterion=row["criterion"],
        shown_in=row["shown_in"],
        parts=[_part(part) for part in _filled_cells(parts)],
    )


def findings(claims: pd.DataFrame, parts: pd.DataFrame) -> dict[str, Finding]:
    """Each of the papers' claims by its id, in the table's order."""
    found = {}
    for row in _filled_cells(claims[claims["id"].isin(CLAIMS)]):
        claim = CLAIMS[row["id"]]
        study = "mazes" if claim.id.startswith("P") else "whatwhere"
        declared = {"kind": claim.kind, "shown_in": claim.shown_in}  # an older run lacks these
        found[claim.id] = _finding(row | declared, parts[parts["id"] == claim.id], study)
    return found


def own_findings(
    claims: dict[str, pd.DataFrame], parts: dict[str, pd.DataFrame]
) -> dict[str, Finding]:
    """Claims that the settings declare, from each one's table of one row and that of its parts."""
    found = {}
    for name, table in claims.items():
        (row,) = _filled_cells(table)
        found[name] = _finding(row, parts[name], study="")
    return found
