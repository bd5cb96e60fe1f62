"""Faults in the settings, or in the code that they name, stop a run before any job starts."""

from pathlib import Path
from typing import Any

from modulab.errors import InputError
from modulab.jobs.declared import is_variable, paths_of
from modulab.jobs.digests import dependencies
from modulab.jobs.plugins import load
from modulab.jobs.sources import locate
from modulab.plan.departures import our_experiments
from modulab.plan.distinct import refuse_indistinct
from modulab.plan.simulation import Simulation
from modulab.plan.tables import Plan, blaming_experiment
from modulab.plan.targets import FIXED_TARGETS
from modulab.settings.base import parse
from modulab.settings.experiments import Experiment
from modulab.settings.files import declared, merged, read_all, read_settings
from modulab.settings.mazes import refuse_unused
from modulab.settings.project import Settings


def checked(root: Path, overlays: list[Path], changes: dict[str, Any]) -> Plan:
    """The plan for a project's own settings, with these files and then `changes` laid over them.

    None of the user's code is imported, so this is quick.
    """
    layers = [*(read_settings(overlay) for overlay in overlays), changes]
    values = read_all(declared(root))
    for layer in layers:
        values = merged(values, layer)
    settings = parse(Settings, values)
    for layer in layers:
        _refuse_unused_options(layer)
    for name in settings.named():
        if name in FIXED_TARGETS:
            raise InputError(
                f"experiments.{name}: `{name}` is a target already; choose another name"
            )

    plan = Plan(settings)
    for name, design in plan.designs.items():
        if not _is_as_we_declared_it(name, design.experiment):
            with blaming_experiment(name, design.experiment):
                refuse_indistinct(design)
    for simulation in with_outside_code(plan):
        _refuse_unreadable_code(simulation)
        _refuse_reading_the_results(simulation)
    return plan


def _refuse_unused_options(layer: dict[str, Any]) -> None:
    for label, entry in layer.get("mazes", {}).get("learners", {}).items():
        if not (isinstance(entry, dict) and entry.get("classifier")):
            continue
        if str(entry.get("learner", label)).lower() == "morphognosis":
            refuse_unused(entry)


def _is_as_we_declared_it(name: str, experiment: Experiment) -> bool:
    """A study's settings may make one of our variants the usual case. That should stop nothing."""
    ours = our_experiments().get(name)
    return ours is not None and parse(Experiment, ours) == experiment


def with_outside_code(plan: Plan) -> list[Simulation]:
    """One simulation for each different use of code from outside the package."""
    found = {}
    for simulation in plan.simulations(*plan.tables):
        if any(not plugin.startswith("modulab.") for plugin in simulation.plugins):
            use = (simulation.plugins, simulation.plugins_read, simulation.arguments.get("options"))
            found[repr(use)] = simulation
    return list(found.values())


def _refuse_unreadable_code(simulation: Simulation) -> None:
    for import_path in simulation.plugins:
        if locate(import_path.partition(":")[0]) is None:
            raise InputError(f"cannot find the module of {import_path} here or on Python's path")
        try:
            dependencies([import_path])
        except SyntaxError as error:
            raise InputError(f"cannot load {import_path}: {error}") from error


def _refuse_reading_the_results(simulation: Simulation) -> None:
    """Every job writes there, so such code would be out of date before it had finished."""
    shards = Path("results/shards").resolve()
    for entry in simulation.plugins_read or ():
        paths = [] if is_variable(entry) else paths_of(entry)
        if any(shards.is_relative_to(path.resolve()) for path in paths):
            raise InputError(f"reads: {entry} holds the results; name only what the code reads")


def try_outside_code(simulations: list[Simulation]) -> None:
    """Build each one's learner, or load its fitness, as its job would."""
    for simulation in simulations:
        arguments = simulation.arguments
        if simulation.kind == "maze_trials":
            load("modulab.mazes.learner:build")(arguments["learner"], arguments["options"], 0)
        elif not callable(load(arguments["evolution"].fitness_path)):
            raise InputError(f"the fitness {arguments['evolution'].fitness} is not a function")
