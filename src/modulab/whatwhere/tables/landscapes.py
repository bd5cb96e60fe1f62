"""A landscape's table: each architecture's learning time, and which tie with the fastest."""

import numpy as np
import pandas as pd
from scipy import stats

from modulab.evidence.estimates import ALPHA
from modulab.jobs.columns import Shard


def tied_with_fastest(epochs: np.ndarray) -> np.ndarray:
    """[point]: not slower by a paired t-test over epochs[point, replicate], at a 5% FDR."""
    slower_by = epochs - epochs[epochs.mean(axis=1).argmin()]
    varies = np.ptp(slower_by, axis=1) > 0
    p = np.where(slower_by[:, 0] > 0, 0.0, 1.0)
    p[varies] = stats.ttest_1samp(slower_by[varies], 0, axis=1, alternative="greater").pvalue
    return stats.false_discovery_control(p) >= ALPHA


def summarise(shard: Shard) -> pd.DataFrame:
    """`epochs` is the capped mean; `mastered` the share of networks that beat the cap."""
    networks = pd.DataFrame(shard["networks"])
    points = networks.groupby(["what", "where"]).agg(
        networks=("epochs", "size"),
        epochs=("epochs", "mean"),
        standard_error=("epochs", "sem"),
        mastered=("mastered", "mean"),
    )
    paired = networks.pivot(index=["what", "where"], columns="replicate", values="epochs")
    points["tied"] = tied_with_fastest(paired.to_numpy(float))
    return points.reset_index().assign(source_seed=shard["source"]["seed"][0])
