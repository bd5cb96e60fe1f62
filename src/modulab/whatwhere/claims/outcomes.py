"""What one evolution can show. Each function takes a table of runs, and gives a value for each.

The claims and the readings both use these, so that they ask the same question.
"""

from typing import Any

import numpy as np
import pandas as pd

from modulab.whatwhere.measures.modularity import MODULAR
from modulab.whatwhere.tables.gates import (
    LARGE,
    NO_HIDDEN,
    SMALL,
    WHAT,
    WHERE,
    expert_sizes,
    gates,
    using_large_expert,
)

BINARY_GATE = 0.9  # a task with a gate this far open has binary gates
USED_GATE = 0.1  # an expert is used from this gate
NEARLY_ALL = 0.8
SEVERAL_TIMES = 3


def is_modular(runs: pd.DataFrame) -> Any:
    """By the genes: the units that feed each task, or the gates."""
    return runs["modularity"] >= MODULAR


def shared_units(runs: pd.DataFrame) -> Any:
    """The share of the basic network's hidden units that feed both tasks."""
    all_units = runs["hidden_what"] + runs["hidden_shared"] + runs["hidden_where"]
    return runs["hidden_shared"] / all_units


def shares_nearly_all_units(runs: pd.DataFrame) -> Any:
    return shared_units(runs) >= NEARLY_ALL


def has_binary_gates(runs: pd.DataFrame) -> Any:
    """Each task has one gate nearly wide open."""
    widest = gates(runs).max(axis=2)
    return (widest >= BINARY_GATE).all(axis=1)


def is_binary_and_modular(runs: pd.DataFrame) -> Any:
    return has_binary_gates(runs) & is_modular(runs)


def acts_modular(runs: pd.DataFrame) -> Any:
    """By the gates where they are binary, as the paper defines it, and otherwise by lesion."""
    by_lesion = runs["lesion_modularity"] >= MODULAR
    return np.where(has_binary_gates(runs), is_modular(runs), by_lesion)


def main_experts(runs: pd.DataFrame) -> np.ndarray:
    """[run, task]: the expert with the largest gate."""
    return gates(runs).argmax(axis=2)


def has_the_papers_assignment(runs: pd.DataFrame) -> Any:
    """The large expert mainly does "what", and the small one "where"."""
    main = main_experts(runs)
    return (main[:, WHAT] == LARGE) & (main[:, WHERE] == SMALL)


def has_the_papers_gates(runs: pd.DataFrame) -> Any:
    return has_binary_gates(runs) & has_the_papers_assignment(runs)


def is_stuck(runs: pd.DataFrame) -> Any:
    """Anything but "what" mainly on the large expert and "where" mainly on another."""
    main = main_experts(runs)
    return (main[:, WHAT] != LARGE) | (main[:, WHERE] == LARGE)


def _used(runs: pd.DataFrame, task: int, expert: int) -> np.ndarray:
    return gates(runs)[:, task, expert] >= USED_GATE


def shares_what(runs: pd.DataFrame) -> Any:
    """Both experts that have hidden units are used for "what"."""
    return _used(runs, WHAT, SMALL) & _used(runs, WHAT, LARGE)


def linear_expert_does_where_alone(runs: pd.DataFrame) -> Any:
    return ~_used(runs, WHERE, SMALL) & ~_used(runs, WHERE, LARGE)


def small_expert_helps_with_where(runs: pd.DataFrame) -> Any:
    """It is used beside the expert with no hidden layer."""
    return _used(runs, WHERE, NO_HIDDEN) & _used(runs, WHERE, SMALL)


def linear_expert_helps_with_what(runs: pd.DataFrame) -> Any:
    return _used(runs, WHAT, NO_HIDDEN)


def rate_steps(runs: pd.DataFrame) -> dict[str, Any]:
    """The logarithms of the two ratios between the large expert's rates."""
    size = expert_sizes(runs)[LARGE]
    biases = np.maximum(runs[f"eta_bh_{size}"], runs[f"eta_bo_{size}"])
    input_to_hidden = runs[f"eta_ih_{size}"]
    hidden_to_output = runs[f"eta_ho_{size}"]
    return {
        "etaIH over biases": np.log(input_to_hidden / biases),
        "etaHO over etaIH": np.log(hidden_to_output / input_to_hidden),
    }


def _lesser_rate_step(runs: pd.DataFrame) -> Any:
    return np.exp(np.minimum(*rate_steps(runs).values()))


def has_rates_in_order(runs: pd.DataFrame) -> Any:
    """The large expert is in use, and its bias rates < etaIH < etaHO."""
    is_in_use = runs.index.isin(using_large_expert(runs).index)
    return is_in_use & (_lesser_rate_step(runs) > 1)


def has_rates_several_times_apart(runs: pd.DataFrame) -> Any:
    return _lesser_rate_step(runs) >= SEVERAL_TIMES
