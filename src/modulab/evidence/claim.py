"""A claim is a function from tables to parts. Its docstring is its criterion."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import pandas as pd

from modulab.evidence.estimates import Part

Tables = Mapping[str, pd.DataFrame]  # by path within a run, such as "mazes/trials"
Judge = Callable[[Tables], list[Part]]

EXACT = "the author's exact method"
ASSUMED = "assumed settings"
SUBSTITUTE = "a substitute learning rule"

VERDICTS = REPRODUCED, PARTLY, NOT_REPRODUCED, INCONCLUSIVE = (
    "reproduced",
    "partly",
    "not reproduced",
    "inconclusive",
)


class Claim(NamedTuple):
    id: str
    figure: str
    statement: str
    rests_on: str
    criterion: str
    judge: Judge


def claim(
    id: str, figure: str, statement: str, rests_on: str = ASSUMED
) -> Callable[[Judge], Claim]:
    def declare(judge: Judge) -> Claim:
        return Claim(id, figure, statement, rests_on, " ".join(str(judge.__doc__).split()), judge)

    return declare


def verdict(parts: list[Part]) -> str:
    found = {part.holds for part in parts}
    if False in found:
        return PARTLY if True in found else NOT_REPRODUCED
    return INCONCLUSIVE if None in found else REPRODUCED
