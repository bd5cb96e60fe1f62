"""An experiment's design: from what its settings declare to its points.

A point is one combination of a case and of levels. `$key` stands for the study's setting.
"""

import math
import re
from collections.abc import Iterator
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from modulab.errors import InputError
from modulab.plan import mazes, whatwhere
from modulab.plan.sampling import balanced_sample
from modulab.plan.simulation import Simulation, work_of
from modulab.settings.base import did_you_mean, parse
from modulab.settings.experiments import MAX_POINTS, Changes, Experiment, dotted
from modulab.settings.files import merged
from modulab.settings.mazes import BUILT_IN, MazePoint, MazeStudy
from modulab.settings.whatwhere import WhatWherePoint, WhatWhereStudy

REFERENCE = re.compile(r"\$(\w+(?:\.\w+)*)")


class Point(NamedTuple):
    case: Changes  # empty if the experiment has no cases
    levels: Changes  # of the keys in `vary`, and of the one key in `each`
    labels: dict[str, Any]  # its columns in the experiment's table
    settings: Any  # a MazePoint or a WhatWherePoint


def _applied(values: dict[str, Any], changes: Changes) -> dict[str, Any]:
    """Nested settings, with changes by dotted key."""
    for key, value in changes.items():
        for part in reversed(key.split(".")):
            value = {part: value}
        values = merged(values, value)
    return values


def _looked_up(values: Any, key: str) -> Any:
    for part in key.split("."):
        if not isinstance(values, dict):
            raise InputError(f"${key} names no setting")
        if part not in values:
            raise InputError(f"${key} names no setting; {did_you_mean(part, list(values))}")
        values = values[part]
    return values


def _key_referred_to(value: Any) -> str | None:
    reference = REFERENCE.fullmatch(value) if isinstance(value, str) else None
    return reference[1] if reference else None


def label_of(level: Any) -> Any:
    """How a level stands in a table."""
    if isinstance(level, str):
        return REFERENCE.sub(r"as \1", level)
    if isinstance(level, int | float):
        return level
    return str(level).replace("None", "none")


