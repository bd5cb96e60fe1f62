"""What `make_mazes` and `run_mazes` return."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Self

import numpy as np
import pandas as pd

from modulab.api.result import Model, Result
from modulab.errors import InputError
from modulab.files import archive
from modulab.mazes import saving
from modulab.mazes.dataset import Dataset, Sequences
from modulab.mazes.learner import Learner, respond

if TYPE_CHECKING:
    from matplotlib.figure import Figure


class Trial(NamedTuple):
    """What a run of a learner was asked for."""

    learner: Any  # a built-in name, an import path or a class
    options: dict[str, Any]  # with a built-in learner's defaults filled in
    seed: int
    walk: int | None  # the test sequence to plot


@dataclass(repr=False, eq=False)
class Mazes(Result):
    """`table` has a row for each step. `train` and `test` have `.inputs` and `.targets`."""

    train: Sequences
    test: Sequences

    def _draw(self) -> Figure:
        from modulab.mazes.plots.walks import walks

        return walks(self.table, [("train", 1), ("train", len(self.train.inputs)), ("test", 1)])


@dataclass(repr=False, eq=False)
class MazeRun(Model):
    """`table` has the scores on each split, and `steps` the learner's response at every step."""

    steps: pd.DataFrame
    learner: Learner
    mazes: Dataset
    _trial: Trial

    @property
    def responses(self) -> dict[str, np.ndarray]:
        """The learner's responses [sequence, step], under "train" and "test"."""
        responses = {}
        for split, sequences in self.mazes.splits.items():
            given = self.steps.loc[self.steps["split"] == split, "given"]
            responses[split] = given.to_numpy().reshape(sequences.responses.shape)
        return responses

    def predict(self, inputs: Any) -> np.ndarray:
        """Responses [sequence, step] to rooms [sequence, step, mark] of the size it learned."""
        rooms = np.asarray(inputs)
        _, steps, marks = self.mazes.train.inputs.shape
        if rooms.shape[1:] != (steps, marks):
            raise InputError(f"inputs must be [sequence, {steps}, {marks}], not {rooms.shape}")
        return respond(self.learner, rooms, self.mazes.train.doors)

    def _draw(self) -> Figure:
        from modulab.mazes.plots.walks import outcome

        return outcome(self.steps, self._trial.walk)

    def _archived(self) -> archive.Archive:
        saving.check_can_save(self._trial.learner, self._trial.options)
        mazes = {f"mazes/{k}": array for k, array in enumerate(self.mazes.arrays)}
        return archive.Archive(
            about={"kind": "maze run"} | self._trial._asdict(),
            tables={"table": self.table, "steps": self.steps},
            arrays=mazes | saving.to_arrays(self.learner),
        )

    @classmethod
    def restored(cls, stored: archive.Archive) -> Self:
        """The run that `save` wrote: its tables, its mazes and its trained learner."""
        trial = Trial(*(stored.about[name] for name in Trial._fields))
        names = sorted(name for name in stored.arrays if name.startswith("mazes/"))
        mazes = Dataset.from_arrays([stored.arrays[name] for name in names])
        responses = mazes.train.doors + 1  # each door, or wait
        learner = saving.from_arrays(
            trial.learner, trial.options, trial.seed, responses, stored.arrays
        )
        return cls(stored.tables["table"], stored.tables["steps"], learner, mazes, trial)
