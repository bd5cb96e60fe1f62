"""Making mazes, and running a learner on them."""

import os
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

import numpy as np
import pandas as pd

from modulab.api.result import Progress, Result, check_outputs, given, silent
from modulab.errors import InputError
from modulab.files import archive, outputs
from modulab.files.outputs import File
from modulab.mazes import dataset_file, saving
from modulab.mazes.dataset import Dataset, Sequences, generate
from modulab.mazes.learner import Learner, build, respond, run_trial
from modulab.mazes.scoring import score
from modulab.mazes.tables import steps
from modulab.settings.base import parse
from modulab.settings.files import from_yaml
from modulab.settings.mazes import MazeSettings, MazeStudy, refuse_unused, resolve_learner

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DATA_SET = outputs.table("data set", lambda path: bool(dataset_file.read(path)))


@dataclass(repr=False, eq=False)
class Mazes(Result):
    """`table` has a row for each step. `train` and `test` have `.inputs` and `.targets`."""

    train: Sequences
    test: Sequences

    def _draw(self) -> "Figure":
        from modulab.mazes.plots.walks import walks

        return walks(self.table, [("train", 1), ("train", len(self.train.inputs)), ("test", 1)])


@dataclass(repr=False, eq=False)
class MazeRun(Result):
    """`table` has the scores on each split, and `steps` the learner's response at every step."""

    steps: pd.DataFrame
    learner: Learner
    mazes: Dataset
    _about: dict[str, Any]

    @property
    def responses(self) -> dict[str, np.ndarray]:
        """By split, [sequence, step]."""
        by_split = self.steps.groupby("split", sort=False)["given"]
        return {
            str(split): each.to_numpy().reshape(-1, self.mazes.train.inputs.shape[1])
            for split, each in by_split
        }

    def predict(self, inputs: Any) -> np.ndarray:
        """Responses [sequence, step] to rooms [sequence, step, mark] of the size it learned."""
        rooms, size = np.asarray(inputs), self.mazes.train.inputs.shape[1:]
        if rooms.shape[1:] != size:
            raise InputError(f"inputs must be [sequence, {size[0]}, {size[1]}], not {rooms.shape}")
        return respond(self.learner, rooms, self.mazes.train.doors)

    def _draw(self) -> "Figure":
        from modulab.mazes.plots.walks import outcome

        return outcome(self.steps, self._about["walk"])

    def save(self, file: File) -> None:
        """For `modulab.load`."""
        saving.check_can_save(self._about["learner"], self._about["options"])
        data = {
            f"mazes/{k}": array for k, array in enumerate([*self.mazes.train, *self.mazes.test])
        }
        tables = {"table": self.table, "steps": self.steps}
        archive.write(
            archive.Archive(self._about, tables, data | saving.to_arrays(self.learner)), file
        )

    @classmethod
    def restored(cls, stored: archive.Archive) -> Self:
        about, data = stored.about, [stored.arrays[f"mazes/{k}"] for k in range(4)]
        mazes = Dataset(Sequences(*data[:2]), Sequences(*data[2:]))
        learner = saving.from_arrays(
            about["learner"], about["options"], about["seed"], mazes.train.doors + 1, stored.arrays
        )
        return cls(stored.tables["table"], stored.tables["steps"], learner, mazes, about)


def make_mazes(
    *,
    doors: int | None = None,
    length: int | None = None,
    context_mazes: int | None = None,
    independent_mazes: int | None = None,
    seed: int | None = None,
    out: File | None = None,
    force: bool = False,
) -> Mazes:
    """A data set, by default the paper's central one. `out` gets it in the author's format."""
    DATA_SET.check(out, force)
    sizes = given(
        doors=doors, length=length, context_mazes=context_mazes, independent_mazes=independent_mazes
    )
    dataset = generate(parse(MazeSettings, sizes), parse(MazeStudy, given(seed=seed)).seed)
    if out is not None:
        with DATA_SET.writing(out, force) as temporary:
            dataset_file.write(dataset, temporary)
    return Mazes(steps(dataset), *dataset)


def _named_values(option: Mapping[str, Any] | Sequence[str]) -> dict[str, Any]:
    if isinstance(option, Mapping):
        return dict(option)
    values = {}
    for name, equals, value in (pair.partition("=") for pair in option):
        if not equals or name in values:
            raise InputError(f"--option needs NAME=VALUE, once for each name, not {name!r}")
        values[name] = from_yaml(value, f"--option {name}")
    return values


def run_mazes(
    mazes: Mazes | File | None = None,
    *,
    learner: str | Callable[..., Learner] = "morphognosis",
    seed: int = 0,
    option: Mapping[str, Any] | Sequence[str] = (),
    walk: int | None = None,
    plot: File | None = None,
    save: File | None = None,
    progress: Progress = silent,
    **options: Any,
) -> MazeRun:
    """Train a learner on a data set or its file, by default the paper's central one, and score it.

    `learner` is a built-in name, an import path or a class. Further keywords, such as `epochs` or
    `hidden`, are its options, as are those in `option`. `walk` is the test sequence to plot.
    """
    check_outputs(plot, save)
    options, more = given(**options), _named_values(option)
    if twice := options.keys() & more.keys():
        raise InputError(f"{min(twice)} is given twice")
    options |= more
    name, code = ("", learner) if callable(learner) else (learner.lower(), "")
    if not callable(learner):
        try:
            if name == "morphognosis":
                refuse_unused(options)
                options = (
                    {"precision": "float64"}
                    | ({} if options.get("classifier") else {"network_seed": seed})
                    | options
                )
            code, options = resolve_learner(learner, options)
        except ValueError as error:
            raise InputError(f"learner {learner}: {error}") from None
    if save is not None:
        saving.check_can_save(name, options)
    source = (
        dataset_file.read(Path(mazes))
        if isinstance(mazes, str | os.PathLike)
        else mazes or make_mazes()
    )
    dataset = Dataset(source.train, source.test)
    if walk is not None and not 1 <= walk <= len(dataset.test.inputs):
        raise InputError(
            f"walk: the test sequences are 1 to {len(dataset.test.inputs)}, not {walk}"
        )
    with progress("Training", None):
        responses = run_trial(trained := build(code, options, seed), dataset)
    scores = [
        {"split": split} | score(getattr(dataset, split), each) for split, each in responses.items()
    ]
    about = {"kind": "maze run", "learner": name, "options": options, "seed": seed, "walk": walk}
    result = MazeRun(pd.DataFrame(scores), steps(dataset, responses), trained, dataset, about)
    result.deliver(plot, save)
    return result
