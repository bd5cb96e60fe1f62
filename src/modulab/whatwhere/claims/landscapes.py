"""Questions that several claims ask of a map of learning times. The unit is the pool."""

from collections.abc import Mapping
from functools import cached_property

import numpy as np
import pandas as pd

from modulab.evidence.claim import RESAMPLES, NotMeasured, Tables
from modulab.evidence.estimates import ALPHA, Estimate
from modulab.evidence.parts import Part, Rule, Sample, in_resamples
from modulab.evidence.wording import PLAIN
from modulab.whatwhere.claims.best_of import slower_at_best

# Distances on a map of gates.
NEAR = 0.25  # a point this close to another is "at" it
CORNER = 0.1  # a corner's time is the best this close to it
SURROUNDINGS = (0.25, 0.5)

FASTEST_SHARE = 0.05  # of a map's points, which make its fastest region


class Pools:
    """One map, as each of its pools measured it.

    `times` is [pool, point], and `where` and `what` are each point's place across and up.
    """

    def __init__(self, tables: Tables | Mapping[str, pd.DataFrame], name: str) -> None:
        table = tables[f"whatwhere/pools/{name}"]
        if not table["mastered"].any():
            raise NotMeasured("no network on its map masters the task")
        times = table.pivot(index="pool", columns=["where", "what"], values="epochs")
        self.name = name
        self.times = times.to_numpy(float)
        self.where = times.columns.get_level_values("where").to_numpy(float)
        self.what = times.columns.get_level_values("what").to_numpy(float)

    def _sample(self, values: np.ndarray) -> Sample:
        return Sample(self.name, values, "pools")

    def distance(self, where: float, what: float) -> np.ndarray:
        """[point]: the larger of its distances across and up from this place."""
        return np.maximum(abs(self.where - where), abs(self.what - what)).round(6)

    def time_at(self, where: float, what: float) -> np.ndarray:
        """[pool]: its time at the point nearest to this place."""
        return self.times[:, self.distance(where, what).argmin()]

    @property
    def fastest(self) -> int:
        """The point with the least mean time."""
        return int(self.times.mean(axis=0).argmin())

    @cached_property
    def _contenders(self) -> np.ndarray:
        """The points that a resample could find fastest: no other beats them in every pool."""
        by_mean_time = np.argsort(self.times.mean(axis=0), kind="stable")
        kept: list[int] = []
        for point in by_mean_time:
            is_no_slower = self.times[:, kept] <= self.times[:, [point]]
            if not is_no_slower.all(axis=0).any():
                kept.append(point)
        return np.sort(kept)

    def fastest_point_has(
        self, label: str, finding: str, scale: str, rule: Rule, quantity: np.ndarray
    ) -> Part:
        """The part about quantity[point] at the fastest point, judged by resampling the pools."""
        quantity = quantity[self._contenders]
        pools = len(self.times)
        rng = np.random.default_rng(0)
        # [resample, pool]: how often each pool is drawn
        weights = rng.multinomial(pools, np.full(pools, 1 / pools), RESAMPLES).astype(float)
        in_each_tail = round(ALPHA * RESAMPLES)

        def of_one_map(times: np.ndarray) -> tuple[float, float, float]:
            """The value and the ends of its interval, from times[pool, point]."""
            value = quantity[times.sum(axis=0).argmin()]
            fastest = (weights @ times).argmin(axis=1)  # [resample]
            resampled = np.sort(quantity[fastest])
            return value, resampled[in_each_tail], resampled[-1 - in_each_tail]

        def estimator(maps: np.ndarray) -> Estimate:
            return Estimate(*np.vectorize(of_one_map, signature="(pool,point)->(),(),()")(maps))

        sample = self._sample(self.times[:, self._contenders])
        return Part(label, finding, scale, rule, estimator, (sample,))

    def fastest_at(self, cost: str, place: str, where: float, what: float) -> Part:
        """The part that says that this map of gates is fastest at a place. Both are in words."""
        found = f"({self.where[self.fastest]:.3g}, {self.what[self.fastest]:.3g})"
        return self.fastest_point_has(
            label=f"under {cost}, the fastest gates are at {place}",
            finding=f"under {cost} the fastest gates, {found}, lie {{}} from {place}",
            scale=PLAIN,
            rule=in_resamples(high=NEAR),
            quantity=self.distance(where, what),
        )

    def local_minimum(self, label: str, where: float, what: float) -> Part:
        """The part that says that a corner, named by `label`, is faster than all around it."""
        distance = self.distance(where, what)
        nearest, farthest = SURROUNDINGS
        is_around = (distance >= nearest) & (distance <= farthest)
        if not is_around.any():
            raise NotMeasured("its map's grid is too coarse")
        return slower_at_best(
            label=f"{label} is faster than its surroundings",
            finding=f"{label} is {{}} as fast as the best of its surroundings",
            slow=self._sample(self.times[:, is_around]),
            fast=self._sample(self.times[:, distance <= CORNER]),
        )

    def modularity_of_fastest_region(self) -> Sample:
        """Each pool's mean modularity over its own fastest points, on a map of gates."""
        count = 1 + int(FASTEST_SHARE * len(self.what))
        region = self.times.argsort(axis=1, kind="stable")[:, :count]
        modularity = abs(self.where - self.what)  # with two experts, one less the overlap
        return self._sample(modularity[region].mean(axis=1))
