"""The share of patterns that networks answer rightly."""

import numpy as np

from modulab.whatwhere.kinds import AnyNetworks
from modulab.whatwhere.networks.encoding import bits


def share_right(outputs: np.ndarray, targets: np.ndarray) -> np.ndarray:
    """[network], from one task's outputs[network, pattern, unit] and targets[pattern, unit].

    If each pattern turns on just one of several units, the answer is the most active unit.
    Otherwise it is right when every output is on its target's side of 0.5.
    """
    is_a_choice = targets.shape[1] > 1 and (targets.sum(axis=1) == 1).all()
    if is_a_choice:
        is_right = outputs.argmax(axis=2) == targets.argmax(axis=1)
    else:
        is_right = ((outputs > 0.5) == targets).all(axis=2)
    return is_right.mean(axis=1)


def accuracies(networks: AnyNetworks) -> np.ndarray:
    """[network, task], on the patterns of the networks' own task."""
    by_task = zip(networks.predict().values(), networks.kind.task.targets, strict=True)
    return np.column_stack([share_right(outputs, bits(targets)) for outputs, targets in by_task])
