"""A task's inputs as numbers, and how real ones are scaled."""

from typing import NamedTuple

import numpy as np

from modulab.settings.task import Task
from modulab.whatwhere.networks.encoding import bits


def input_values(task: Task) -> np.ndarray:
    """Return [pattern, input], as they were given."""
    if task.has_real_inputs:
        return np.loadtxt(task.inputs, ndmin=2)
    return bits(task.inputs).astype(float)


class Scale(NamedTuple):
    """Takes each input from `lowest` and `lowest + span` to 0 and 1. Both are [input]."""

    lowest: np.ndarray
    span: np.ndarray

    def applied(self, values: np.ndarray) -> np.ndarray:
        """Return values[pattern, input] as a network sees them."""
        return (values - self.lowest) / self.span


def scale_of(tasks: tuple[Task, ...]) -> Scale:
    """The scale that puts each input of these patterns between 0 and 1. Bits stay as they are."""
    if not any(task.has_real_inputs for task in tasks):
        count = tasks[0].input_count
        return Scale(np.zeros(count), np.ones(count))
    values = np.vstack([input_values(task) for task in tasks])
    span = np.ptp(values, axis=0)
    return Scale(values.min(axis=0), np.where(span > 0, span, 1))
