"""Weka's scaling of each attribute to [-1, 1], arranged so that sparse rows stay sparse."""

import warnings
from typing import Any, NamedTuple, Self

import numpy as np
from scipy import sparse
from sklearn.utils.sparsefuncs import min_max_axis


class Scales(NamedTuple):
    """A scaled row is `scaled_baseline` plus its `departures`. Each field is [attribute]."""

    baseline: np.ndarray  # the value in the training range that is nearest 0
    half_range: np.ndarray  # 1 for a constant attribute, which is only shifted
    scaled_baseline: np.ndarray

    @classmethod
    def of(cls, X: Any) -> Self:
        """From training rows, dense or sparse, in which NaN is a missing value."""
        with warnings.catch_warnings(action="ignore"):  # a column may be missing throughout
            if sparse.issparse(X):
                limits = min_max_axis(X, axis=0, ignore_nan=True)
            else:
                limits = np.nanmin(X, axis=0), np.nanmax(X, axis=0)
        low, high = np.nan_to_num(np.array(limits, float))
        baseline = np.clip(0, low, high)
        # Halved first, so that nothing overflows.
        middle = high / 2 + low / 2
        half_range = np.where(high > low, high / 2 - low / 2, 1)
        return cls(baseline, half_range, (baseline - middle) / half_range)

    def departures(self, X: Any) -> Any:
        """The scaled rows less the scaled baseline, sparse if X is. A missing value scales to 0."""
        if not sparse.issparse(X):
            scaled = (X - self.baseline) / self.half_range
            return np.where(np.isnan(X), -self.scaled_baseline, scaled)
        every_row = sparse.csr_array(np.ones((X.shape[0], 1)))
        shifted = sparse.csr_array(X) - every_row @ sparse.csr_array(self.baseline[None])
        shifted.sort_indices()
        attribute = shifted.indices
        scaled = shifted.data / self.half_range[attribute]
        shifted.data = np.where(np.isnan(scaled), -self.scaled_baseline[attribute], scaled)
        return shifted
