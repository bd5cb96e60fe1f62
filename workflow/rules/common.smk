# The settings, and the few words in which the rules are written.
import os
import re
import sys
from functools import cache
from itertools import product
from pathlib import Path

from modulab.errors import InputError
from modulab.files.atomic import write_if_different
from modulab.jobs import process, records
from modulab.jobs.digests import PACKAGE, code_digest, digest_of
from modulab.jobs.step import FIGURE, TABLE, Call, perform
from modulab.project import checks
from modulab.project.manifest import Manifest, published_folder
from modulab.settings.files import typed
from modulab.settings.paper import departures
from modulab.settings.project import REDRAWN

ROOT = Path(workflow.current_basedir.get_path_or_uri(secret_free=True)).parents[1]
CALLS = {}  # by digest
FIGURES = {}  # by name: the study, and the experiments without which it is not drawn
config["captions"] = {}


def reported(work, *arguments):
    try:
        return work(*arguments)
    except InputError as error:
        raise WorkflowError(str(error)) from None


process.prepare(workflow.is_main_process and not workflow.output_settings.dryrun, "snakemake.cli")
given = workflow.config_settings
SETTINGS = reported(checks.checked, ROOT, given.configfiles, typed(dict(given.config)))
RUN = SETTINGS.run
reported(records.refuse_altered_tables, Path("results", RUN))

# Snakemake forgets params with .snakemake/. Tables read this file, which then gets newer.
HISTORY, MADE_HISTORY = "results/{run}/.history", "results/{made}/.history"
for run in (RUN, REDRAWN):
    records.follow_history(Path(HISTORY.format(run=run)), Path(".snakemake/history"))


wildcard_constraints:
    run=f"{re.escape(RUN)}|{REDRAWN}",
    made=re.escape(RUN),  # the run whose tables come from shards
    name="[^/.]+",
    digest="[0-9a-f]{16}",


@cache
def manifest():
    return reported(Manifest.read, ROOT)


def stored_tables():
    """A fault in the published copy stops only what reads it."""
    try:
        return manifest().tables
    except WorkflowError:
        return ["unreadable"]


@cache
def settings_of(run):
    return reported(manifest().resolved, ROOT) if run == REDRAWN else SETTINGS


if any(re.match(rf"redraw$|\w+/{REDRAWN}/", name) for name in sys.argv):
    settings_of(REDRAWN)  # here, a fault is reported plainly


def notice(run, study):
    return departures(run, study).notice if run is SETTINGS else manifest().notice(study)


def _for(run, given, *more):
    return reported(given, run, *more) if callable(given) else given


def call(code, settings, study=None):
    """A rule's params: the digest of its code and settings, which may depend on the run's."""

    def digest(wildcards):
        run, name = settings_of(wildcards.get("run", RUN)), [*filter(None, [wildcards.get("name")])]
        heading = notice(run, study or run.experiments[name[0]].study) if FIGURE in code else ""
        planned = Call(code, code_digest(*code), _for(run, settings, *name), heading)
        CALLS[key := digest_of(*planned)] = planned
        return key

    return digest


def tabulate(function, settings={}):
    return call((function, TABLE), settings)


def draw(study, function, settings={}):
    return call((function, TABLE, FIGURE), settings, study)


def figure(study, name, caption, needs=()):
    FIGURES[name], config["captions"][name] = (study, needs), caption
    png, pdf = (f"figures/{{run}}/{name}.{kind}" for kind in ("png", "pdf"))
    return report(png, caption="../caption.rst", category=name.partition("/")[0]), pdf


def each(group, path, names):
    """An input that reaches the function as a dict of tables."""

    def paths(wildcards):
        run = wildcards.get("run", RUN)
        return {
            f"{group}.{n}": f"results/{run}/{path.format(n)}" for n in _for(settings_of(run), names)
        }

    return unpack(paths)


def run_step(job):
    planned = CALLS[job["wildcards"].get("digest") or job["params"][0]]
    inputs = {
        k: str(v) if isinstance(v, str) else list(map(str, v)) for k, v in job["input"].items()
    }
    inputs.pop("since", None)
    outputs, log = [Path(path) for path in job["output"]], Path(job["log"][0])
    reported(process.isolated, log, perform, job["rule"], planned, inputs, outputs, log)


def start_run():
    if not workflow.local_exec and " " in f"{sys.executable}{ROOT}{os.getcwd()}":
        raise WorkflowError(
            "a cluster's jobs cannot start from a path with a space in it; move the project"
        )
    write_if_different(Path("results", RUN, records.PLANNED), "\n".join(SHARDS.values()))
    if any(own := checks.own_code(SETTINGS)):
        log = Path("results", RUN, "logs/own_code.log")
        reported(process.isolated, log, checks.try_own_code, *own)
