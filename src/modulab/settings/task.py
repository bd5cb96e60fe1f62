"""A pair of tasks: patterns of zeros and ones, with each task's targets."""

from modulab.settings.base import Section

MAX_PATTERNS = 4096
MAX_INPUTS = 256
MAX_OUTPUTS = 256  # in each task

Rows = tuple[str, ...]  # a text of zeros and ones for each pattern


class Task(Section):
    names: tuple[str, str]
    inputs: Rows
    targets: tuple[Rows, Rows]

    @property
    def outputs(self) -> list[int]:
        return [len(rows[0]) for rows in self.targets]
