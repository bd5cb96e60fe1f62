"""The protocol that every maze learner follows, and one trial of a learner."""

import inspect
from annotationlib import Format
from collections.abc import Callable
from typing import Any, Protocol

import numpy as np

from modulab.errors import InputError, blaming
from modulab.jobs.plugins import load
from modulab.mazes.dataset import Dataset


class Learner(Protocol):
    """Built once per trial as `Name(seed=seed, **options)`."""

    def fit(self, inputs: np.ndarray, targets: np.ndarray) -> object:
        """Learn from rooms [sequence, step, mark] and one-hot [sequence, step, response]."""

    def predict(self, inputs: np.ndarray) -> np.ndarray:
        """Whole-number responses [sequence, step]: a door, or the number of doors for wait."""


def build(code: str | Callable[..., Learner], options: dict[str, Any], seed: int) -> Learner:
    """An untrained learner, from its class or that class's import path."""
    factory = load(code) if isinstance(code, str) else code
    try:
        # As text, since a user's annotations may name types that only a type checker imports.
        signature = inspect.signature(factory, annotation_format=Format.STRING)
        signature.bind(seed=seed, **options)
    except TypeError as error:
        raise InputError(
            f"{code} cannot be built from seed and the options {sorted(options)}: {error}. "
            "(A scikit-learn classifier goes inside morphognosis, as its `classifier`.)"
        ) from error
    with blaming(str(code)):
        learner = factory(seed=seed, **options)
    if not (hasattr(learner, "fit") and hasattr(learner, "predict")):
        raise InputError(f"{code} needs the methods fit and predict")
    return learner


def _predicted(learner: Learner, inputs: np.ndarray, wait: int) -> np.ndarray:
    """What the learner's `predict` returns, provided that it follows the protocol."""
    name = f"{type(learner).__name__}.predict"
    shape = inputs.shape[:2]
    with blaming(name):
        returned = learner.predict(inputs.astype(np.float32))
    try:
        given = np.asarray(returned)
        if given.shape == shape and np.isin(given, range(wait + 1)).all():
            return given.astype(int)
        found = f"{given.dtype} values in shape {given.shape}"
    except TypeError, ValueError:
        found = "rows of unequal length"
    raise InputError(
        f"{name} must return whole numbers from 0 to {wait} in shape {shape}; it returned {found}"
    )


def respond(learner: Learner, inputs: np.ndarray, wait: int) -> np.ndarray:
    """Responses [sequence, step], from 0 to `wait`, to rooms [sequence, step, mark].

    Our learners are causal. Any other is asked about each step with the later rooms blanked out.
    """
    if type(learner).__module__.startswith("modulab."):
        return _predicted(learner, inputs, wait)
    responses = np.zeros(inputs.shape[:2], int)
    for step in range(inputs.shape[1]):
        seen = inputs.copy()
        seen[:, step + 1 :] = 0
        responses[:, step] = _predicted(learner, seen, wait)[:, step]
    return responses


def run_trial(learner: Learner, dataset: Dataset) -> dict[str, np.ndarray]:
    """Train the learner. Return its responses [sequence, step], under "train" and "test"."""
    # astype copies, so a learner that changes its arguments cannot change what it is scored on.
    inputs = dataset.train.inputs.astype(np.float32)
    targets = dataset.train.targets.astype(np.float32)
    with blaming(f"{type(learner).__name__}.fit"):
        learner.fit(inputs, targets)
    responses = {}
    for split, sequences in dataset.splits.items():
        responses[split] = respond(learner, sequences.inputs, wait=sequences.doors)
    return responses
