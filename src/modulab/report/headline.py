"""The headline of a run, for the page and the docs: it is made here alone, from the verdicts."""

from typing import NamedTuple

import pandas as pd

from modulab.drawing.words import listed
from modulab.evidence.claim import (
    CITED,
    INCONCLUSIVE,
    NOT_REPRODUCED,
    PARTLY,
    REMARK,
    REPRODUCED,
    Claim,
)
from modulab.evidence.wording import sentence
from modulab.report.verdicts import CLAIMS

PAPERS = {
    "Portegys": "Portegys's {} on mazes",
    "Bullinaria": "Bullinaria's {} on evolved modularity (fits aside)",
}
RESULTS, FITS, REMARKS, CITATIONS = "results", "fits", "remarks", "cited"
APART = {
    FITS: "{}, where we chose a setting to get the paper's answer,",
    REMARKS: "{} that the authors make without showing evidence",
    CITATIONS: "{} that they cite from other work",
}
NOUNS = {FITS: "fit", REMARKS: "remark", CITATIONS: "claim"}
NO_VERDICT = ""
PHRASES = {
    REPRODUCED: "reproduced",
    PARTLY: "partly reproduced",
    NOT_REPRODUCED: "not reproduced",
    INCONCLUSIVE: "inconclusive",
    NO_VERDICT: "without a verdict",
}


class Headline(NamedTuple):
    papers: list[str]  # a sentence on each paper's own results
    results: str  # the count of the authors' own results that are not fits
    apart: list[str]  # a sentence each on the fits, the remarks and the cited claims
    groups: dict[str, list[str]]  # the ids of "results", "fits", "remarks" and "cited"

    @property
    def text(self) -> str:
        return " ".join([*self.papers, self.results, *self.apart])


def group_of(claim: Claim) -> str:
    """The one group that it is counted in. A fit is a fit, whoever made the claim."""
    if claim.fit:
        return FITS
    return {REMARK: REMARKS, CITED: CITATIONS}.get(claim.kind, RESULTS)


def _counted(count: int, noun: str) -> str:
    return f"one {noun}" if count == 1 else f"{count} {noun}s"


def _tally(subject: str, verdicts: dict[str, str], name_exceptions: bool = False) -> str:
    """Such as "Of <subject>, 2 are reproduced and 1 is inconclusive", from verdicts by id."""
    clauses = []
    for verdict, phrase in PHRASES.items():
        ids = [id for id in verdicts if verdicts[id] == verdict]
        if not ids:
            continue
        verb = "is" if len(ids) == 1 else "are"
        if len(ids) == len(verdicts):
            return sentence(f"{subject} {verb} {'all ' if len(ids) > 2 else ''}{phrase}")
        clause = f"{len(ids)} {verb} {phrase}"
        if name_exceptions and verdict not in (REPRODUCED, NO_VERDICT):
            clause += f" ({'; '.join(CLAIMS[id].topic for id in ids)})"
        clauses.append(clause)
    return sentence(f"of {subject.rstrip(',')}, {listed(clauses)}")


def headline(claims: pd.DataFrame) -> Headline:
    """Sum up a table of claims. It reads `id` and `verdict`, and only the papers' claims."""
    found = dict(zip(claims["id"], claims["verdict"].fillna(NO_VERDICT), strict=True))
    groups: dict[str, dict[str, str]] = {name: {} for name in (RESULTS, *APART)}
    for id, claim in CLAIMS.items():
        if id in found:
            groups[group_of(claim)][id] = found[id]
    results = groups[RESULTS]

    papers = []
    for author, subject in PAPERS.items():
        own = {id: results[id] for id in results if CLAIMS[id].figure.startswith(author)}
        if own:
            counted = _counted(len(own), "result")
            papers.append(_tally(subject.format(counted), own, name_exceptions=True))

    apart = []
    for name, subject in APART.items():
        if groups[name]:
            counted = _counted(len(groups[name]), NOUNS[name])
            apart.append(_tally(f"the {subject.format(counted)}", groups[name]))

    subject = f"the {_counted(len(results), 'result')} of the authors' own that we did not fit"
    return Headline(
        papers=papers,
        results=_tally(subject, results) if results else "",
        apart=apart,
        groups={name: list(verdicts) for name, verdicts in groups.items()},
    )
