"""Faults in the settings, or in the code that they name, stop a run before any job starts."""

from pathlib import Path
from typing import Any

from modulab.errors import InputError
from modulab.jobs.declared import is_variable, paths_of
from modulab.jobs.digests import dependencies
from modulab.jobs.plugins import load
from modulab.jobs.sources import locate
from modulab.plan.claims import EVIDENCE
from modulab.plan.comparisons import Comparison, comparison, has_labels
from modulab.plan.departures import our_experiments
from modulab.plan.distinct import refuse_indistinct
from modulab.plan.simulation import FUNCTIONS, Simulation
from modulab.plan.tables import Plan, blaming_experiment
from modulab.plan.targets import FIXED_TARGETS
from modulab.plan.whose import our_claims, users_claims
from modulab.settings.base import changed, parse
from modulab.settings.experiments import Experiment
from modulab.settings.files import declared, merged, read_all, read_settings
from modulab.settings.mazes import refuse_unused
from modulab.settings.project import Settings

LEAST_EVOLUTION = {"population": 4, "years": 2, "extra_years": 0, "fitness": "record"}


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

    plan = _without_our_claims_that_do_not_apply(Plan(settings))
    _refuse_names_that_are_taken(plan.settings)
    for name, design in plan.designs.items():
        if not _has_our_levels(name, design.experiment):
            with blaming_experiment(name, design.experiment):
                refuse_indistinct(design)
    _ = plan.claims  # resolving them checks them
    for simulation in with_outside_code(plan):
        _refuse_unreadable_code(simulation)
        _refuse_reading_the_results(simulation)
    return plan


def _refuse_names_that_are_taken(settings: Settings) -> None:
    """Each experiment and each claim is a target."""
    experiments = settings.named()
    taken = {"experiments": {*FIXED_TARGETS}, "claims": {*FIXED_TARGETS, *EVIDENCE, *experiments}}
    for section, names in (("experiments", experiments), ("claims", settings.claimed())):
        for name in names:
            if name in taken[section]:
                raise InputError(
                    f"{section}.{name}: `{name}` is a target already; choose another name"
                )


def _still_applies(name: str, plan: Plan) -> bool:
    """Whether one of our claims outlasts what the user has done to the experiments."""
    claim = plan.settings.claimed()[name]
    if name in plan.designs:
        return False
    design = plan.designs.get(claim.experiment)
    if design is None or _is_as_we_declared_it(design.name, design.experiment):
        return True  # any fault is then the claim's own, and is reported
    if design.experiment.under != our_experiments().get(design.name, {}).get("under"):
        return False  # the user's own experiment has taken the name
    try:
        comparison(name, claim, plan.designs)
    except InputError:
        return False
    return True


def _without_our_claims_that_do_not_apply(plan: Plan) -> Plan:
    """Replacing or narrowing one of our experiments should stop nothing."""
    settings = plan.settings
    dropped = {name: None for name in our_claims(settings) if not _still_applies(name, plan)}
    return Plan(changed(settings, claims=settings.claims | dropped)) if dropped else plan


def _refuse_unused_options(layer: dict[str, Any]) -> None:
    for label, entry in layer.get("mazes", {}).get("learners", {}).items():
        if not (isinstance(entry, dict) and entry.get("classifier")):
            continue
        if str(entry.get("learner", label)).lower() == "morphognosis":
            refuse_unused(entry)


def _is_as_we_declared_it(name: str, experiment: Experiment) -> bool:
    ours = our_experiments().get(name)
    return ours is not None and parse(Experiment, ours) == experiment


def _has_our_levels(name: str, experiment: Experiment) -> bool:
    """Whether one of our experiments still has the cases and levels that we gave it.

    A study's settings may make two of those alike, as a small population does with tournaments.
    The user never chose them, so that should stop nothing.
    """
    if name not in our_experiments():
        return False
    ours = parse(Experiment, our_experiments()[name])
    parts = {"study", "under", "cases", "vary", "each"}
    return ours.model_dump(include=parts) == experiment.model_dump(include=parts)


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


def to_rehearse(plan: Plan) -> list[tuple[Comparison, Simulation]]:
    """The first simulation on each side of each of the user's claims on what/where."""
    found = []
    for name in users_claims(plan.settings):
        compared = plan.claims[name]
        if compared.study == "whatwhere":
            for labels in (compared.higher, compared.than):
                side = [each for each in plan.compared_by(name) if has_labels(each, labels)]
                found.append((compared, side[0]))
    return found


def rehearse(sides: list[tuple[Comparison, Simulation]]) -> None:
    """Refuse a measure that a side's table will not have.

    The columns depend on the network and its tasks. The least evolution there can be shows them.
    """
    tabulate = load("modulab.whatwhere.tables.evolutions:runs")
    refuse_absent_measure = load("modulab.report.own_claims:refuse_absent_measure")
    for compared, simulation in sides:
        least = changed(simulation.arguments["evolution"], **LEAST_EVOLUTION)
        arguments = simulation.arguments | {"evolution": least, "cap": 1, "seeds": [0]}
        shard = load(FUNCTIONS[simulation.kind])(**arguments)
        refuse_absent_measure(compared, tabulate([shard], [simulation.labels]))
