"""The files that each of the workflow's targets stands for."""

from collections.abc import Iterable

from modulab.plan.figures import experiment_figures, figures
from modulab.plan.tables import GENERIC, Plan
from modulab.plan.whose import users_claims

STUDIES = ("mazes", "whatwhere")
# An experiment's or a claim's name is its target, so it cannot be one of these.
FIXED_TARGETS = (
    "all",
    "redraw",
    *STUDIES,
    "paper_figures",
    "learned_gates",
    "papers",
    "beyond",
    "experiments",
)
VERDICTS = ("claims.csv", "claim_parts.csv")


def table_files(run: str, tables: Iterable[str]) -> list[str]:
    """The paths of a run's tables."""
    return [f"results/{run}/{table}.csv" for table in tables]


def figure_files(run: str, names: Iterable[str]) -> list[str]:
    """Each PNG's rule writes a PDF beside it."""
    return [f"figures/{run}/{name}.png" for name in names]


def verdict_files(run: str, claims: Iterable[str]) -> list[str]:
    """Each claim's row and its parts."""
    files = []
    for claim in claims:
        files += table_files(run, [f"claims/{claim}", f"claims/{claim}/parts"])
    return files


def _files_under(plan: Plan, under: str, studies: tuple[str, ...] = STUDIES) -> list[str]:
    """The tables and figures that have a form of their own."""
    tables = [
        name
        for name, table in plan.tables.items()
        if table.under == under and table.study in studies and not name.startswith(GENERIC)
    ]
    drawn = [
        name
        for name, figure in figures(plan).items()
        if figure.under == under and figure.study in studies
    ]
    return figure_files(plan.settings.run, drawn) + table_files(plan.settings.run, tables)


def _files_of_experiment(plan: Plan, name: str) -> list[str]:
    tables = [path for path, table in plan.tables.items() if table.experiment == name]
    run = plan.settings.run
    return [
        *table_files(run, tables),
        *figure_files(run, [GENERIC + name]),
        *verdict_files(run, plan.claims_on(name)),
    ]


def targets(plan: Plan) -> dict[str, list[str]]:
    """Each target's files by its name, apart from `redraw` and the claims."""
    run = plan.settings.run
    found = {study: _files_under(plan, "papers", (study,)) for study in STUDIES}
    found["all"] = found["mazes"] + found["whatwhere"]
    found["all"] += [f"results/{run}/{name}" for name in (*VERDICTS, "report.html")]
    # A maze experiment that the user adds under `papers` has only the table that any can have.
    for name in plan.settings.named("papers", "mazes"):
        if not plan.has_own_tables(name):
            found["mazes"] += table_files(run, [GENERIC + name])
            found["all"] += table_files(run, [GENERIC + name])
            found["all"] += verdict_files(run, plan.claims_on(name))

    in_papers = [name for name in figures(plan) if name.startswith(("portegys/", "bullinaria/"))]
    found["paper_figures"] = figure_files(run, in_papers)
    if "whatwhere/learned_gates" in plan.tables:
        found["learned_gates"] = table_files(run, ["whatwhere/learned_gates"])

    found |= {"papers": [], "beyond": _files_under(plan, "beyond"), "experiments": []}
    for name, experiment in plan.settings.named().items():
        found[name] = _files_of_experiment(plan, name)
        found[experiment.under] += found[name]
    found["experiments"] += verdict_files(run, users_claims(plan.settings))
    found["experiments"].append(f"results/{run}/experiments.html")
    return found


def figures_reading(plan: Plan, tables: set[str]) -> list[str]:
    """Every figure that reads one of these tables."""
    every = figures(plan) | experiment_figures(plan)
    return [name for name, figure in every.items() if tables.intersection(figure.tables)]
