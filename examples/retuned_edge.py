"""A control for B8: is Fig. 5a's bottom left a local minimum once every point is tuned afresh?

./run python examples/retuned_edge.py [SETTINGS]    # from the project's folder; about 4 minutes
"""

import sys
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from modulab.project.checks import checked
from modulab.whatwhere.measures import streams
from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
from modulab.whatwhere.measures.tuning import SHARING_ORDERS, tune
from modulab.whatwhere.networks.trainer import Trainer

# The gate of "where" on the small expert. B8's corner reaches to 0.1, and the rest surround it.
ACROSS = (0, 0.1, 0.25, 0.35, 0.5)
SEEDS = range(100, 106)


def mean_time(trainer: Trainer, genes: np.ndarray, networks: int, cap: int, seed: int) -> float:
    """The mean epochs of so many fresh networks with these genes[gene]."""
    epochs = []
    for first in range(0, networks, SHARING_ORDERS):
        clones = np.tile(genes, (min(SHARING_ORDERS, networks - first), 1))
        stream = [seed, streams.TUNED_TIMING, first]
        for batch in newborns(trainer, clones, stream):
            epochs.append(train_to_mastery(trainer, batch, cap, stream).epochs)
    return float(np.concatenate(epochs).mean())


def bottom_edge(settings_files: list[Path], seeds: Iterable[int] = SEEDS) -> pd.DataFrame:
    """Mean epochs, with a row for each search's seed and a column for each gate in `ACROSS`."""
    point = checked(Path(), settings_files, {}).points["post_sse"]
    trainer = Trainer(point.trained)
    times = pd.DataFrame(index=pd.Index(seeds, name="seed"), columns=ACROSS, dtype=float)
    for seed in times.index:
        for across in ACROSS:
            # Gates on the expert with no hidden layer, the small one and the large one
            what = [0, 0, 1.0]
            where = [0, across, 1 - across]
            genes = tune(trainer, what + where, point.tuning, seed)
            networks = point.tuning.networks
            times.loc[seed, across] = mean_time(trainer, genes, networks, point.landscape_cap, seed)
    return times


if __name__ == "__main__":
    times = bottom_edge([Path(name) for name in sys.argv[1:]])
    times.loc["mean"] = times.mean()
    print(times.to_string(float_format="{:.0f}".format))
