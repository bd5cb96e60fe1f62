"""An experiment is a list of changes to a study's settings. Each combination is a point."""

import math
import random
import re
from collections import Counter
from collections.abc import Iterator
from itertools import product
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import BeforeValidator, Field

from modulab.errors import InputError
from modulab.settings.base import ANY_CASE, Section, Whole, did_you_mean, parse, within
from modulab.settings.files import merged
from modulab.settings.mazes import BUILT_IN, MazePoint
from modulab.settings.whatwhere import WhatWherePoint

MAX_POINTS = 2000
POINT_TYPES: dict[str, Any] = {"mazes": MazePoint, "whatwhere": WhatWherePoint}
REFERENCE = re.compile(r"\$(\w+(?:\.\w+)*)")

Changes = dict[str, Any]  # by dotted key


def dotted(values: Any) -> Any:
    """Keys may be nested as well as dotted."""
    if not isinstance(values, dict):
        return values
    flat: Changes = {}
    for key, value in values.items():
        inner = dotted(value) if isinstance(value, dict) else {"": value}
        flat |= {f"{key}.{rest}".rstrip("."): item for rest, item in inner.items()}
    return flat


Levels = Annotated[dict[str, Any], BeforeValidator(dotted)]


class Experiment(Section):
    study: Annotated[Literal["mazes", "whatwhere"], ANY_CASE]
    under: Annotated[Literal["experiments", "papers", "beyond"], ANY_CASE] = "experiments"
    set: Changes = {}
    cases: Annotated[list[Changes], Field(max_length=MAX_POINTS)] = []
    vary: Levels = {}
    each: Levels = {}
    sample: Annotated[Whole, within(1, MAX_POINTS)] | None = None


class Point(NamedTuple):
    labels: dict[str, Any]  # its columns in the experiment's table
    settings: Any  # a MazePoint or a WhatWherePoint


def _applied(values: dict[str, Any], changes: Changes) -> dict[str, Any]:
    for key, value in changes.items():
        for part in reversed(key.split(".")):
            value = {part: value}
        values = merged(values, value)
    return values


def _looked_up(values: Any, key: str) -> Any:
    for part in key.split("."):
        if not isinstance(values, dict) or part not in values:
            hint = f"; {did_you_mean(part, list(values))}" if isinstance(values, dict) else ""
            raise InputError(f"${key} names no setting{hint}")
        values = values[part]
    return values


def _resolved(value: Any, values: dict[str, Any]) -> Any:
    """`$key` stands for the study's setting."""
    match = REFERENCE.fullmatch(value) if isinstance(value, str) else None
    return _looked_up(values, match[1]) if match else value


def _levels(key: str, given: Any, study: dict[str, Any], varied: dict[str, Any]) -> list[Any]:
    """A `$key` that is itself varied stays as it is, to take its value at each point."""
    if not (isinstance(given, list) and given) and not REFERENCE.fullmatch(str(given)):
        raise InputError(f"{key}: needs a list of levels, not {given!r}")
    levels = []
    for level in given if isinstance(given, list) else [given]:
        value = level if str(level)[1:] in varied else _resolved(level, study)
        levels += value if value is not level and isinstance(value, list) else [value]
    return list({_label(level): level for level in levels}.values())


def _label(level: Any) -> Any:
    if isinstance(level, str):
        return REFERENCE.sub(r"as \1", level)
    return level if isinstance(level, int | float) else str(level).replace("None", "none")


def balanced_sample(sizes: list[int], count: int, seed: int) -> list[tuple[int, ...]]:
    """Different combinations, with each key's levels equally often and its pairs nearly so."""
    rng = random.Random(seed)
    rows: list[tuple[int, ...]] = [()] * count

    def extended(size: int) -> list[tuple[int, ...]]:
        # Rows that are alike so far stay together, so dealing the levels in turn parts them.
        rank = {row: rng.random() for row in dict.fromkeys(rows)}
        return [(*row, turn % size) for turn, row in enumerate(sorted(rows, key=rank.__getitem__))]

    def imbalance(tried: list[tuple[int, ...]]) -> int:
        pairs = Counter((key, level, row[-1]) for row in tried for key, level in enumerate(row))
        return sum(times**2 for times in pairs.values())

    for size in sizes:
        rows = min((extended(size) for _ in range(1 + 12_800 // count)), key=imbalance)
    return sorted(rows)


def _combinations(experiment: Experiment, study: dict[str, Any]) -> Iterator[tuple[dict, Changes]]:
    """Each point's labels and changes."""
    vary, each = (
        {key: _levels(key, given, study, experiment.vary) for key, given in section.items()}
        for section in (experiment.vary, experiment.each)
    )
    if twice := vary.keys() & (each.keys() | experiment.set.keys()):
        raise InputError(f"{min(twice)} is in `vary`, so it cannot be in `set` or `each` too")
    sizes = [len(levels) for levels in vary.values()]
    count = experiment.sample or math.prod(sizes)
    if count > math.prod(sizes):
        raise InputError(f"sample: `vary` has only {math.prod(sizes):,} combinations")
    singles: list[Any] = [(key, level) for key, levels in each.items() for level in levels]
    if (points := count * max(1, len(singles)) * max(1, len(experiment.cases))) > MAX_POINTS:
        raise InputError(f"it has {points:,} points; the limit is {MAX_POINTS:,}. Try `sample`")

    sampled = experiment.sample and balanced_sample(sizes, count, study["seed"])
    for row in sampled or product(*map(range, sizes)):
        crossed = {key: vary[key][level] for key, level in zip(vary, row, strict=True)}
        for case, single in product(experiment.cases or [{}], singles or [()]):
            labels = {key: _label(level) for key, level in crossed.items()}
            changes = {key: value for key, value in case.items() if key != "name"}
            if case:
                name = str(case.get("name") or ", ".join(map(str, changes.values())))
                labels["case"] = REFERENCE.sub(lambda found: str(_resolved(found[0], study)), name)
            if single:
                labels |= {"factor": single[0], "level": _label(single[1])}
            yield labels, changes | crossed | dict([single] if single else [])


def expand(experiment: Experiment, study: Section) -> list[Point]:
    usual, points = study.model_dump(), []
    if experiment.under != "experiments":
        # Ours mean the built-in learner that they name, even if the user's has taken its label.
        for label in {str(each.get("learner")) for each in [experiment.set, *experiment.cases]} & {
            *BUILT_IN
        }:
            if (usual.get("learners", {}).get(label) or {}).get("learner", label) != label:
                usual["learners"][label] = {"learner": label}
    fixed = {key: _resolved(value, usual) for key, value in experiment.set.items()}
    base = _applied(usual, fixed)
    for labels, changes in _combinations(experiment, base):
        plain = {key: value for key, value in changes.items() if not REFERENCE.match(str(value))}
        values = _applied(base, plain)
        values = _applied(values, {key: _resolved(v, values) for key, v in changes.items()})
        points.append(Point(labels, parse(POINT_TYPES[experiment.study], values)))
        if experiment.each:
            without = {key: value for key, value in plain.items() if key != labels["factor"]}
            unchanged = parse(POINT_TYPES[experiment.study], _applied(base, without))
            labels["usual"] = unchanged.essence == points[-1].settings.essence
    return points
