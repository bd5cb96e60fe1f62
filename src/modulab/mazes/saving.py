"""The built-in learners' trained state, as plain arrays."""

from typing import Any

import numpy as np
from scipy import sparse

from modulab.errors import InputError
from modulab.mazes.learner import build
from modulab.mazes.learners.memory import Rows
from modulab.settings.mazes import BUILT_IN, resolve_learner

Arrays = dict[str, np.ndarray]

SCALES = ("_baseline", "_half_range", "_scaled_baseline")
SPARSE = ("data", "indices", "indptr", "shape")


def check_can_save(name: str, options: dict[str, Any]) -> None:
    if name not in BUILT_IN or options.get("classifier"):
        raise InputError("only built-in learners can be saved, since other code would need pickle")


def _numbered(prefix: str, arrays: list[Any]) -> Arrays:
    return {f"{prefix}/{k}": np.asarray(array) for k, array in enumerate(arrays)}


def _listed(prefix: str, arrays: Arrays) -> list[np.ndarray]:
    return [array for name, array in arrays.items() if name.rpartition("/")[0] == prefix]


def to_arrays(learner: Any) -> Arrays:
    arrays = _numbered("weights", getattr(learner, "weights_", []))
    for view, network in getattr(learner, "networks_", {}).items():
        arrays |= _numbered(f"{view}/weights", network.coefs_) | _numbered(
            f"{view}/biases", network.intercepts_
        )
        arrays |= _numbered(f"{view}/scales", [getattr(network, name) for name in SCALES])
    for view, store in getattr(learner, "stores_", {}).items():
        parts = [getattr(store.inputs, part) for part in SPARSE]
        arrays |= _numbered(f"{view}/rows", [*parts, store.responses])
    return arrays


def from_arrays(
    name: str, options: dict[str, Any], seed: int, responses: int, arrays: Arrays
) -> Any:
    check_can_save(name, options)  # so that a file cannot name code to run
    learner: Any = build(*resolve_learner(name, options), seed)
    learner.weights_, learner.networks_, learner.stores_ = _listed("weights", arrays), {}, {}
    learner.responses_ = responses
    for view in ("history", "current"):
        if weights := _listed(f"{view}/weights", arrays):
            network = learner.networks_[view] = learner.new_network()
            vars(network).update(zip(SCALES, _listed(f"{view}/scales", arrays), strict=True))
            network.coefs_, network.intercepts_ = weights, _listed(f"{view}/biases", arrays)
            network.classes_, network.n_features_in_, network.nominal_ = (
                np.arange(responses),
                len(weights[0]),
                {},
            )
        if rows := _listed(f"{view}/rows", arrays):
            inputs = sparse.csr_array(tuple(rows[:3]), shape=tuple(rows[3]))
            inputs.check_format(full_check=True)
            learner.stores_[view] = Rows(inputs, rows[4], np.zeros(len(rows[4]), bool))
    return learner
