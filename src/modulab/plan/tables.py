"""A run's plan: every table that its settings call for, with the simulations behind each."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from modulab.errors import InputError
from modulab.plan import mazes, whatwhere
from modulab.plan.claims import Evidence
from modulab.plan.comparisons import Comparison, comparison
from modulab.plan.design import Design
from modulab.plan.simulation import Simulation
from modulab.plan.whatwhere import LANDSCAPES
from modulab.settings.base import parse
from modulab.settings.experiments import Experiment
from modulab.settings.mazes import PAPER_RANGES, MazePoint, in_paper_range
from modulab.settings.project import Settings
from modulab.settings.whatwhere import WhatWherePoint

SWEPT_KEYS = {f"centre.{size}" for size in PAPER_RANGES}
GENERIC = "experiments/"  # the folder of the table that every experiment can have


class Table(NamedTuple):
    study: str
    under: str  # the target that it belongs to: papers, beyond or experiments
    experiment: str | None  # the one whose target makes it too
    simulations: list[Simulation]


def _is_sweep(experiment: Experiment) -> bool:
    """Whether it changes the mazes' sizes one at a time, and nothing else."""
    if experiment.vary or experiment.cases:
        return False
    return bool(experiment.each) and experiment.each.keys() <= SWEPT_KEYS


def _own_table(name: str, experiment: Experiment) -> str | None:
    """The table in a form of its own that one of our experiments has.

    A name alone is only a label. An experiment is ours if it also has our study, target and shape.
    """
    match name, experiment.study, experiment.under:
        case "trials" | "history_alone", "mazes", "papers" if _is_sweep(experiment):
            return f"mazes/{name}"
        case "nearest", "mazes", "beyond" if _is_sweep(experiment):
            return "mazes/nearest"
        case "ablations", "mazes", "beyond" if experiment.cases:
            return "mazes/ablations"
        case "sensitivity", "whatwhere", "beyond" if experiment.each and "cost" in experiment.vary:
            return "whatwhere/sensitivity"
    return None


@contextmanager
def blaming_experiment(name: str, experiment: Experiment) -> Iterator[None]:
    """Put the experiment's name before any fault that is found in it."""
    try:
        yield
    except InputError as error:
        message = f"experiments.{name}: {error}"
        if experiment.under == "beyond":
            message += f". To do without it, set `experiments: {{{name}: false}}`"
        elif experiment.under == "papers":
            message += ". A study's keys apply to the papers' too; an experiment's `set` does not"
        raise InputError(message) from None


