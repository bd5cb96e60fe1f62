"""Settings of the maze study."""

import math
import numbers
from functools import cached_property
from typing import Annotated, Any, ClassVar, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, field_serializer, model_validator

from modulab.errors import InputError
from modulab.settings.base import (
    ANY_CASE,
    ImportPath,
    Real,
    Section,
    Seed,
    Share,
    Whole,
    is_name_or_import_path,
    parse,
    within,
)
from modulab.settings.own_code import Reads
from modulab.settings.window import window_spans

MAX_MARKS = 20_000_000  # in one data set; the central setting has 28,520
WEKA_OPTIONS = ("hidden", "learning_rate", "momentum", "epochs", "network_seed")
# What the author's script covers. Sweep points outside are marked, and left out of verdicts.
PAPER_RANGES = {"doors": (2, 5), "mazes": (10, 15), "length": (5, 10)}
PAPER_LEARNERS = ("morphognosis", "lstm")

Doors = Annotated[Whole, within(1, 100)]
Length = Annotated[Whole, within(0, 200)]
Mazes = Annotated[Whole, within(1, 1000)]
Epochs = Annotated[Whole, within(1, 1_000_000)]
Units = Annotated[Whole, within(1, 4096)]
Durations = Annotated[list[Annotated[Whole, within(1, 1000)]], Field(min_length=1, max_length=250)]


def _as_layers(value: Any) -> Any:
    """One number stands for one hidden layer."""
    return [value] if isinstance(value, numbers.Number | str) else value


def in_paper_range(labels: dict[str, Any]) -> bool:
    """Whether a sweep's point, labelled by its `factor` and `level`, is in the author's range."""
    low, high = PAPER_RANGES[labels["factor"].removeprefix("centre.")]
    return low <= labels["level"] <= high


class MazeSettings(Section):
    """The sizes of one data set."""

    doors: Doors = 5
    length: Length = 5
    context_mazes: Mazes = 10
    independent_mazes: Mazes = 10
    wait_in_blank_rooms: bool = False
    shift_independent_mazes: bool = False

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        """[sequence, step, mark] of the training inputs, and of the test inputs."""
        steps = self.length + 3
        marks = 2 * self.doors + self.context_mazes + self.independent_mazes + 1
        training = self.doors * (self.context_mazes + 1) + self.independent_mazes
        testing = self.doors * self.independent_mazes
        return [(training, steps, marks), (testing, steps, marks)]

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        marks = sum(math.prod(shape) for shape in self.shapes)
        if marks > MAX_MARKS:
            raise ValueError(
                f"these doors, length and mazes give {marks:,} marks; the limit is {MAX_MARKS:,}"
            )
        return self


def refuse_unused(options: dict[str, Any]) -> None:
    """Refuse any of Morphognosis's options, from one file or command, that would do nothing."""
    unused = [name for name in WEKA_OPTIONS if name in options]
    if options.get("classifier") and unused:
        raise InputError(
            f"{' and '.join(unused)} would be ignored: a classifier takes classifier_options"
        )
    if options.get("classifier_options") and not options.get("classifier"):
        raise InputError("classifier_options would be ignored: there is no classifier")


class NearestOptions(Section):
    durations: Durations | None = None


class MorphognosisOptions(NearestOptions):
    hidden: Annotated[list[Units], BeforeValidator(_as_layers), Field(max_length=16)] = [50]
    learning_rate: Annotated[Real, within(1e-9, 1)] = 0.1
    momentum: Share = 0.2
    epochs: Epochs = 5000
    network_seed: Seed = 0
    networks: Annotated[Literal["both", "history", "current"], ANY_CASE] = "both"
    precision: Annotated[Literal["float32", "float64"], ANY_CASE] = "float32"
    classifier: ImportPath | None = None
    classifier_options: dict[str, Any] = {}


class LSTMOptions(Section):
    units: Annotated[Whole, within(1, 1024)] = 128
    learning_rate: Annotated[Real, within(1e-9, 1)] = 0.001
    epochs: Epochs = 1000
    gates: Annotated[Literal["hard", "sigmoid"], ANY_CASE] = "hard"


class NewerOptions(Section):
    units: Annotated[Whole, within(1, 512)] = 32
    learning_rate: Annotated[Real, within(1e-9, 1)] = 0.01
    epochs: Epochs = 500


class TransformerOptions(NewerOptions):
    layers: Annotated[Whole, within(1, 8)] = 2
    heads: Annotated[Whole, within(1, 16)] = 4


# Import strings, so that editing one learner leaves the others' digests alone.
BUILT_IN: dict[str, tuple[str, type[Section]]] = {
    "morphognosis": ("modulab.mazes.learners.morphognosis:Morphognosis", MorphognosisOptions),
    "lstm": ("modulab.mazes.learners.lstm:LSTM", LSTMOptions),
    "nearest": ("modulab.mazes.learners.nearest:Nearest", NearestOptions),
    "gru": ("modulab.mazes.learners.newer:GRU", NewerOptions),
    "tcn": ("modulab.mazes.learners.newer:TCN", NewerOptions),
    "transformer": ("modulab.mazes.learners.newer:Transformer", TransformerOptions),
}


