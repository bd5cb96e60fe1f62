"""Tasks on the same patterns of inputs, with each task's targets."""

from collections.abc import Sequence
from typing import NamedTuple

from modulab.settings.base import Section

MAX_OUTPUTS = 256  # in each task


class TaskLimits(NamedTuple):
    """What a kind of network can take."""

    patterns: int
    inputs: int
    tasks: range
    only_bits: bool  # as opposed to real inputs, and columns of labels


FOR_THE_PAPERS = TaskLimits(patterns=4096, inputs=256, tasks=range(2, 3), only_bits=True)
FOR_SPARSE = TaskLimits(patterns=100_000, inputs=1024, tasks=range(1, 9), only_bits=False)

type Rows = tuple[str, ...]  # a text for each pattern: zeros and ones, unless said otherwise


class Task(Section):
    """Tasks on the same inputs. The papers' networks take two, the first in place of "what"."""

    names: tuple[str, ...]
    inputs: Rows
    targets: tuple[Rows, ...]
    has_real_inputs: bool = False  # then a row of inputs has numbers with spaces between them
    # If any task was given as labels: for each task, its outputs' labels or none.
    labels: tuple[tuple[str, ...], ...] = ()

    @property
    def input_count(self) -> int:
        """How many input units there are."""
        first_pattern = self.inputs[0]
        return len(first_pattern.split() if self.has_real_inputs else first_pattern)

    @property
    def outputs(self) -> list[int]:
        """How many output units each task has."""
        return [len(rows[0]) for rows in self.targets]

    def numbers(self, hidden: int) -> int:
        """About how many a network of this size holds, with its outputs for every pattern."""
        inputs = self.input_count + 2  # with the bias and the task input
        outputs = sum(self.outputs)
        weights = inputs * hidden + hidden * outputs + inputs * outputs
        return 2 * weights + outputs * len(self.inputs)  # each weight has a velocity

    def with_patterns(self, chosen: Sequence[int]) -> Task:
        """The same tasks, with only the patterns at these places."""

        def of_chosen(rows: Rows) -> Rows:
            return tuple(rows[pattern] for pattern in chosen)

        targets = tuple(of_chosen(rows) for rows in self.targets)
        return self.model_copy(update={"inputs": of_chosen(self.inputs), "targets": targets})
