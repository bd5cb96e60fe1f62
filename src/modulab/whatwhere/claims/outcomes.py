"""Questions that several of Bullinaria's claims ask of runs and landscapes."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from modulab.evidence.claim import Tables
from modulab.evidence.estimates import Part, exceeds, ratio_of_points, share
from modulab.whatwhere.measures.modularity import MODULAR
from modulab.whatwhere.tables.gates import LARGE, WHAT, WHERE, gates

COSTS = {"sse": "SSE", "ce": "cross-entropy"}

Outcome = Callable[[pd.DataFrame], Any]  # runs -> whether each ended that way


def runs(tables: Tables, experiment: str) -> pd.DataFrame:
    return tables[f"whatwhere/{experiment}/runs"]


def landscape(tables: Tables, name: str) -> pd.DataFrame:
    return tables[f"whatwhere/landscapes/{name}"]


def tuned_epochs(tables: Tables, experiment: str, architecture: str) -> pd.Series:
    tuned = tables[f"whatwhere/{experiment}/tuned"]
    return tuned.loc[tuned["architecture"] == architecture, "epochs"]


def is_modular(runs: pd.DataFrame) -> Any:
    return runs["modularity"] >= MODULAR


def is_modular_by_lesion_too(runs: pd.DataFrame) -> Any:
    """Runs without selection train nothing, so their genes alone decide."""
    return is_modular(runs) & (runs.get("lesion_modularity", 1) >= MODULAR)


def is_stuck(runs: pd.DataFrame) -> Any:
    """Anything but "what" mainly on the large expert and "where" mainly on another."""
    main = gates(runs).argmax(axis=2)
    return (main[:, WHAT] != LARGE) | (main[:, WHERE] == LARGE)


def evolves(label: str, tables: Tables, outcome: Outcome, *experiments: str) -> Part:
    """In most runs, and more often than it could without selection."""
    found = np.concatenate([outcome(runs(tables, name)) for name in experiments])
    by_drift = share(outcome(tables[f"whatwhere/{experiments[0]}/drift"]))
    bar = max(0.5, by_drift.high)
    return exceeds(f"{label}, share of runs", share(found), bar, bar)


def distance_from(points: pd.DataFrame, where: float, what: float) -> pd.Series:
    """The larger of the distances across and up."""
    return np.maximum(abs(points["where"] - where), abs(points["what"] - what)).round(6)


def fastest(points: pd.DataFrame) -> pd.Series:
    if points.empty:
        raise LookupError("the landscape's grid is too coarse")
    return points.loc[points["epochs"].idxmin()]


def fastest_near(label: str, points: pd.DataFrame, where: float, what: float) -> Part:
    """Some point within 0.1 is the fastest, or is statistically tied with it."""
    near = points[distance_from(points, where, what) <= 0.1]
    slower_by = ratio_of_points(fastest(near), fastest(points))
    learned = near["tied"] & (near["mastered"] > 0)
    return Part(f"{label}, time over the fastest", slower_by, bool(learned.any()))


def local_minimum(label: str, points: pd.DataFrame, where: float, what: float) -> Part:
    """The corner is faster than every point from 0.25 to 0.5 away."""
    distance = distance_from(points, where, what)
    around = fastest(points[distance.between(0.25, 0.5)])
    slower_by = ratio_of_points(around, fastest(points[distance == 0]))
    return exceeds(f"{label}, surroundings over corner", slower_by, 1, 1.1)