def resolve_learner(name: str, options: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A learner's import path and its options, with a built-in learner's defaults filled in."""
    name = is_name_or_import_path(name, list(BUILT_IN))
    if name not in BUILT_IN:
        return name, options
    import_path, section = BUILT_IN[name]
    unread = set(WEKA_OPTIONS) if options.get("classifier") else set()
    return import_path, parse(section, options).model_dump(exclude=unread)


class LearnerSettings(Section):
    """One learner: a built-in name or an import path, with its options."""

    learner: Annotated[str, AfterValidator(lambda v: is_name_or_import_path(v, list(BUILT_IN)))]
    options: dict[str, Any]
    reads: Reads = None

    @model_validator(mode="after")
    def _resolves(self) -> Self:
        resolve_learner(self.learner, self.options)
        return self

    @cached_property
    def resolved(self) -> tuple[str, dict[str, Any]]:
        """Its import path, and its options with the defaults filled in."""
        return resolve_learner(self.learner, self.options)

    @property
    def code(self) -> list[str]:
        """All that it loads by import path: itself, and any classifier inside it."""
        import_path, options = self.resolved
        if self.learner in BUILT_IN and options.get("classifier"):
            return [import_path, options["classifier"]]
        return [import_path]


def _learner(label: str, entry: Any) -> Any:
    """Read `{learner: ..., reads: ..., option: ...}`. The label is the default learner."""
    if entry is None or entry is True:
        return {"learner": label, "options": {}}
    if not isinstance(entry, dict):
        return entry
    options = dict(entry)
    learner = options.pop("learner", label)
    reads = options.pop("reads", None)
    if "learner" in entry and options.keys() == {"options"}:  # as format 1 stored it
        options = options["options"]
    return {"learner": learner, "options": options, "reads": reads}


def _learners(entries: Any) -> Any:
    """The paper's two learners are there unless they are set to false."""
    if not isinstance(entries, dict):
        return entries
    entries = dict.fromkeys(PAPER_LEARNERS) | entries
    return {label: _learner(label, entry) for label, entry in entries.items() if entry is not False}


POINTS = (Field(min_length=1, max_length=100), AfterValidator(lambda points: sorted(set(points))))


class Centre(Section):
    """What a sweep holds fixed."""

    doors: Doors = MazeSettings.model_fields["doors"].default
    mazes: Mazes = MazeSettings.model_fields["context_mazes"].default
    length: Length = MazeSettings.model_fields["length"].default


class Sweeps(Section):
    doors: Annotated[list[Doors], *POINTS] = [2, 3, 4, 5, 7]
    mazes: Annotated[list[Mazes], *POINTS] = [5, 10, 12, 15, 20]
    length: Annotated[list[Length], *POINTS] = [3, 5, 6, 8, 10, 12]


class Ablations(Section):
    """The levels that the experiment `ablations` tries."""

    doors: Annotated[list[Doors], *POINTS] = [2, 5]
    hidden: Units = 100
    lstm_epochs: Epochs = 3000
    mlp_iterations: Epochs = 200


class MazeStudy(Section):
    # The columns that an experiment's figure shows: their labels, and whether they are shares.
    MEASURES: ClassVar = {
        "train_solved": ("Training sequences correct", True),
        "test_solved": ("Test sequences correct", True),
    }

    seed: Seed = 4517
    trials: Annotated[Whole, within(2, 10_000)] = 25
    trials_per_job: Annotated[Whole, within(1, 100)] = 25
    centre: Centre = Centre()
    sweeps: Sweeps = Sweeps()
    learners: Annotated[
        dict[str, LearnerSettings], BeforeValidator(_learners), Field(min_length=1, max_length=30)
    ] = Field(default={}, validate_default=True)
    wait_in_blank_rooms: bool = False
    shift_independent_mazes: bool = False
    ablations: Ablations = Ablations()

    @field_serializer("learners")
    def _as_they_are_written(self, learners: dict[str, LearnerSettings]) -> dict[str, Any]:
        written: dict[str, Any] = dict.fromkeys(PAPER_LEARNERS, False)
        for label, learner in learners.items():
            _, options = learner.resolved
            written[label] = {"learner": learner.learner} | options
            if learner.reads is not None:
                written[label]["reads"] = learner.reads
        return written

    def counts_in_force(self) -> dict[str, int]:
        """The counts that another key overrides. This study has none."""
        return {}

    @cached_property
    def dataset(self) -> MazeSettings:
        """The data set at the centre of the sweeps."""
        values = {
            "doors": self.centre.doors,
            "length": self.centre.length,
            "context_mazes": self.centre.mazes,
            "independent_mazes": self.centre.mazes,
            "wait_in_blank_rooms": self.wait_in_blank_rooms,
            "shift_independent_mazes": self.shift_independent_mazes,
        }
        return parse(MazeSettings, values)


class MazePoint(MazeStudy):
    """The study's settings at one point of an experiment."""

    learner: str | None = None  # the only one to run: a label, a built-in name or an import path

    @cached_property
    def chosen(self) -> dict[str, LearnerSettings]:
        """The learners that this point runs, by label."""
        if self.learner is None:
            return self.learners
        for label in (self.learner, self.learner.lower()):
            if label in self.learners:
                return {self.learner: self.learners[label]}
        return {self.learner: parse(LearnerSettings, {"learner": self.learner, "options": {}})}

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        shapes = self.dataset.shapes
        for learner in self.chosen.values():
            if learner.learner not in ("morphognosis", "nearest"):
                continue
            _, options = learner.resolved
            for shape in shapes:  # this refuses windows that would be too large
                window_spans(shape, options["durations"], dense=bool(options.get("classifier")))
        return self
