"""The two controls on each experiment's search.

Did selection take the architecture somewhere that drift does not? And do the evolved networks
learn about as fast as those tuned for the best fixed architecture?
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from modulab.evidence.estimates import ALPHA
from modulab.whatwhere.measures.fastest import fastest_tenth
from modulab.whatwhere.tables.gates import gate_columns
from modulab.whatwhere.tables.units import unit_columns

SLOWEST_RATIO = 1.25  # of evolved to tuned learning time, that counts as near
PERMUTATIONS = 1999
PERMUTATION_SEED = 0


def controls(
    runs: dict[str, pd.DataFrame], drifts: dict[str, pd.DataFrame], tuned: dict[str, pd.DataFrame]
) -> pd.DataFrame:
    """A row for each experiment, from its runs, drift and tuned tables, each by experiment."""
    rows = []
    for name, evolved in runs.items():
        outcome = {
            "experiment": name,
            "runs": len(evolved),
            "settled": evolved["settled"].sum(),
            "modularity": evolved["modularity"].mean(),
            "lesion_modularity": evolved["lesion_modularity"].mean(),
        }
        against_drift = _against_drift(evolved, drifts[name])
        against_tuned = _against_tuned(evolved, tuned[name])
        rows.append(outcome | against_drift | against_tuned)
    return pd.DataFrame(rows)


def _against_drift(runs: pd.DataFrame, drift: pd.DataFrame) -> dict[str, Any]:
    """Whether the final architectures differ from those with selection off."""
    architecture = gate_columns(runs) or unit_columns(runs)
    p_value = _energy_test(runs[architecture].to_numpy(), drift[architecture].to_numpy())
    return {
        "drift_modularity": drift["modularity"].mean(),
        "drift_p": p_value,
        "differs_from_drift": p_value < ALPHA,
    }


def _energy_test(first: np.ndarray, second: np.ndarray) -> float:
    """The p-value that two samples [row, gene] have one distribution, by their energy distance."""
    pooled = np.concatenate([first, second])
    distances = np.linalg.norm(pooled[:, None] - pooled, axis=2)

    def energy_distance(rows_a: np.ndarray, rows_b: np.ndarray) -> float:
        between = distances[np.ix_(rows_a, rows_b)].mean()
        within_a = distances[np.ix_(rows_a, rows_a)].mean()
        within_b = distances[np.ix_(rows_b, rows_b)].mean()
        return 2 * between - within_a - within_b

    rows_by_sample = np.split(np.arange(len(pooled)), [len(first)])
    test = stats.permutation_test(
        rows_by_sample,
        energy_distance,
        n_resamples=PERMUTATIONS,
        alternative="greater",
        random_state=np.random.default_rng(PERMUTATION_SEED),
    )
    return test.pvalue


def _against_tuned(runs: pd.DataFrame, tuned: pd.DataFrame) -> dict[str, Any]:
    """How each run's speed compares with that of the best tuned architecture.

    Selection takes its parents from the fastest few, so speed is that of the fastest tenth.
    """
    by_search = tuned.groupby(["architecture", "search"])["epochs"].agg(fastest_tenth)
    by_architecture = by_search.groupby("architecture").mean()
    ratios = runs["fastest_tenth_epochs"] / by_architecture.min()
    return {
        "evolved_epochs": runs["fastest_tenth_epochs"].median(),
        "best_tuned": by_architecture.idxmin(),
        "tuned_epochs": by_architecture.min(),
        "ratio": ratios.median(),
        "runs_near_tuned": (ratios <= SLOWEST_RATIO).sum(),
        "near_tuned": ratios.median() <= SLOWEST_RATIO,
    }
