"""A claim is a function from tables to parts."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from modulab.evidence.parts import FAILS, HOLDS, OPEN, Part

Tables = Mapping[str, pd.DataFrame]  # by path within a run, such as "mazes/trials"
Judge = Callable[[Tables], list[Part]]

RESAMPLES = 2000
VERDICTS = REPRODUCED, PARTLY, NOT_REPRODUCED, INCONCLUSIVE = (
    "reproduced",
    "partly",
    "not reproduced",
    "inconclusive",
)


class NotMeasured(Exception):
    """The run has no data on this. Unlike a malformed table, that is no error."""


class Measured(dict[str, pd.DataFrame]):
    """A run's tables."""

    def __getitem__(self, name: str) -> pd.DataFrame:
        if name not in self or self.get(name, pd.DataFrame()).empty:
            raise NotMeasured(f"it has no {name}")
        return super().__getitem__(name)


class Claim(NamedTuple):
    id: str
    figure: str  # in the paper
    statement: str
    rests_on: str
    criterion: str
    judge: Judge


def claim(
    id: str, figure: str, statement: str, rests_on: str = "assumed settings", *, criterion: str
) -> Callable[[Judge], Claim]:
    def declare(judge: Judge) -> Claim:
        return Claim(id, figure, statement, rests_on, criterion, judge)

    return declare


def claims_in(*modules: Any) -> list[Claim]:
    found = [
        value for module in modules for value in vars(module).values() if isinstance(value, Claim)
    ]
    return sorted(found, key=lambda claim: int(claim.id[1:]))


def _verdicts(parts: list[Part], drawn: Any = None) -> np.ndarray:
    results = np.array([part.result(part.estimate(drawn)) for part in parts])
    fails, holds, is_open = ((results == result).any(axis=0) for result in (FAILS, HOLDS, OPEN))
    return np.select(
        [fails & holds, fails, is_open], [PARTLY, NOT_REPRODUCED, INCONCLUSIVE], REPRODUCED
    )


def verdict(parts: list[Part]) -> str:
    return str(_verdicts(parts))


def firmness(parts: list[Part]) -> float:
    """The share of resamples of the units, with replacement, that give the same verdict."""
    rng = np.random.default_rng(0)
    kinds = sorted({(units, len(values)) for part in parts for units, values in part.samples})
    drawn = {(units, count): rng.integers(count, size=(RESAMPLES, count)) for units, count in kinds}
    return float(np.mean(_verdicts(parts, drawn) == verdict(parts)))
