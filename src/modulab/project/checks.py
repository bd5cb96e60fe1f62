"""Faults in the settings, or in the code that they name, stop a run before any job starts."""

from functools import reduce
from pathlib import Path
from typing import Any

from modulab.errors import InputError
from modulab.jobs.digests import dependencies, locate
from modulab.jobs.opened import is_needed
from modulab.jobs.plugins import load
from modulab.settings.base import parse
from modulab.settings.files import declared, merged, read_all, read_settings
from modulab.settings.mazes import LearnerSettings, refuse_unused
from modulab.settings.project import Settings


def _points(settings: Settings, study: Any) -> list[Any]:
    return [p.settings for name in settings.named(study=study) for p in settings.points[name]]


def own_code(settings: Settings) -> tuple[list[LearnerSettings], set[str]]:
    """The learners and the fitnesses that need code from outside the package."""
    learners = {repr(x): x for point in _points(settings, "mazes") for x in point.chosen.values()}
    fitnesses = {point.evolution.fitness_path for point in _points(settings, "whatwhere")}
    own = [learner for learner in learners.values() if is_needed(learner.code)]
    return own, {path for path in fitnesses if is_needed([path])}


def checked(root: Path, overlays: list[Path], changes: dict[str, Any]) -> Settings:
    """Nothing is imported, so this is quick."""
    start, layers = read_all(declared(root)), [*map(read_settings, overlays), changes]
    settings = parse(Settings, reduce(merged, layers, start))
    for layer in layers:
        for label, entry in layer.get("mazes", {}).get("learners", {}).items():
            if (
                isinstance(entry, dict)
                and entry.get("classifier")
                and "morphognosis" in (label, entry.get("learner"))
            ):
                refuse_unused(entry)
    learners, fitnesses = own_code(settings)
    for path in sorted(fitnesses.union(*(learner.code for learner in learners))):
        if locate(path.partition(":")[0]) is None:
            raise InputError(f"cannot find the module of {path} here or on Python's path")
        try:
            dependencies([path])
        except SyntaxError as error:
            raise InputError(f"cannot load {path}: {error}") from error
    for name in settings.named("papers", "whatwhere"):
        settings.point(name)
    return settings


def try_own_code(learners: list[LearnerSettings], fitnesses: set[str]) -> None:
    """Load each, and build each learner, as a job would."""
    for learner in learners:
        load("modulab.mazes.learner:build")(*learner.resolved, 0)
    for path in sorted(fitnesses):
        if not callable(load(path)):
            raise InputError(f"the fitness {path} is not a function")
