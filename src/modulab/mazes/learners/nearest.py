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


class Nearest:
    def __init__(self, seed: int = 0, **options: Any) -> None:
        self.seed = seed
        self.durations = parse(NearestOptions, options).durations

    def fit(self, inputs: np.ndarray, targets: np.ndarray) -> Self:
        self.responses_ = targets.shape[2]
        self.stores_ = {}
        for name, view in views(inputs.astype(float), self.durations).items():
            rows = training_rows(view, targets)
            if not rows.conflicting.all():
                self.stores_[name] = Rows(*(column[~rows.conflicting] for column in rows))
        return self

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        rng = np.random.default_rng(self.seed)
        seen = views(inputs.astype(float), self.durations)
        count = seen["history"].shape[0]
        responses, best = np.full(count, self.responses_ - 1), np.full(count, np.inf)
        for name, store in self.stores_.items():  # history first, so that it keeps a tie
            stored, asked = _with_short_indices(store.inputs), _with_short_indices(seen[name])
            step = 1 + DISTANCES_AT_ONCE // len(store.responses)
            for part in (slice(start, start + step) for start in range(0, count, step)):
                distances = manhattan_distances(asked[part], stored).round(9)
                least = distances.min(axis=1)
                chosen = store.responses[_by_coin_tosses(distances == least[:, None], rng)]
                responses[part] = np.where(least < best[part], chosen, responses[part])
                best[part] = np.minimum(least, best[part])
        return responses.reshape(inputs.shape[:2])
