"""A claim, what its judge finds in a run's tables, and the verdict that follows."""

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from modulab.evidence.parts import FAILS, HOLDS, Part

REPRODUCED = "reproduced"
PARTLY = "partly"
NOT_REPRODUCED = "not reproduced"
INCONCLUSIVE = "inconclusive"
VERDICTS = (REPRODUCED, PARTLY, NOT_REPRODUCED, INCONCLUSIVE)

RESULT = "result"  # of the author's own simulation
REMARK = "remark"  # argued, or mentioned with nothing shown
CITED = "cited"  # someone else's
OWN = "own"  # from no paper, but declared in the settings

RESAMPLES = 2000
FIRM = 0.9  # a verdict with less firmness than this is soft


class NotMeasured(Exception):
    """The run has no data on this. Unlike a malformed table, that is no error."""


class Tables:
    """The tables that one claim may read, by their paths within a run, such as "mazes/trials"."""

    def __init__(self, tables: Mapping[str, pd.DataFrame], unusable: Collection[str] = ()) -> None:
        """`unusable` names the tables that were run with other settings."""
        self._tables = tables
        self._unusable = unusable

    def why_absent(self, name: str) -> str:
        """Words that can follow the name of a study; empty if its table can be read."""
        if name in self._unusable:
            return "was run with other settings and is left out"
        if name not in self._tables or self._tables[name].empty:
            return "has not been run"
        return ""

    def __getitem__(self, name: str) -> pd.DataFrame:
        if self.why_absent(name):
            raise NotMeasured(f"it has no {name}")
        return self._tables[name]


class Findings(NamedTuple):
    """What a judge finds. Only the parts count toward the verdict."""

    parts: Sequence[Part]
    qualifiers: Sequence[str] = ()  # what else a reader would want to know, each as a clause
    turns_on: Sequence[str] = ()  # choices of ours without which a part would come out otherwise


type Judge = Callable[[Tables], Findings]


class Claim(NamedTuple):
    """A statement, and how it is tested."""

    id: str
    figure: str  # where it is in the paper
    topic: str  # a few words that name it
    statement: str
    criterion: str
    rests_on: str
    shown_in: str  # our figure that shows the deciding part
    judge: Judge
    kind: str = RESULT
    fitted: tuple[str, ...] = ()  # the settings that we chose in order to get this result

    @property
    def fit(self) -> bool:
        """Whether we chose a setting to get this result."""
        return bool(self.fitted)


def if_it_matters(choice: str, ours: Part, otherwise: Part) -> list[str]:
    """`[choice]`, for `Findings.turns_on`, if the part comes out differently when made otherwise.

    A part that is open only for want of units shows nothing either way.
    """
    if not (ours.has_enough_units and otherwise.has_enough_units):
        return []
    is_same = ours.outcome == otherwise.outcome and ours.is_small == otherwise.is_small
    return [] if is_same else [choice]


def _verdicts(outcomes: np.ndarray) -> np.ndarray:
    """[...], from outcomes[part, ...]."""
    holds = outcomes == HOLDS
    fails = outcomes == FAILS
    return np.select(
        [holds.all(axis=0), fails.all(axis=0), holds.any(axis=0) & fails.any(axis=0)],
        [REPRODUCED, NOT_REPRODUCED, PARTLY],
        INCONCLUSIVE,
    )


def verdict(parts: Sequence[Part]) -> str:
    """Reproduced if all parts hold, and not if all fail; partly if one holds and one fails."""
    return str(_verdicts(np.array([part.outcome for part in parts])))


def firmness(parts: Sequence[Part]) -> float:
    """The share of resamples of the units, with replacement, that give the same verdict."""
    rng = np.random.default_rng(0)
    keys = {sample.key for part in parts for sample in part.samples}
    resamples = {}
    for source, count in sorted(keys):
        resamples[source, count] = rng.choice(count, size=(RESAMPLES, count))
    outcomes = np.array([part.resampled_outcomes(resamples) for part in parts])
    return float(np.mean(_verdicts(outcomes) == verdict(parts)))
