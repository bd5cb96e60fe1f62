"""The protocol that every maze learner follows, and one trial of a learner."""

import inspect
from typing import Any, Protocol

import numpy as np

from modulab.errors import InputError
from modulab.jobs.plugins import load
from modulab.mazes.dataset import Dataset


class Learner(Protocol):
    """Built once per trial as `Name(seed=seed, **options)`."""

    def fit(self, inputs: np.ndarray, targets: np.ndarray) -> object:
        """Learn from rooms [sequence, step, mark] and one-hot [sequence, step, response]."""

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        """Whole-number responses [sequence, step]: a door, or the number of doors for wait."""


def build(import_path: str, options: dict[str, Any], seed: int) -> Learner:
    factory = load(import_path)
    try:
        inspect.signature(factory).bind(seed=seed, **options)
    except TypeError as error:
        raise InputError(
            f"{import_path} cannot be built from seed and the options {sorted(options)}: {error}. "
            "(A scikit-learn classifier goes inside morphognosis, as its `classifier`.)"
        ) from error
    learner = factory(seed=seed, **options)
    if not (hasattr(learner, "fit") and hasattr(learner, "predict")):
        raise InputError(f"{import_path} needs the methods fit and predict")
    return learner


def run_trial(learner: Learner, dataset: Dataset) -> dict[str, np.ndarray]:
    """Train the learner, and return its responses to the "train" and "test" sequences."""
    # astype copies, so a learner that changes its arguments cannot change what it is scored on.
    learner.fit(*(array.astype(np.float32) for array in dataset.train))
    responses = {}
    for split, sequences in dataset._asdict().items():
        given = np.asarray(learner.predict(sequences.inputs.astype(np.float32)))
        shape, wait = sequences.inputs.shape[:2], sequences.doors
        if given.shape != shape or not np.isin(given, range(wait + 1)).all():
            raise InputError(
                f"{type(learner).__name__}.predict must return whole numbers from 0 to {wait} "
                f"in shape {shape}; it returned {given.dtype} values in shape {given.shape}"
            )
        responses[split] = given.astype(int)
    return responses
