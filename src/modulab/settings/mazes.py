"""Settings of the maze study."""

import math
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
    blocks,
    is_name_or_import_path,
    parse,
    within,
)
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
ONE_OR_MANY = BeforeValidator(lambda value: [value] if isinstance(value, int | str) else value)


def in_paper_range(labels: dict[str, Any]) -> bool:
    """For a point of a sweep."""
    return labels["level"] in MazeStudy.in_range(labels["factor"])


class MazeSettings(Section):
    doors: Doors = 5
    length: Length = 5
    context_mazes: Mazes = 10
    independent_mazes: Mazes = 10
    wait_in_blank_rooms: bool = False
    shift_independent_mazes: bool = False

    @property
    def shapes(self) -> list[tuple[int, ...]]:
        """Of the training and the test inputs."""
        size = self.length + 3, 2 * self.doors + self.context_mazes + self.independent_mazes + 1
        training = self.doors * (self.context_mazes + 1) + self.independent_mazes
        return [(training, *size), (self.doors * self.independent_mazes, *size)]

    @model_validator(mode="after")
    def _fits_in_memory(self) -> Self:
        if (marks := sum(map(math.prod, self.shapes))) > MAX_MARKS:
            raise ValueError(
                f"these doors, length and mazes give {marks:,} marks; the limit is {MAX_MARKS:,}"
            )
        return self


def refuse_unused(options: dict[str, Any]) -> None:
    """Of Morphognosis's options, as one file or command gives them."""
    if options.get("classifier") and (unused := [name for name in WEKA_OPTIONS if name in options]):
        raise InputError(
            f"{' and '.join(unused)} would be ignored: a classifier takes classifier_options"
        )
    if options.get("classifier_options") and not options.get("classifier"):
        raise InputError("classifier_options would be ignored: there is no classifier")


class NearestOptions(Section):
    durations: Durations | None = None


class MorphognosisOptions(NearestOptions):
    hidden: Annotated[list[Units], ONE_OR_MANY, Field(max_length=16)] = [50]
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


class KerasOptions(Section):
    units: Annotated[Whole, within(1, 512)] = 32
    learning_rate: Annotated[Real, within(1e-9, 1)] = 0.01
    epochs: Epochs = 500


class TransformerOptions(KerasOptions):
    layers: Annotated[Whole, within(1, 8)] = 2
    heads: Annotated[Whole, within(1, 16)] = 4


# Import strings, so that editing one learner leaves the others' digests alone.
BUILT_IN: dict[str, tuple[str, type[Section]]] = {
    "morphognosis": ("modulab.mazes.learners.morphognosis:Morphognosis", MorphognosisOptions),
    "lstm": ("modulab.mazes.learners.lstm:LSTM", LSTMOptions),
    "nearest": ("modulab.mazes.learners.nearest:Nearest", NearestOptions),
    "gru": ("modulab.mazes.learners.newer:GRU", KerasOptions),
    "tcn": ("modulab.mazes.learners.newer:TCN", KerasOptions),
    "transformer": ("modulab.mazes.learners.newer:Transformer", TransformerOptions),
}


def resolve_learner(name: str, options: dict[str, Any]) -> tuple[str, dict[str, Any]]:
    """A learner's import path and its options, with a built-in learner's defaults filled in."""
    name = is_name_or_import_path(name, list(BUILT_IN))
    if name not in BUILT_IN:
        return name, options
    import_path, section = BUILT_IN[name]
    parsed = parse(section, options)
    return import_path, parsed.model_dump(
        exclude={*WEKA_OPTIONS} if options.get("classifier") else None
    )


class LearnerSettings(Section):
    learner: Annotated[str, AfterValidator(lambda v: is_name_or_import_path(v, list(BUILT_IN)))]
    options: dict[str, Any]

    @model_validator(mode="after")
    def _resolves(self) -> Self:
        resolve_learner(self.learner, self.options)
        return self

    @property
    def resolved(self) -> tuple[str, dict[str, Any]]:
        return resolve_learner(self.learner, self.options)

    @property
    def code(self) -> list[str]:
        """What it loads by import path."""
        import_path, options = self.resolved
        classifier = options.get("classifier") if self.learner in BUILT_IN else None
        return [import_path, *filter(None, [classifier])]


def _learners(entries: Any) -> Any:
    """Read `label: {learner: ..., option: ...}`. The label is the default learner."""
    if not isinstance(entries, dict):
        return entries
    learners = {}
    entries = dict.fromkeys(PAPER_LEARNERS) | entries
    for label, entry in entries.items():
        if isinstance(entry, dict) and set(entry) != {"learner", "options"}:
            options = {key: value for key, value in entry.items() if key != "learner"}
            entry = {"learner": entry.get("learner", label), "options": options}
        if entry is not False:
            learners[label] = {"learner": label, "options": {}} if entry in (None, True) else entry
    return learners


POINTS = (Field(min_length=1, max_length=100), AfterValidator(lambda points: sorted(set(points))))


class Centre(Section):
    doors: Doors = MazeSettings.model_fields["doors"].default
    mazes: Mazes = MazeSettings.model_fields["context_mazes"].default
    length: Length = MazeSettings.model_fields["length"].default


class Sweeps(Section):
    doors: Annotated[list[Doors], *POINTS] = [2, 3, 4, 5, 7]
    mazes: Annotated[list[Mazes], *POINTS] = [5, 10, 12, 15, 20]
    length: Annotated[list[Length], *POINTS] = [3, 5, 6, 8, 10, 12]


class Ablations(Section):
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
        return dict.fromkeys(PAPER_LEARNERS, False) | {
            label: {"learner": each.learner} | each.resolved[1] for label, each in learners.items()
        }

    @property
    def dataset(self) -> MazeSettings:
        """At the centre."""
        values = self.model_dump(include={"wait_in_blank_rooms", "shift_independent_mazes"})
        values |= dict.fromkeys(["context_mazes", "independent_mazes"], self.centre.mazes)
        return parse(MazeSettings, values | self.centre.model_dump(exclude={"mazes"}))

    @staticmethod
    def in_range(sweep: str) -> range:
        low, high = PAPER_RANGES[sweep.rpartition(".")[2]]
        return range(low, high + 1)


class MazePoint(MazeStudy):
    """The study's settings at one point of an experiment."""

    learner: str | None = None  # the only one to run: a label, a built-in name or an import path

    @property
    def chosen(self) -> dict[str, LearnerSettings]:
        if self.learner is None:
            return self.learners
        listed = self.learners.get(self.learner)
        entry = {"learner": self.learner, "options": {}}
        return {self.learner: listed or parse(LearnerSettings, entry)}

    @model_validator(mode="after")
    def _can_be_run(self) -> Self:
        shapes = self.dataset.shapes
        for learner in self.chosen.values():
            options = learner.resolved[1]
            for shape in shapes if learner.learner in ("morphognosis", "nearest") else ():
                window_spans(shape, options["durations"], bool(options.get("classifier")))
        return self

    @property
    def seed_blocks(self) -> list[list[int]]:
        return blocks(self.seed, self.trials, self.trials_per_job)

    @property
    def essence(self) -> tuple[Any, ...]:
        """Equal where two points give the same trials."""
        return self.dataset, [each.resolved for each in self.chosen.values()], self.seed
