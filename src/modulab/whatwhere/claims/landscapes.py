"""Questions that several claims ask of landscapes. The unit is the pool."""

from typing import Any

import numpy as np

from modulab.evidence.claim import NotMeasured, Tables
from modulab.evidence.estimates import paired_ratio
from modulab.evidence.parts import Part, Sample, above, below
from modulab.whatwhere.tables.landscapes import SAME_TIME

FASTEST_SHARE = 0.05  # of a landscape's points, which stand for its optimum


def least_by_the_others(times: np.ndarray) -> np.ndarray:
    """[unit]: its time in the column that the other units find fastest, so no luck is chosen."""
    if not times.shape[1]:
        raise NotMeasured("the landscape's grid is too coarse")
    return times[np.arange(len(times)), (times.sum(axis=0) - times).argmin(axis=1)]


class Pools:
    def __init__(self, tables: Tables, name: str) -> None:
        table = tables[f"whatwhere/pools/{name}"]
        times = table.pivot(index="pool", columns=["where", "what"], values="epochs")
        self.name, self.times = name, times.to_numpy(float)
        self.where, self.what = np.array(times.columns.tolist(), float).T
        if not table["mastered"].any():
            raise NotMeasured(f"no network in {name} masters the task")

    def distance(self, where: Any, what: Any) -> np.ndarray:
        """The larger of the distances across and up."""
        return np.maximum(abs(self.where - where), abs(self.what - what)).round(6)

    def fastest(self, among: Any = slice(None)) -> Sample:
        return Sample(self.name, least_by_the_others(self.times[:, among]))

    def fastest_near(self, label: str, where: float, what: float) -> Part:
        near = self.fastest(self.distance(where, what) <= 0.1)
        return below(
            f"{label}, time over the fastest", SAME_TIME, paired_ratio, near, self.fastest()
        )

    def local_minimum(self, label: str, where: float, what: float) -> Part:
        distance = self.distance(where, what)
        around, corner = (
            self.fastest((distance >= 0.25) & (distance <= 0.5)),
            self.fastest(distance <= 0.1),
        )
        return above(f"{label}, surroundings over corner", SAME_TIME, paired_ratio, around, corner)

    def at(self, where: np.ndarray, what: np.ndarray) -> Sample:
        """Each pool's mean time at the points nearest to its own runs' places."""
        nearest, pools = (
            self.distance(where[:, None], what[:, None]).argmin(axis=1),
            len(self.times),
        )
        return Sample(self.name, [self.times[k, nearest[k::pools]].mean() for k in range(pools)])

    def optimum_modularity(self) -> Sample:
        best = self.times.argsort(axis=1, kind="stable")[
            :, : 1 + int(FASTEST_SHARE * len(self.what))
        ]
        return Sample(self.name, abs(self.where - self.what)[best].mean(axis=1))
