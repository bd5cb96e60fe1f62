"""How what a run really simulates departs from the papers' plan, and so what it may claim.

The two plans are compared simulation by simulation. A setting that reaches none of a claim's
simulations therefore cannot touch its verdict, and none that reaches one can be overlooked.
"""

from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from functools import cache
from typing import Any, NamedTuple

from modulab.drawing.words import key_words, level_words
from modulab.plan.claims import EVIDENCE, Caveats, Evidence
from modulab.plan.simulation import Simulation, with_all_they_read
from modulab.plan.tables import GENERIC, Plan
from modulab.settings.base import parse
from modulab.settings.files import experiment_files, merged, project_file, read_all
from modulab.settings.mazes import PAPER_LEARNERS, PAPER_RANGES
from modulab.settings.project import Settings

# Other values of these give another sample of the same study. A smaller one has wider intervals.
SAMPLING = (
    "landscapes.networks",
    "tuning.networks",
    "tuning.basic_networks",
    "learners.*.network_seed",
)
# These only follow from other keys, which are named in their place.
DERIVED = ("architectures", "has_gates", "tasks")
# With less of one of these, a run is reduced.
SCALE = (
    "evolution.population",
    "evolution.years",
    "evolution.extra_years",
    "cap",
    "landscapes.*cap",
    "landscapes.grid",
    "tuning.*",
    "learners.*.epochs",
)
# What the papers leave open. Every other key is stated by a paper or by the author's program.
ASSUMED = (
    "more_hidden",
    "target_offset",
    "tolerance",
    "weight_range",
    "sigmoid_prime_offset",
    "cap",
    "landscapes.*",
    "tuning.*",
    "learners.*.precision",
    "evolution.years",
    "evolution.extra_years",
    "evolution.fitness",
    "evolution.fittest",
    "evolution.tournament",
    "evolution.reach",
    "evolution.swap_rate",
    "evolution.gate_draws",
    "evolution.stop_at_mastery",
    "evolution.*_noise",
    "evolution.architecture_mutations",
)
# The labels that say what part a simulation plays in its table.
ROLE_LABELS = ("learner", "factor", "level", "case", "cost")
LONGEST_NOTICE = 160  # characters, which fit across a figure


def _for_a_figure(changes: list[str]) -> str:
    """Each `key: value` in words."""
    in_words = []
    for change in changes:
        key, _, value = change.partition(": ")
        in_words.append(f"{key_words(key)} {level_words(key, value)}")
    return ", ".join(in_words)


class Departures(NamedTuple):
    """Each is a list of keys with their values."""

    smaller: list[str]
    contrary: list[str]
    assumed: list[str]

    @property
    def withheld(self) -> str:
        """Why there is no verdict, if there is none."""
        reasons = {"not the paper's settings": self.contrary, "a reduced run": self.smaller}
        return "; ".join(f"{why} ({', '.join(keys)})" for why, keys in reasons.items() if keys)

    @property
    def notice(self) -> str:
        """What a figure must say, if anything."""
        if self.smaller:
            return "REDUCED RUN: smaller than the paper's scale, and no basis for conclusions"
        if self.contrary:
            return f"NOT THE PAPER'S SETTINGS: {_for_a_figure(self.contrary)}"[:LONGEST_NOTICE]
        if self.assumed:
            return f"CHANGED ASSUMPTIONS: {_for_a_figure(self.assumed)}"[:LONGEST_NOTICE]
        return ""


class Difference(NamedTuple):
    kind: str  # a field of Departures
    text: str


def _grouped(differences: Iterable[Difference]) -> Departures:
    found: dict[str, list[str]] = {kind: [] for kind in Departures._fields}
    for kind, text in dict.fromkeys(differences):
        found[kind].append(text)
    return Departures(**found)


@cache
def our_experiments() -> dict[str, Any]:
    """Those that come with modulab, as they are declared."""
    return read_all(experiment_files(project_file("config")))["experiments"]


@cache
def _papers_plan(maze_seed: int, what_where_seed: int, qualifiers: tuple[str, ...]) -> Plan:
    experiments = {
        name: experiment
        for name, experiment in our_experiments().items()
        if experiment["under"] == "papers" or GENERIC + name in qualifiers
    }
    seeds = {"mazes": {"seed": maze_seed}, "whatwhere": {"seed": what_where_seed}}
    return Plan(parse(Settings, merged({"experiments": experiments}, seeds)))


def papers_plan(plan: Plan, qualifiers: Iterable[str] = ()) -> Plan:
    """The papers' experiments and these tables', at the default settings and this plan's seeds."""
    settings = plan.settings
    return _papers_plan(settings.mazes.seed, settings.whatwhere.seed, tuple(sorted(qualifiers)))


def _is_among(key: str, patterns: tuple[str, ...]) -> bool:
    return any(fnmatchcase(key, pattern) for pattern in patterns)


