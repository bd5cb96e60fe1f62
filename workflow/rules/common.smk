import re
import sys
from functools import cache
from pathlib import Path

from modulab.errors import InputError
from modulab.imports import digest
from modulab.pipeline import published
from modulab.pipeline.keys import write_key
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
    """A task's key holds the digests of all its inputs, so only the key's date matters."""

    def inputs(wildcards):
        task = task_of(rule, wildcards)
        key = task.beside(".json")
        return {
            "key": ancient(key) if write_key(task) else key,
            "files": [ancient(file.path) for file in task.needs],
        }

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
