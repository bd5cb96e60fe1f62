"""Refusing an experiment that would not test what it says.

A key that its network never reads would be drawn as a flat line, and two points with one label
would be pooled. A key may still matter to only some cases, as in the papers' crossed designs.
"""

from collections.abc import Callable, Iterable
from typing import Any

from modulab.errors import InputError
from modulab.plan.design import Design, label_of
from modulab.plan.simulation import work_of
from modulab.plan.whatwhere import run_count
from modulab.settings.base import changed
from modulab.settings.experiments import Changes

TABLE_DIGITS = 5  # a table holds a number to this many
NO_RESULT = (".reads", "_per_job")  # these keys say only when and how to run


def refuse_indistinct(design: Design) -> None:
    """Raise an InputError that names the first key, case or label at fault."""
    for key, levels in (design.vary | design.each).items():
        _refuse_levels_with_one_label(key, levels)
        _refuse_levels_with_one_simulation(design, key, levels)
    _refuse_cases_with_one_simulation(design)
    for name, case in zip(design.case_names, design.cases, strict=True):
        _refuse_unread_keys(design, name, case)
    _refuse_cases_with_one_label(design)
    _refuse_shared_seeds(design)
    if design.experiment.under != "papers":  # those have landscapes and tunings, which read more
        _refuse_unread_set_keys(design)


def _as_written(label: Any) -> str:
    return f"{label:.{TABLE_DIGITS}g}" if isinstance(label, float) else str(label)


def _refuse_levels_with_one_label(key: str, levels: list[Any]) -> None:
    """Levels that a table would write alike, such as 0.200001 and 0.200002, would be pooled."""
    seen: dict[str, Any] = {}
    for level in levels:
        label = _as_written(label_of(level))
        if label in seen:
            raise InputError(
                f"{key}: the levels {seen[label]!r} and {level!r} would both be labelled {label}"
            )
        seen[label] = level


def _refuse_cases_with_one_label(design: Design) -> None:
    """Maze cases may share a name if they run different learners, which have a column too."""
    case_of: dict[tuple[str, str], Changes] = {}  # by name and learner
    for point in design.points:
        name = point.labels.get("case", "")
        learners = point.settings.chosen if design.experiment.study == "mazes" else [""]
        for learner in learners:
            if case_of.setdefault((name, learner), point.case) != point.case:
                raise InputError(f"two cases are labelled {name!r}; give each its own `name`")


def _never_parted(
    count: int, contexts: Iterable[Changes], work: Callable[[int, Changes], frozenset]
) -> list[int]:
    """Of `count` alternatives, some that do the same work in every context. Empty if none do."""
    alike = [list(range(count))] if count > 1 else []
    for context in contexts:
        if not alike:
            break
        by_work: dict[tuple, list[int]] = {}
        for group, members in enumerate(alike):
            for member in members:
                by_work.setdefault((group, work(member, context)), []).append(member)
        alike = [members for members in by_work.values() if len(members) > 1]
    return alike[0] if alike else []


def _work_if_possible(design: Design, changes: Changes) -> frozenset:
    """A sample may leave out a combination that cannot be run. That one is unlike any other."""
    try:
        return design.work_at(changes)
    except InputError as error:
        return frozenset([str(error)])


def _without_repeats(contexts: Iterable[Changes]) -> list[Changes]:
    return list({repr(context): context for context in contexts}.values())


def _refuse_levels_with_one_simulation(design: Design, key: str, levels: list[Any]) -> None:
    """Each two levels must differ in their work at some combination of the cases and other keys."""
    contexts = []
    for point in design.points:
        if key in point.levels:
            others = {other: level for other, level in point.levels.items() if other != key}
            contexts.append(point.case | others)

    def work(level: int, context: Changes) -> frozenset:
        return _work_if_possible(design, context | {key: levels[level]})

    alike = _never_parted(len(levels), _without_repeats(contexts), work)
    if len(alike) == len(levels):
        raise InputError(f"{key} changes no simulation here, since nothing that is run reads it")
    if alike:
        first, second = levels[alike[0]], levels[alike[1]]
        raise InputError(f"{key}: the levels {first!r} and {second!r} give the same simulations")


def _refuse_cases_with_one_simulation(design: Design) -> None:
    """Each two cases must differ in their work at some combination of levels."""

    def work(case: int, context: Changes) -> frozenset:
        return _work_if_possible(design, design.cases[case] | context)

    contexts = _without_repeats(point.levels for point in design.points)
    alike = _never_parted(len(design.cases), contexts, work)
    if alike:
        first, second = design.case_names[alike[0]], design.case_names[alike[1]]
        raise InputError(f"the cases {first!r} and {second!r} give the same simulations")


def _refuse_unread_keys(design: Design, name: str, case: Changes) -> None:
    """A key that changes the case's settings must change its simulations too."""
    contexts = _without_repeats(point.levels for point in design.points)
    for key in case:
        if key.endswith(NO_RESULT):
            continue
        without = {other: value for other, value in case.items() if other != key}
        if not any(_matters(design, case | context, without | context) for context in contexts):
            raise InputError(f"case {name!r}: {key} changes no simulation, since nothing reads it")


def _refuse_unread_set_keys(design: Design) -> None:
    """Such as `gating` where `network` was forgotten, so that the basic network would be run."""
    points = [point.case | point.levels for point in design.points]
    for key in design.experiment.set:
        if key.endswith(NO_RESULT):
            continue
        rest = {other: value for other, value in design.experiment.set.items() if other != key}
        try:
            without = Design(design.name, changed(design.experiment, set=rest), design.study)
        except InputError:  # the others need it
            continue
        if (without.vary, without.each) != (design.vary, design.each):
            continue
        if any(_work_if_possible(without, point) != design.work_at(point) for point in points):
            continue
        if any(_spelled_out(without, point) != _spelled_out(design, point) for point in points):
            raise InputError(
                f"set: {key} changes no simulation, since nothing that is run reads it"
            )


def _refuse_shared_seeds(design: Design) -> None:
    """Run k takes `seed` + k, so levels of `seed` that lie close are mostly the same runs."""
    first_seeds: dict[tuple[str, int], int] = {}  # by the work that a seed is used for
    for point in design.points:
        for work, seeds in work_of(design.simulations_at(point.settings, {})):
            for seed in seeds:
                other = first_seeds.setdefault((work, seed), point.settings.seed)
                if other != point.settings.seed:
                    raise InputError(
                        f"seed: {other} and {point.settings.seed} would share runs, since run k "
                        "takes seed + k; set them further apart than the number of runs"
                    )


def _matters(design: Design, with_key: Changes, without_key: Changes) -> bool:
    """A key that only repeats the usual value is harmless, so it counts as mattering."""
    if _work_if_possible(design, with_key) != _work_if_possible(design, without_key):
        return True
    return _spelled_out(design, with_key) == _spelled_out(design, without_key)


def _spelled_out(design: Design, changes: Changes) -> dict[str, Any]:
    """A point's settings, with the usual value of each key that may be left empty."""
    settings = design.settings_at(changes)
    values = settings.model_dump()
    if design.experiment.study == "mazes":
        for label, learner in settings.chosen.items():
            values["learners"][label] = learner.resolved
        return values | {"learner": list(settings.chosen)}
    return values | {"runs": run_count(settings), "target_offset": settings.trained.target_offset}