class Plan:
    """Made from the settings alone. Nothing is read from a run's folder, and nothing is written.

    designs: each experiment's, by name
    points: the one point of each of the paper's what/where experiments, by name
    tables: by their paths within a run, without `.csv`
    """

    def __init__(self, settings: Settings) -> None:
        self.settings = settings
        self.designs: dict[str, Design] = {}
        self.points: dict[str, WhatWherePoint] = {}
        self.tables: dict[str, Table] = {}
        for name, experiment in settings.named().items():
            with blaming_experiment(name, experiment):
                self._add_experiment(name, experiment)
        self._add_maze_examples()
        self._add_what_the_papers_experiments_share()

    def _add_experiment(self, name: str, experiment: Experiment) -> None:
        """Add the table that every experiment has, and any in a form of its own."""
        design = Design(name, experiment, getattr(self.settings, experiment.study))
        self.designs[name] = design
        table = Table(experiment.study, experiment.under, name, design.simulations)
        self.tables[GENERIC + name] = table

        own_table = _own_table(name, experiment)
        if own_table == "mazes/history_alone":  # only a claim reads it, and it has no figure
            in_range = [block for block in table.simulations if in_paper_range(block.labels)]
            if in_range:
                self.tables[own_table] = table._replace(simulations=in_range)
        elif own_table:
            self.tables[own_table] = table
        elif (experiment.study, experiment.under) == ("whatwhere", "papers"):
            self._add_evolutions(name, design)

    def _add_evolutions(self, name: str, design: Design) -> None:
        """The tables of one of the paper's what/where experiments."""
        if len(design.points) != 1:
            raise InputError("under `papers`, a what/where experiment must have one point")
        point = design.points[0].settings
        self.points[name] = point
        runs = Table("whatwhere", "papers", name, whatwhere.evolutions(name, point, {}))
        self.tables[f"whatwhere/{name}/runs"] = runs
        self.tables[f"whatwhere/{name}/history"] = runs
        self.tables[f"whatwhere/{name}/drift"] = runs._replace(
            simulations=whatwhere.drifts(name, point)
        )
        tuned = runs._replace(simulations=whatwhere.tunings(name, point))
        if name not in whatwhere.COMPARED:  # then only the controls read it
            tuned = tuned._replace(under="beyond", experiment=None)
        self.tables[f"whatwhere/{name}/tuned"] = tuned

    def _add_maze_examples(self) -> None:
        centre = parse(MazePoint, self.settings.mazes.model_dump())
        self.tables["mazes/example"] = Table("mazes", "papers", None, [])
        self.tables["mazes/walks"] = Table("mazes", "papers", None, mazes.first_trials(centre))

    def _add_what_the_papers_experiments_share(self) -> None:
        """Each is left out if an experiment that it draws on has been removed."""
        points = self.points
        self._add_shared("task", "papers", [])
        for name in self.landscapes:
            pools = whatwhere.landscape(name, points)
            table = Table("whatwhere", "papers", LANDSCAPES[name].network, pools)
            self.tables[f"whatwhere/landscapes/{name}"] = table
            self.tables[f"whatwhere/pools/{name}"] = table
        if {"post_sse", "post_ce"} <= points.keys():
            searches = whatwhere.learned_gates("sse", points["post_sse"])
            searches += whatwhere.learned_gates("ce", points["post_ce"])
            self._add_shared("learned_gates", "papers", searches)
        if {"post_sse", "pre_ce"} <= points.keys():
            maps = whatwhere.single_run_landscapes("post_sse", points["post_sse"])
            maps += whatwhere.single_run_landscapes("pre_ce", points["pre_ce"])
            self._add_shared("single_landscapes", "beyond", maps)
        if points:
            kinds = ("runs", "drift", "tuned")
            read = [f"whatwhere/{name}/{kind}" for name in points for kind in kinds]
            self._add_shared("controls", "beyond", self.simulations(*read))
        if self.retuned:
            read = [f"whatwhere/{name}/tuned" for name in self.retuned]
            read += [f"whatwhere/landscapes/{name}" for name in self.retuned]
            self._add_shared("retuning", "beyond", self.simulations(*read))

    def _add_shared(self, name: str, under: str, simulations: list[Simulation]) -> None:
        self.tables[f"whatwhere/{name}"] = Table("whatwhere", under, None, simulations)

    @cached_property
    def claims(self) -> dict[str, Comparison]:
        """The claims that the settings declare, by name. The papers' are in `claims.EVIDENCE`."""
        declared = self.settings.claimed()
        return {name: comparison(name, claim, self.designs) for name, claim in declared.items()}

    def claims_on(self, experiment: str) -> list[str]:
        """Return the names of the claims in the settings that read this experiment."""
        return [name for name, each in self.claims.items() if each.claim.experiment == experiment]

    def compared_by(self, claim: str) -> list[Simulation]:
        """The simulations on the two sides of one of `claims`."""
        compared = self.claims[claim]
        return compared.among(self.designs[compared.claim.experiment].simulations)

    @property
    def landscapes(self) -> list[str]:
        """The landscapes whose experiments are all planned."""
        return [
            name
            for name, landscape in LANDSCAPES.items()
            if landscape.network in self.points and landscape.evolved in self.points
        ]

    @property
    def retuned(self) -> list[str]:
        """The experiments that have a landscape of their own, to set tuned networks against."""
        return [name for name in self.points if name in self.landscapes]

    def with_gates(self) -> list[str]:
        """The paper's experiments on gated and spatial networks."""
        return [name for name, point in self.points.items() if point.kind.has_gates]

    def without_gates(self) -> list[str]:
        """The paper's experiments on the basic network."""
        return [name for name, point in self.points.items() if not point.kind.has_gates]

    def has_own_tables(self, name: str) -> bool:
        """Whether an experiment has tables besides the one that every experiment can have."""
        return name in self.points or _own_table(name, self.designs[name].experiment) is not None

    def simulations(self, *tables: str) -> list[Simulation]:
        """Those whose results these tables gather."""
        return [simulation for table in tables for simulation in self.tables[table].simulations]

    def read_by(self, evidence: Evidence, table: str) -> list[Simulation]:
        """The simulations of one table that a claim reads. A maze claim reads only some."""
        simulations = self.tables[table].simulations if table in self.tables else []
        if not table.startswith("mazes/"):
            return simulations
        return in_sweeps(simulations, evidence.learners, evidence.sweeps)


def in_sweeps(
    simulations: Iterable[Simulation], learners: Iterable[str], sweeps: Iterable[str]
) -> list[Simulation]:
    """The trials of these learners in these sweeps, at the points in the author's range."""
    factors = [f"centre.{sweep}" for sweep in sweeps]
    return [
        simulation
        for simulation in simulations
        if simulation.labels["learner"] in learners
        and simulation.labels["factor"] in factors
        and in_paper_range(simulation.labels)
    ]
