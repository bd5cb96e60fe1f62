"""Questions that several claims ask of evolutions and tuning searches."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from modulab.evidence.claim import NotMeasured, Tables
from modulab.evidence.estimates import share
from modulab.evidence.parts import Part, Sample, above
from modulab.whatwhere.measures.modularity import MODULAR
from modulab.whatwhere.tables.gates import LARGE, SMALL, WHAT, WHERE, expert_sizes, gates

COSTS = {"sse": "SSE", "ce": "cross-entropy"}
OPEN_GATE, USED_GATE = 0.9, 0.1
# The least effects that count: in a share of runs, in modularity, and between two rates.
SHARE_MARGIN, MODULARITY_MARGIN, RATE_MARGIN = 0.05, 0.1, 1.2

Outcome = Callable[[pd.DataFrame], Any]  # runs -> a value for each


def runs(tables: Tables, experiment: str) -> pd.DataFrame:
    return tables[f"whatwhere/{experiment}/runs"]


def of_runs(tables: Tables, outcome: Outcome | str, *experiments: str) -> Sample:
    """An outcome or a column, over the runs of these experiments together."""
    each = [runs(tables, name) for name in experiments]
    values = [table[outcome] if isinstance(outcome, str) else outcome(table) for table in each]
    return Sample(" ".join(experiments), np.concatenate(values))


def by_search(networks: pd.DataFrame, by: str, values: Any) -> pd.DataFrame:
    """[search, level of `by`]: the mean over that search's networks."""
    means = networks.assign(value=values).pivot_table("value", "search", by)
    if len(means) < 2:
        raise NotMeasured("it has only one tuning search")
    return means.dropna(axis=1)


def tuned_epochs(tables: Tables, experiment: str) -> pd.DataFrame:
    tuned = tables[f"whatwhere/{experiment}/tuned"]
    return by_search(tuned, "architecture", tuned["epochs"])


def evolves(label: str, tables: Tables, outcome: Outcome, *experiments: str) -> Part:
    """In most runs, and more often than it could without selection."""
    by_drift = share(outcome(tables[f"whatwhere/{experiments[0]}/drift"]))
    bar = max(0.5, float(by_drift.high))
    return above(f"{label}, share of runs", bar, share, of_runs(tables, outcome, *experiments))


def is_modular(runs: pd.DataFrame) -> Any:
    return runs["modularity"] >= MODULAR


def is_modular_by_lesion_too(runs: pd.DataFrame) -> Any:
    """Runs without selection train nothing, so their genes alone decide."""
    return is_modular(runs) & (runs["lesion_modularity"] >= MODULAR if "epochs" in runs else True)


def shared_units(runs: pd.DataFrame) -> Any:
    return runs["hidden_shared"] / runs[["hidden_what", "hidden_shared", "hidden_where"]].sum(
        axis=1
    )


def has_binary_gates(runs: pd.DataFrame) -> Any:
    return gates(runs).max(axis=2).min(axis=1) >= OPEN_GATE


def has_the_papers_assignment(runs: pd.DataFrame) -> Any:
    return (gates(runs).argmax(axis=2) == [LARGE, SMALL]).all(axis=1)


def shares_what(runs: pd.DataFrame) -> Any:
    return (gates(runs)[:, WHAT, SMALL:] >= USED_GATE).all(axis=1)


def is_stuck(runs: pd.DataFrame) -> Any:
    """Anything but "what" mainly on the large expert and "where" mainly on another."""
    main = gates(runs).argmax(axis=2)
    return (main[:, WHAT] != LARGE) | (main[:, WHERE] == LARGE)


def rate_steps(runs: pd.DataFrame) -> dict[str, Any]:
    """Logarithms of the ratios between the large expert's rates."""
    size = expert_sizes(runs)[LARGE]
    ih, bh, ho, bo = (np.log(runs[f"eta_{rate}_{size}"]) for rate in ("ih", "bh", "ho", "bo"))
    return {"etaIH over biases": ih - np.maximum(bh, bo), "etaHO over etaIH": ho - ih}