class Design:
    """One experiment, laid over its study's settings."""

    def __init__(self, name: str, experiment: Experiment, study: MazeStudy | WhatWhereStudy):
        self.name = name
        self.experiment = experiment
        self.study = study
        self._counts = study.counts_in_force()
        usual = self._with_our_learners(study.model_dump())
        fixed = {key: self._resolved(value, usual) for key, value in experiment.set.items()}
        self._base = _applied(usual, fixed)  # what every point starts from
        self.vary = {key: self._levels(key, given) for key, given in experiment.vary.items()}
        self.each = {key: self._levels(key, given) for key, given in experiment.each.items()}
        self.cases = [
            {key: value for key, value in case.items() if key != "name"}
            for case in experiment.cases
        ]
        self._refuse_keys_given_twice()
        self._refuse_too_many_points()

    def _with_our_learners(self, usual: dict[str, Any]) -> dict[str, Any]:
        """Our experiments mean the built-in learner that they name, whoever has taken its label."""
        if self.experiment.under == "experiments" or self.experiment.study != "mazes":
            return usual
        for changes in (self.experiment.set, *self.experiment.cases):
            label = str(changes.get("learner"))
            listed = usual["learners"].get(label)
            if label in BUILT_IN and listed and listed["learner"] != label:
                usual["learners"][label] = {"learner": label}
        return usual

    def _resolved(self, value: Any, values: dict[str, Any]) -> Any:
        """The value itself, or the setting that `$key` stands for."""
        key = _key_referred_to(value)
        if key is None:
            return value
        found = _looked_up(values, key)
        if key in self._counts and (found is None or key.startswith("counts.")):
            return self._counts[key]
        return found

    def _levels(self, key: str, given: Any) -> list[Any]:
        """A key's levels, without repeats. A `$key` that is a list gives all its items."""
        if _key_referred_to(given):
            given = [given]
        if not isinstance(given, list) or not given:
            raise InputError(f"{key}: needs a list of levels, not {given!r}")
        if len(given) > MAX_POINTS:
            raise InputError(f"{key}: has {len(given):,} levels; the limit is {MAX_POINTS:,}")
        levels: list[Any] = []
        for level in given:
            referred = _key_referred_to(level)
            if referred is None or referred in self.experiment.vary:
                found = [level]  # a varied key has its value only at each point
            else:
                value = self._resolved(level, self._base)
                found = value if isinstance(value, list) else [value]
            for value in found:
                if value not in levels:
                    levels.append(value)
        if not levels:
            raise InputError(f"{key}: needs a list of levels, and {given[0]} is empty")
        return levels

    def _refuse_keys_given_twice(self) -> None:
        """One of the two would win without a word."""
        in_cases = {key for case in self.cases for key in dotted(case)}
        for key in self.vary:
            if key in self.each or key in dotted(self.experiment.set):
                raise InputError(f"{key} is in `vary`, so it cannot be in `set` or `each` too")
        varied = [*self.vary, *self.each]
        for key in varied:
            section = "vary" if key in self.vary else "each"
            if key in in_cases:
                raise InputError(f"{key} is in `{section}`, so it cannot be in `cases` too")
            for other in [*varied, *sorted(in_cases)]:
                if other.startswith(f"{key}."):
                    raise InputError(
                        f"{key} is in `{section}`, so {other} cannot vary apart from it"
                    )

    def _refuse_too_many_points(self) -> None:
        combinations = math.prod(len(levels) for levels in self.vary.values())
        taken = self.experiment.sample or combinations
        if taken > combinations:
            raise InputError(f"sample: `vary` has only {combinations:,} combinations")
        single_changes = sum(len(levels) for levels in self.each.values())
        points = taken * max(1, single_changes) * max(1, len(self.cases))
        if points > MAX_POINTS:
            raise InputError(f"it has {points:,} points; the limit is {MAX_POINTS:,}. Try `sample`")

    def _crossed(self) -> Iterator[Changes]:
        """Each combination of the levels in `vary`, or those of the sample."""
        sizes = [len(levels) for levels in self.vary.values()]
        rows: Any = product(*(range(size) for size in sizes))
        if self.experiment.sample:
            rows = balanced_sample(sizes, self.experiment.sample, self._base["seed"])
        for row in rows:
            yield {key: self.vary[key][level] for key, level in zip(self.vary, row, strict=True)}

    def _single_changes(self) -> list[Changes]:
        """One key of `each` at a time."""
        changes = [{key: level} for key, levels in self.each.items() for level in levels]
        return changes or [{}]

    @cached_property
    def case_names(self) -> list[str]:
        """A case with no `name` is called by its values, and by their keys if those differ."""
        have_the_same_keys = len({tuple(case) for case in self.cases}) == 1
        names = []
        for declared, case in zip(self.experiment.cases, self.cases, strict=True):
            name = declared.get("name")
            if isinstance(name, bool):
                raise InputError(f"a case's name was read as {str(name).lower()}; put it in quotes")
            if name is None or name == "":
                parts = [
                    str(value) if have_the_same_keys else f"{key} {value}"
                    for key, value in case.items()
                ]
                name = ", ".join(parts) or "as usual"
            names.append(REFERENCE.sub(self._value_as_text, str(name)))
        return names

    def _value_as_text(self, reference: re.Match[str]) -> str:
        """In a name, a `$` that starts no setting's key is only text."""
        if reference[1].partition(".")[0] not in self._base:
            return reference[0]
        return str(self._resolved(reference[0], self._base))

    def settings_at(self, changes: Changes) -> Any:
        """The study's settings with `set` and these changes, as a MazePoint or WhatWherePoint."""
        plain = {key: value for key, value in changes.items() if not _key_referred_to(value)}
        values = _applied(self._base, plain)
        referring = {key: value for key, value in changes.items() if key not in plain}
        resolved = {key: self._resolved(value, values) for key, value in referring.items()}
        values = _applied(values, resolved)
        return parse(MazePoint if self.experiment.study == "mazes" else WhatWherePoint, values)

    def simulations_at(self, settings: Any, labels: dict[str, Any]) -> list[Simulation]:
        """The trials or the evolutions at one point."""
        if self.experiment.study == "mazes":
            return mazes.trials(self.name, settings, labels)
        return whatwhere.evolutions(self.name, settings, labels)

    def work_at(self, changes: Changes) -> frozenset:
        """Equal for two sets of changes that lead to the same simulations."""
        return work_of(self.simulations_at(self.settings_at(changes), {}))

    def _point(self, case: Changes, case_name: str, crossed: Changes, single: Changes) -> Point:
        """The point for a case, a combination from `vary` and at most one change from `each`."""
        settings = self.settings_at(case | crossed | single)
        labels = {key: label_of(level) for key, level in crossed.items()}
        if case_name:
            labels["case"] = case_name
        for key, level in single.items():
            is_usual = work_of(self.simulations_at(settings, {})) == self.work_at(case | crossed)
            labels |= {"factor": key, "level": label_of(level), "usual": is_usual}
        return Point(case, crossed | single, labels, settings)

    @cached_property
    def points(self) -> list[Point]:
        """In the order of the experiment's table."""
        cases = list(zip(self.cases, self.case_names, strict=True)) or [({}, "")]
        return [
            self._point(case, case_name, crossed, single)
            for crossed, (case, case_name), single in product(
                self._crossed(), cases, self._single_changes()
            )
        ]

    @cached_property
    def simulations(self) -> list[Simulation]:
        """Those of all its points."""
        simulations = []
        for point in self.points:
            simulations += self.simulations_at(point.settings, point.labels)
        return simulations
