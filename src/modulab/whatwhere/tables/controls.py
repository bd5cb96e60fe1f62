"""The two controls on each experiment's search."""

import numpy as np
import pandas as pd
from scipy import stats

from modulab.evidence.estimates import ALPHA

SLOWEST_RATIO = 1.25
ARCHITECTURE = r"^g\d+_|_units$"


def _against_drift(runs: pd.DataFrame, drift: pd.DataFrame) -> float:
    """The p-value for no difference between the final architectures, by energy distance."""
    genes = pd.concat([runs, drift]).filter(regex=ARCHITECTURE).to_numpy()
    distances = np.linalg.norm(genes[:, None] - genes, axis=2)

    def energy(a: np.ndarray, b: np.ndarray) -> float:
        between, within_a, within_b = (
            distances[np.ix_(*p)].mean() for p in [(a, b), (a, a), (b, b)]
        )
        return 2 * between - within_a - within_b

    groups = np.split(np.arange(len(genes)), [len(runs)])
    rng = np.random.default_rng(0)
    return stats.permutation_test(
        groups, energy, n_resamples=1999, alternative="greater", random_state=rng
    ).pvalue


def _fastest_tenth(epochs: pd.Series) -> float:
    return epochs.nsmallest(-(-len(epochs) // 10)).mean()


def controls(
    runs: dict[str, pd.DataFrame], drifts: dict[str, pd.DataFrame], tuned: dict[str, pd.DataFrame]
) -> pd.DataFrame:
    """Selection takes its parents from the fastest few, so speed is that of the fastest tenth."""
    rows = []
    for name, evolved in runs.items():
        by_search = tuned[name].groupby(["architecture", "search"])["epochs"].agg(_fastest_tenth)
        times = by_search.groupby("architecture").mean()
        ratios = evolved["fastest_tenth_epochs"] / times.min()
        p = _against_drift(evolved, drifts[name])
        rows.append(
            {
                "experiment": name,
                "runs": len(evolved),
                "settled": evolved["settled"].sum(),
                "modularity": evolved["modularity"].mean(),
                "lesion_modularity": evolved["lesion_modularity"].mean(),
                "drift_modularity": drifts[name]["modularity"].mean(),
                "drift_p": p,
                "differs_from_drift": p < ALPHA,
                "evolved_epochs": evolved["fastest_tenth_epochs"].median(),
                "best_tuned": times.idxmin(),
                "tuned_epochs": times.min(),
                "ratio": ratios.median(),
                "runs_near_tuned": (ratios <= SLOWEST_RATIO).sum(),
                "near_tuned": ratios.median() <= SLOWEST_RATIO,
            }
        )
    return pd.DataFrame(rows)
