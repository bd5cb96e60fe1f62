"""The default learner of Portegys's program: the response of the nearest stored row."""

from typing import Any, Self

import numpy as np
from scipy import sparse
from sklearn.metrics.pairwise import manhattan_distances

from modulab.mazes.learners.memory import Rows, training_rows, views
from modulab.settings.base import parse
from modulab.settings.mazes import NearestOptions

DISTANCES_AT_ONCE = 4_000_000


def _by_coin_tosses(tied: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """Per row of `tied`, the column left when each True replaces the one before on a toss."""
    wins = tied & (rng.random(tied.shape) < 0.5)
    last_win = tied.shape[1] - 1 - wins[:, ::-1].argmax(axis=1)
    return np.where(wins.any(axis=1), last_win, tied.argmax(axis=1))


def _with_short_indices(rows: sparse.csr_array) -> sparse.csr_array:
    """scikit-learn's distances take no others."""
    return sparse.csr_array((rows.data, *sparse.safely_cast_index_arrays(rows)), rows.shape)


def _nearest(
    store: Rows, asked: sparse.csr_array, rng: np.random.Generator
) -> tuple[np.ndarray, np.ndarray]:
    """For each row asked about, the L1 distance to the nearest stored row, and its response."""
    stored = _with_short_indices(store.inputs)
    asked = _with_short_indices(asked)
    at_once = 1 + DISTANCES_AT_ONCE // len(store.responses)
    least_distances, responses = [], []
    for start in range(0, asked.shape[0], at_once):
        # Rounded, so that sums in another order still tie.
        distances = manhattan_distances(asked[start : start + at_once], stored).round(9)
        least = distances.min(axis=1)
        chosen = _by_coin_tosses(distances == least[:, None], rng)
        least_distances.append(least)
        responses.append(store.responses[chosen])
    return np.concatenate(least_distances), np.concatenate(responses)


class Nearest:
    """It stores the rows of both of Morphognosis's views, apart from those that conflict."""

    def __init__(self, seed: int = 0, **options: Any) -> None:
        self.seed = seed
        self.durations = parse(NearestOptions, options).durations

    def fit(self, inputs: np.ndarray, targets: np.ndarray) -> Self:
        """Store each view's rows, less those whose responses conflict."""
        self.responses_ = targets.shape[2]
        self.stores_ = {}
        for name, view in views(inputs.astype(float), self.durations).items():
            rows = training_rows(view, targets)
            kept = ~rows.conflicting
            if kept.any():
                store = Rows(rows.inputs[kept], rows.responses[kept], rows.conflicting[kept])
                self.stores_[name] = store
        return self

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        """Return responses[sequence, step]: each is that of the nearest stored row."""
        rng = np.random.default_rng(self.seed)
        seen = views(inputs.astype(float), self.durations)
        sequences, steps, _ = inputs.shape
        wait = self.responses_ - 1
        responses = np.full(sequences * steps, wait)
        least = np.full(sequences * steps, np.inf)
        for name, store in self.stores_.items():  # history first, so that it keeps a tie
            distances, candidates = _nearest(store, seen[name], rng)
            responses = np.where(distances < least, candidates, responses)
            least = np.minimum(distances, least)
        return responses.reshape(sequences, steps)