def _values_by_role(simulations: list[Simulation]) -> dict[tuple, dict[str, list[Any]]]:
    """For each role, the values that each key takes."""
    roles: dict[tuple, dict[str, list[Any]]] = {}
    for simulation in with_all_they_read(simulations):
        role = (simulation.kind, *(simulation.labels.get(label) for label in ROLE_LABELS))
        values = roles.setdefault(role, {})
        for key, value in simulation.settings.items():
            if value not in values.setdefault(key, []):
                values[key].append(value)
    return roles


def _kind_of_change(key: str, value: Any, papers: list[Any]) -> str:
    if _is_among(key, SCALE) and papers and value < min(papers):
        return "smaller"
    return "assumed" if _is_among(key, ASSUMED) else "contrary"


def _as_text(key: str, value: Any) -> str:
    if key == "task":
        return "task: other shapes or patterns"
    if isinstance(value, list) and len(value) == 1:
        value = value[0]
    return f"{key}: {value}"


def _changed_values(
    ours: dict[str, list[Any]], papers: dict[str, list[Any]], is_sample: bool
) -> Iterator[Difference]:
    """Within one role. A sample of combinations need not have every level."""
    for key, values in ours.items():
        if _is_among(key, SAMPLING + DERIVED):
            continue
        usual = papers.get(key, [])
        new = [value for value in values if value not in usual]
        for value in new:
            yield Difference(_kind_of_change(key, value, usual), _as_text(key, value))
        if not new and not is_sample and len(values) < len(usual):  # the papers' plan has more
            for value in values:
                yield Difference(
                    _kind_of_change(key, value, usual), f"{_as_text(key, value)} alone"
                )


def _differences(
    ours: list[Simulation], papers: list[Simulation], is_sample: bool = False
) -> Iterator[Difference]:
    """Added learners and points are no departure. A learner that is left out is not measured."""
    our_roles = _values_by_role(ours)
    our_learners = {simulation.labels.get("learner") for simulation in ours}
    for role, usual in _values_by_role(papers).items():
        _, learner, factor, level, case, _ = role
        if role in our_roles:
            yield from _changed_values(our_roles[role], usual, is_sample)
        elif learner in our_learners and factor:
            yield Difference("contrary", f"sweeps.{factor.removeprefix('centre.')}: lacks {level}")
        elif learner in our_learners:
            yield Difference("contrary", f"cases: lacks {case}")


def _in_tables(plan: Plan, evidence: Evidence, papers: Plan) -> list[Difference]:
    """How the simulations that a claim reads differ between this plan and the papers'."""
    found: list[Difference] = []
    for table in evidence.tables:
        design = papers.designs.get(table.removeprefix(GENERIC))
        is_sample = design is not None and design.experiment.sample is not None
        ours = plan.read_by(evidence, table)
        theirs = papers.read_by(evidence, table)
        found += _differences(ours, theirs, is_sample)
    return found


def departures(plan: Plan, study: str) -> Departures:
    """In all that one study's part of the default target simulates."""
    papers = papers_plan(plan)
    tables = [
        name
        for name, table in papers.tables.items()
        if (table.study, table.under) == (study, "papers")
        and not name.startswith(GENERIC)
        and name != "mazes/walks"  # the first of the trials again
    ]
    everything = Evidence(tuple(tables), learners=PAPER_LEARNERS, sweeps=tuple(PAPER_RANGES))
    return _grouped(_in_tables(plan, everything, papers))


def caveats(plan: Plan, tables: set[str]) -> dict[str, Caveats]:
    """For each claim, given the tables that the run has."""
    qualifiers = {table for evidence in EVIDENCE.values() for table in evidence.qualifiers} & tables
    papers = papers_plan(plan, qualifiers)
    in_qualifier = {table: _in_tables(plan, Evidence((table,)), papers) for table in qualifiers}
    # A qualifier covers several networks, so it may share any change that the whole study has.
    in_study = {text for texts in departures(plan, "whatwhere") for text in texts}
    unusable = {
        table
        for table, differences in in_qualifier.items()
        if any(kind != "assumed" or text not in in_study for kind, text in differences)
    }
    has_other_tasks = plan.settings.whatwhere.task.names != ("what", "where")

    found = {}
    for claim, evidence in EVIDENCE.items():
        own = _grouped(_in_tables(plan, evidence, papers))
        is_what_where = evidence.tables[0].startswith("whatwhere/")
        found[claim] = Caveats(
            withheld=own.withheld,
            changed=", ".join(own.assumed),
            unmeasured="it has other tasks" if is_what_where and has_other_tasks else "",
            unusable=tuple(table for table in evidence.qualifiers if table in unusable),
        )
    return found


def fewer_than_the_papers(plan: Plan) -> list[str]:
    """The tables of the default target that rest on fewer trials, runs, pools or searches."""

    def units(simulations: list[Simulation]) -> int:
        return sum(len(simulation.seeds) for simulation in simulations)

    return [
        name
        for name, table in papers_plan(plan).tables.items()
        if table.under == "papers"
        and (name not in plan.tables or units(plan.simulations(name)) < units(table.simulations))
    ]
