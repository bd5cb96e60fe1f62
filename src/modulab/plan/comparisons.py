"""Which of an experiment's simulations a claim in the settings compares."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from modulab.errors import InputError
from modulab.plan.design import Design, label_of
from modulab.plan.distinct import TABLE_DIGITS
from modulab.plan.simulation import Simulation, work_of
from modulab.settings.base import did_you_mean
from modulab.settings.claims import DeclaredClaim
from modulab.settings.mazes import MazeStudy

NAMES = ("case", "learner", "factor")  # labels that are text, even if they look like numbers
MOST_LEVELS_LISTED = 12

type Labels = dict[str, str]  # by column of the experiment's table, what `label_text` must give


class Comparison(NamedTuple):
    """A claim, with its two sides as they stand in its experiment's table."""

    name: str
    claim: DeclaredClaim
    study: str
    higher: Labels
    than: Labels
    not_results: tuple[str, ...]  # the table's columns that only say which row is which

    def among(self, simulations: Iterable[Simulation]) -> list[Simulation]:
        """Those that are on either side, in their order."""
        return [
            simulation
            for simulation in simulations
            if has_labels(simulation, self.higher) or has_labels(simulation, self.than)
        ]


def label_text(column: str, label: Any) -> str:
    """The same text for a label in the plan and for its cell in a table, which rounds numbers."""
    if column in NAMES:
        return str(label)
    try:
        number = float(str(label))
    except ValueError:
        return str(label)
    return f"{number:.0f}" if number.is_integer() else f"{number:.{TABLE_DIGITS}g}"


def has_labels(simulation: Simulation, labels: Labels) -> bool:
    """Whether the simulation is at these levels, which are compared as text."""
    return all(label_text(key, simulation.labels[key]) == text for key, text in labels.items())


def label_columns(design: Design) -> list[str]:
    """The columns that tell the points of an experiment's table apart."""
    columns = list(design.points[0].labels)
    if design.experiment.study == "mazes" and "learner" not in columns:
        columns.append("learner")
    return columns


def _refuse_unknown_level(key: str, text: str, levels: Iterable[str]) -> None:
    known = list(dict.fromkeys(levels))
    if text not in known:
        listed = ", ".join(map(repr, known[:MOST_LEVELS_LISTED]))
        more = " and more" if len(known) > MOST_LEVELS_LISTED else ""
        raise InputError(f"no point has {key} {text!r}; there are {listed}{more}")


def _labels(design: Design, selection: dict[str, Any]) -> Labels:
    """A selection in the table's terms. There, a key of `each` is a `factor` with a `level`."""
    columns = label_columns(design)
    labels: Labels = {}
    for key, level in selection.items():
        if key in design.each:
            if "factor" in labels:
                raise InputError("`each` changes one key at a time, so name only one of them")
            text = label_text("level", label_of(level))
            levels = [label_text("level", label_of(each)) for each in design.each[key]]
            labels |= {"factor": key, "level": text}
        elif key in columns:
            text = label_text(key, level if key == "case" else label_of(level))
            levels = [label_text(key, each.labels[key]) for each in design.simulations]
            labels[key] = text
        else:
            known = ", ".join([*design.each, *columns]) or "none, since it has one point"
            raise InputError(f"{design.name} has no label {key!r}; it has {known}")
        _refuse_unknown_level(key, text, levels)
    return labels


def _side(design: Design, selection: dict[str, Any]) -> Labels:
    """The labels of one side. Each seed's mean is taken over its points, so they must be alike."""
    labels = _labels(design, selection)
    selected = [each for each in design.simulations if has_labels(each, labels)]
    if not selected:
        raise InputError("no point has these labels together")
    seeds_of_each_point = {seeds for _, seeds in work_of(selected)}
    if len(seeds_of_each_point) > 1:
        raise InputError(
            "it takes in points with different seeds or counts, which cannot be averaged seed by "
            "seed; give them the same, or add a label"
        )
    return labels


def _single_runs(design: Design, labels: Labels) -> set[tuple[str, int]]:
    """Each run or trial of one side, as what it computes and its seed."""
    selected = [each for each in design.simulations if has_labels(each, labels)]
    runs: set[tuple[str, int]] = set()
    for work, seeds in work_of(selected):
        runs.update((work, seed) for seed in seeds)
    return runs


def _not_results(design: Design) -> tuple[str, ...]:
    return (*label_columns(design), "seed", "seed_in_run")


def _refuse_what_is_no_measure(design: Design, measure: str) -> None:
    """What/where's columns depend on the network, and `project.checks.rehearse` finds those."""
    if measure in _not_results(design):
        raise InputError(f"{measure} is a label of the table's rows, not a result")
    if design.experiment.study == "mazes" and measure not in MazeStudy.MEASURES:
        raise InputError(f"a maze experiment has {' and '.join(MazeStudy.MEASURES)}, not {measure}")


@contextmanager
def _blaming(name: str, key: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"claims.{name}.{key}: {error}") from None


def comparison(name: str, claim: DeclaredClaim, designs: dict[str, Design]) -> Comparison:
    """Resolve a claim, or raise an InputError that names its key at fault."""
    with _blaming(name, "experiment"):
        if claim.experiment not in designs:
            hint = f"; {did_you_mean(claim.experiment, list(designs))}" if designs else ""
            raise InputError(f"there is no experiment {claim.experiment!r}{hint}")
    design = designs[claim.experiment]
    with _blaming(name, "measure"):
        _refuse_what_is_no_measure(design, claim.measure)
    with _blaming(name, "higher"):
        higher = _side(design, claim.higher)
    with _blaming(name, "than"):
        than = _side(design, claim.than)
        if _single_runs(design, higher) & _single_runs(design, than):
            raise InputError("it shares simulations with `higher`; add a label that parts them")
    return Comparison(name, claim, design.experiment.study, higher, than, _not_results(design))
