"""A pair of tasks: patterns of zeros and ones, with each task's targets."""

from modulab.settings.base import Section

MAX_PATTERNS = 4096
MAX_INPUTS = 256
MAX_OUTPUTS = 256  # in each task

Rows = tuple[str, ...]  # a text of zeros and ones for each pattern


class Task(Section):
    """Two tasks on the same inputs. The first takes the place of "what"."""

    names: tuple[str, str]
    inputs: Rows
    targets: tuple[Rows, Rows]

    @property
    def outputs(self) -> list[int]:
        """How many output units each task has."""
        return [len(rows[0]) for rows in self.targets]

    def numbers(self, hidden: int) -> int:
        """About how many a network of this size holds, with its outputs for every pattern."""
        inputs = len(self.inputs[0]) + 2  # with the bias and the task input
        outputs = sum(self.outputs)
        weights = inputs * hidden + hidden * outputs + inputs * outputs
        return 2 * weights + outputs * len(self.inputs)  # each weight has a velocity
