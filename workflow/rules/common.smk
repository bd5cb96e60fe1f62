# The settings, their plan, and the few words in which the rules are written.
import sys
from pathlib import Path

ROOT = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parents[1]
# Snakemake puts each Snakefile's folder first on Python's path. Last, a user's modules are still
# found there, but one named random.py cannot hide Python's own.
if str(ROOT) in sys.path:
    sys.path.remove(str(ROOT))
    sys.path.append(str(ROOT))

import atexit
import os
import re
from functools import cache

from modulab.errors import InputError
from modulab.files.atomic import write_if_different
from modulab.jobs import process, records
from modulab.jobs.digests import code_digest
from modulab.jobs.step import FIGURE, TABLE, Step, perform
from modulab.mazes.plots.captions import CAPTIONS as MAZE_CAPTIONS
from modulab.plan import cost
from modulab.plan.claims import EVIDENCE
from modulab.plan.figures import PANELS, SWEEP_FIGURES
from modulab.plan.figures import basic_diagram, experiment_axes, gated_diagram, landscape_panels
from modulab.plan.simulation import FUNCTIONS
from modulab.plan.targets import figure_files, targets
from modulab.plan.whatwhere import LANDSCAPES
from modulab.plan.whose import users_claims
from modulab.project import checks, waiting
from modulab.project.manifest import Manifest, published_folder
from modulab.project.runs import own_page_arguments, planned_run, stored_run
from modulab.project.shards import CALL_VARIABLE, Shards, start_a_call
from modulab.settings.files import typed
from modulab.settings.project import REDRAWN
from modulab.whatwhere.plots.captions import CAPTIONS as WHATWHERE_CAPTIONS


def plainly(work, *arguments):
    """Call it, and let Snakemake report a fault in the user's input without a traceback."""
    try:
        return work(*arguments)
    except InputError as error:
        raise WorkflowError(str(error)) from None


def one_of(names):
    """A wildcard's constraint. With no names it matches nothing."""
    return "|".join(re.escape(name) for name in names) or "(?!)"


# The settings and their plan

IS_DRY_RUN = workflow.output_settings.dryrun

process.prepare("snakemake.cli", preload=workflow.is_main_process and not IS_DRY_RUN)
if workflow.is_main_process:
    start_a_call()


envvars:
    CALL_VARIABLE,


OVERLAYS = workflow.config_settings.configfiles
CHANGES = plainly(typed, dict(workflow.config_settings.config))
PLAN = plainly(checks.checked, ROOT, OVERLAYS, CHANGES)
SHARDS = Shards(PLAN)
TARGETS = targets(PLAN)
RUN = PLAN.settings.run
plainly(records.refuse_altered_tables, Path("results", RUN))

# For `snakemake --report`.
config["captions"] = {
    name: each.text for name, each in (MAZE_CAPTIONS | WHATWHERE_CAPTIONS).items()
}

# Snakemake forgets params with .snakemake/. Tables read this file, which then gets newer.
HISTORY = "results/{made}/.history"
for folder in (RUN, REDRAWN):
    records.follow_history(Path(HISTORY.format(made=folder)), Path(".snakemake/history"))


wildcard_constraints:
    run=one_of([RUN, REDRAWN]),
    made=one_of([RUN]),  # the run whose tables come from shards
    digest="[0-9a-f]{16}",


# The runs. A fault in the published one stops only what reads it.

try:
    MANIFEST = Manifest.read(ROOT)
except InputError:
    MANIFEST = None


@cache
def published_run():
    return plainly(stored_run, MANIFEST or plainly(Manifest.read, ROOT))


@cache
def this_run():
    """Only for input functions and params: Snakemake does not know its targets before then."""
    return planned_run(PLAN, SHARDS, asked=workflow.dag_settings.targets)


def run_of(wildcards):
    return published_run() if wildcards.get("run") == REDRAWN else this_run()


# Inputs


def simulations_of(table, wildcards):
    path = table.format_map(wildcards)
    if path not in PLAN.tables:
        raise WorkflowError(f"{path}.csv needs an experiment that the settings do not have")
    return PLAN.simulations(path)


def shards_of(table):
    """The shards that a table gathers. Its path may have wildcards."""
    return lambda wildcards: SHARDS.paths(simulations_of(table, wildcards))


def each(group, table, names):
    """An input that reaches the function as a dict of tables, by the names that fill in `table`.

    `names` is a list, or a function from the run to a list. A table that the run lacks is left out.
    """

    def paths(wildcards):
        run = run_of(wildcards)
        found = {}
        for name in names(run) if callable(names) else names:
            if run.has(table.format(name)):
                found[f"{group}.{name}"] = f"results/{run.name}/{table.format(name)}.csv"
        return found

    return unpack(paths)


def papers_experiments(run):
    return list(run.plan.points)


def gated_experiments(run):
    return run.plan.with_gates()


def basic_experiments(run):
    return run.plan.without_gates()


def trials_read(wildcards):
    """The part of one maze table that one claim reads."""
    return PLAN.read_by(EVIDENCE[wildcards.claim], f"mazes/{wildcards.name}")


