"""The built-in learners' trained state, as plain arrays."""

from collections.abc import Iterable
from typing import Any

import numpy as np
from scipy import sparse

from modulab.errors import InputError
from modulab.mazes.learner import build
from modulab.mazes.learners.memory import Rows
from modulab.settings.mazes import BUILT_IN, resolve_learner
from modulab.weka.scales import Scales

type Arrays = dict[str, np.ndarray]

VIEWS = ("history", "current")


def check_can_save(learner: Any, options: dict[str, Any]) -> None:
    """Refuse all but a built-in learner's name, with no classifier of the user's in its options."""
    if not isinstance(learner, str) or learner not in BUILT_IN or options.get("classifier"):
        raise InputError("only built-in learners can be saved, since other code would need pickle")


def _numbered(prefix: str, arrays: Iterable[Any]) -> Arrays:
    return {f"{prefix}/{k}": np.asarray(array) for k, array in enumerate(arrays)}


def _listed(prefix: str, arrays: Arrays) -> list[np.ndarray]:
    """What `_numbered` was given."""
    return [array for name, array in arrays.items() if name.startswith(f"{prefix}/")]


def to_arrays(learner: Any) -> Arrays:
    """A sequence learner's weights, Morphognosis's networks, or the rows that `nearest` stores."""
    arrays = _numbered("weights", getattr(learner, "weights_", []))
    for view, network in getattr(learner, "networks_", {}).items():
        arrays |= _numbered(f"{view}/weights", network.coefs_)
        arrays |= _numbered(f"{view}/biases", network.intercepts_)
        arrays |= _numbered(f"{view}/scales", network.scales_)
    for view, store in getattr(learner, "stores_", {}).items():
        inputs = store.inputs
        parts = [inputs.data, inputs.indices, inputs.indptr, inputs.shape, store.responses]
        arrays |= _numbered(f"{view}/rows", parts)
    return arrays


def _network(morphognosis: Any, view: str, arrays: Arrays) -> Any:
    """Return one of Morphognosis's networks, as if fitted, from its saved arrays."""
    network = morphognosis.new_network()
    network.coefs_ = _listed(f"{view}/weights", arrays)
    network.intercepts_ = _listed(f"{view}/biases", arrays)
    network.scales_ = Scales(*_listed(f"{view}/scales", arrays))
    network.classes_ = np.arange(morphognosis.responses_)
    network.n_features_in_ = len(network.coefs_[0])
    network.nominal_ = {}
    return network


def _store(view: str, arrays: Arrays) -> Rows:
    data, indices, row_starts, shape, responses = _listed(f"{view}/rows", arrays)
    inputs = sparse.csr_array((data, indices, row_starts), shape=tuple(shape))
    inputs.check_format(full_check=True)
    return Rows(inputs, responses, conflicting=np.zeros(len(responses), bool))


def from_arrays(
    name: str, options: dict[str, Any], seed: int, responses: int, arrays: Arrays
) -> Any:
    """The built-in learner that `to_arrays` stored. `responses` counts its doors and wait."""
    check_can_save(name, options)  # so that a file cannot name code to run
    learner: Any = build(*resolve_learner(name, options), seed)
    learner.responses_ = responses
    learner.weights_ = _listed("weights", arrays)
    learner.networks_ = {}
    learner.stores_ = {}
    for view in VIEWS:
        if f"{view}/weights/0" in arrays:
            learner.networks_[view] = _network(learner, view, arrays)
        if f"{view}/rows/0" in arrays:
            learner.stores_[view] = _store(view, arrays)
    return learner
