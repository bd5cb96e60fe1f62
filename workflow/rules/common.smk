import re
import sys
from functools import cache
from pathlib import Path

from modulab.errors import InputError
from modulab.imports import digest
from modulab.pipeline import published
from modulab.pipeline.keys import is_settled, write_key
from modulab.pipeline.plan import checked_plan
from modulab.pipeline.whatwhere_tasks import EVOLUTION_TABLES, experiments
from modulab.settings.files import read_settings
from modulab.settings.project import REDRAWN

ENVIRONMENT = "../../envs/environment.yaml"
WORKER = "{params.command:q} > {log:q} 2>&1"

try:
    for file in workflow.configfiles:
        read_settings(Path(file))  # refuses repeated keys, which Snakemake lets pass
    PLAN = checked_plan(config)
except InputError as error:
    raise WorkflowError(f"Bad settings:\n{error}") from None

EXPERIMENTS = list(experiments(PLAN.settings.whatwhere))
redraw_plan = cache(published.redraw_plan)


wildcard_constraints:
    run=f"{re.escape(PLAN.run)}|{REDRAWN}",
    name="[^/.]+",


def task_of(rule, wildcards):
    plan = redraw_plan() if wildcards.get("run") == REDRAWN else PLAN
    return plan.task(rule, wildcards.get("name"))


def needs(rule):
    """Digests, not dates, say whether a task is current. Dates only pass that on to Snakemake."""

    def inputs(wildcards):
        task = task_of(rule, wildcards)
        current = write_key(task)
        # Snakemake looks at nothing below a job that reruns, and an ancient input would stop the
        # rerun from reaching it. So inputs are ancient only if nothing above them can rerun.
        files = [ancient(f.path) if current and is_settled(f) else f.path for f in task.needs]
        return files if current or task.is_shard else [task.beside(".json"), *files]

    return inputs


def command(rule):
    """On this Python, whose library versions went into the digests."""

    def words(wildcards):
        task = task_of(rule, wildcards)
        arguments = [task.beside(".json"), digest(task.key.encode())]
        return [sys.executable, "-P", "-m", "modulab.pipeline.worker", *arguments]

    return words


def redrawn_files(wildcards):
    plan = redraw_plan()
    return [path for task in [plan.claims, *plan.figures.values()] for path in task.paths]