def evidence(wildcards):
    """One claim's tables. A maze claim has its own, so that it waits for no other trial."""
    paths = {}
    for table in this_run().judged_tables([wildcards.claim]):
        if not table.startswith("mazes/"):
            paths[f"tables.{table}"] = f"results/{RUN}/{table}.csv"
        elif PLAN.read_by(EVIDENCE[wildcards.claim], table):
            paths[f"tables.{table}"] = f"results/{RUN}/claims/{wildcards.claim}/{table}.csv"
    return paths


def own_verdicts(names):
    """The two tables of each of these claims in the settings. `names` is a function of the run."""

    def paths(wildcards):
        run = run_of(wildcards)
        found = {}
        for name in names(run):
            found[f"own_claims.{name}"] = f"results/{run.name}/claims/{name}.csv"
            found[f"own_parts.{name}"] = f"results/{run.name}/claims/{name}/parts.csv"
        return found

    return unpack(paths)


# Outputs


def figure(name):
    """A figure's two files."""
    png = report(
        f"figures/{{run}}/{name}.png", caption="../caption.rst", category=name.split("/")[0]
    )
    return png, f"figures/{{run}}/{name}.pdf"


# Params: each rule has one Step. Its `arguments` are a dict, or a function of the wildcards.
# Snakemake sees a change in the set of inputs, but not in their order, which pairs shards with labels.
# So a rule that gathers shards lists them in its params too, as `order`.


def _step(code, arguments, wildcards, notice=""):
    values = arguments(wildcards) if callable(arguments) else arguments
    return Step(code, code_digest(*code), values or {}, notice)


def tabulate(function, arguments=None):
    return lambda wildcards: _step((function, TABLE), arguments, wildcards)


def draw(study, function, arguments=None):
    """`study` decides the notice across the figure. It may be a function of the wildcards."""

    def step(wildcards):
        notice = run_of(wildcards).notices[study(wildcards) if callable(study) else study]
        return _step((function, TABLE, FIGURE), arguments, wildcards, notice)

    return step


def labels_of(table, **more):
    """The arguments of a function that gathers shards: the labels of each one's rows."""

    def arguments(wildcards):
        return {"labels": [each.labels for each in simulations_of(table, wildcards)]} | more

    return arguments


# By study, the function that makes an experiment's table from its shards.
EXPERIMENT_TABLE = {
    "mazes": "modulab.mazes.tables:trials",
    "whatwhere": "modulab.whatwhere.tables.evolutions:runs",
}


def compared_rows(wildcards):
    """The step that makes those rows of an experiment's table which one claim compares."""
    function = EXPERIMENT_TABLE[PLAN.claims[wildcards.claim].study]
    labels = [each.labels for each in PLAN.compared_by(wildcards.claim)]
    return tabulate(function, {"labels": labels})(wildcards)


def sweep_arguments(simulations, name):
    """Morphognosis with one network has a label of its own."""
    learner = "history alone" if name == "history_alone" else ""
    return {"labels": [each.labels for each in simulations], "learner": learner}


def simulation_of(kind, wildcards):
    return plainly(SHARDS.simulation, kind, wildcards.digest)


def shards_read(kind):
    """Existence is a shard's only test, so the dates of those that it reads do not count."""
    return lambda wildcards: ancient(SHARDS.paths(simulation_of(kind, wildcards).reads))


def memory(kind):
    return lambda wildcards: cost.megabytes(simulation_of(kind, wildcards))


def simulation(kind):
    """As params. Snakemake tracks none that take `output`, and a shard's name says it all."""
    return lambda wildcards, output: simulation_of(kind, wildcards)


# Running


def run_step(rule, step, input, output, log):
    """Call the step's function on the inputs, in a new process with one thread."""
    inputs = {}
    for name, paths in input.items():
        if name != "since" and paths:
            inputs[name] = str(paths) if isinstance(paths, str) else [str(path) for path in paths]
    outputs = [Path(path) for path in output]
    plainly(process.isolated, Path(log[0]), perform, rule, step, inputs, outputs, Path(log[0]))


def print_forecast():
    """How long the jobs that are left should take."""
    if workflow.dag is None:
        return
    jobs = [job for job in workflow.dag.needrun_jobs(exclude_finished=False) if job.output]
    simulations = [
        simulation_of(job.rule.name.removeprefix("simulate."), job.wildcards)
        for job in jobs
        if job.rule.name.startswith("simulate.")
    ]
    if jobs:
        other_jobs = len(jobs) - len(simulations)
        at_once = workflow.resource_settings.cores if workflow.local_exec else workflow.nodes
        print(waiting.forecast(simulations, other_jobs, at_once or 1), file=sys.stderr)


if IS_DRY_RUN:
    atexit.register(print_forecast)  # a dry run has no `onstart`


def start_run():
    if not workflow.local_exec and " " in f"{sys.executable}{ROOT}{os.getcwd()}":
        raise WorkflowError(
            "a cluster's jobs cannot start from a path with a space in it; move the project"
        )
    results = Path("results", RUN)
    write_if_different(results / records.PLANNED, "\n".join(SHARDS.all_paths()))
    to_try = checks.with_outside_code(PLAN)
    if to_try:
        plainly(process.isolated, results / "logs/own_code.log", checks.try_outside_code, to_try)
    sides = checks.to_rehearse(PLAN)
    if sides:
        plainly(process.isolated, results / "logs/own_claims.log", checks.rehearse, sides)
    print_forecast()


def print_verdict(path):
    from modulab.report.summary import verdict_text

    print(verdict_text(Path(path)))
