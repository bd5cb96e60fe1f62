"""Doing one rule's work: read its inputs, call one function, and write its outputs."""

import json
import logging
import os
import resource
import shutil
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

from modulab.errors import InputError
from modulab.files.atomic import PARTIAL, write_if_different
from modulab.jobs.declared import declared_digest
from modulab.jobs.digests import code_digest, digest
from modulab.jobs.plugins import load

# The modules that load and save each kind of file.
SHARD = "modulab.jobs.shards"
TABLE = "modulab.files.tables"
FIGURE = "modulab.drawing.style"
FORMATS = {".npz": SHARD, ".csv": TABLE, ".gz": TABLE, ".png": FIGURE, ".pdf": FIGURE}
NOTHING_DECLARED = declared_digest(())

type Inputs = dict[str, str | list[str]]  # paths, by the name of the function's argument


class Step(NamedTuple):
    """What a rule calls. It is the rule's params, so Snakemake reruns the rule when it changes."""

    code: tuple[str, ...]  # the function, then whatever else it runs by import path
    code_digest: str  # when the workflow started
    arguments: dict[str, Any]  # apart from the inputs
    notice: str = ""  # to print across a figure
    declared: tuple[str, ...] = ()  # what a user's code reads
    declared_digest: str = NOTHING_DECLARED


def _read(paths: str | list[str]) -> Any:
    """A shard or a table is loaded. Any other file is passed as its path."""
    if isinstance(paths, list):
        return [_read(path) for path in paths]
    path = Path(paths)
    if path.suffix not in (".npz", ".csv"):
        return path
    return load(FORMATS[path.suffix]).load(path)


def _arguments(step: Step, inputs: Inputs) -> dict[str, Any]:
    """Inputs that are named `group.member` arrive together, as one dict."""
    arguments = dict(step.arguments)
    for name, paths in inputs.items():
        group, _, member = name.partition(".")
        if member:
            arguments[group] = arguments.get(group, {}) | {member: _read(paths)}
        else:
            arguments[name] = _read(paths)
    return arguments


def _refuse_if_outdated(step: Step) -> None:
    """The result would be filed under a name that stands for other code or inputs."""
    if code_digest(*step.code) != step.code_digest:
        raise InputError("the code changed after the workflow started; run it again")
    if declared_digest(step.declared) != step.declared_digest:
        changed = ", ".join(step.declared)
        raise InputError(f"`reads` ({changed}) changed after the workflow started; run it again")


def _write(result: Any, drafts: list[Path]) -> None:
    """A tuple has a value for each output. Any other result goes into all of them."""
    values = result if isinstance(result, tuple) else [result] * len(drafts)
    for value, draft in zip(values, drafts, strict=True):
        if isinstance(value, bytes):
            draft.write_bytes(value)
        else:
            load(FORMATS[draft.suffix]).save(value, draft)


def _make(step: Step, inputs: Inputs, drafts: list[Path]) -> None:
    _refuse_if_outdated(step)
    function = load(step.code[0])
    result = function(**_arguments(step, inputs))
    _refuse_if_outdated(step)
    if step.notice:
        load(FIGURE).mark(result, step.notice)
    _write(result, drafts)


def _draft_folder(output: Path) -> Path:
    """A folder to write in. Older jobs lose theirs, so an orphan cannot overwrite our result."""
    prefix = f"{PARTIAL}{digest(output.name.encode())}"
    for older in output.parent.glob(f"{prefix}*"):
        shutil.rmtree(older, ignore_errors=True)
    return Path(tempfile.mkdtemp(prefix=prefix, dir=output.parent))


def _log_progress() -> None:
    """A simulation says how far it has got, and a job's output goes to its log."""
    handler = logging.StreamHandler()
    handler.setFormatter(logging.Formatter("%(asctime)s %(message)s", "%H:%M:%S"))
    logger = logging.getLogger("modulab")
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)


def _peak_megabytes() -> int:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return round(peak / (1e6 if sys.platform == "darwin" else 1e3))


def _paths_in(inputs: Inputs) -> list[str]:
    found = []
    for paths in inputs.values():
        found += paths if isinstance(paths, list) else [paths]
    return found


def perform(rule: str, step: Step, inputs: Inputs, outputs: list[Path], log: Path) -> None:
    """Make the outputs, all or none. Beside the log goes a record of the files and of the cost."""
    started = time.process_time()  # of the core, so that other work on the machine does not count
    _log_progress()
    folder = _draft_folder(outputs[0])
    drafts = {path: folder / f"{number}{path.suffix}" for number, path in enumerate(outputs)}
    try:
        if FIGURE in step.code:
            with load(FIGURE).styled():
                _make(step, inputs, list(drafts.values()))
        else:
            _make(step, inputs, list(drafts.values()))
        record = {
            "rule": rule,
            "inputs": _paths_in(inputs),
            "outputs": {str(path): digest(draft.read_bytes()) for path, draft in drafts.items()},
            "seconds": round(time.process_time() - started, 2),
            "peak_mb": _peak_megabytes(),
        }
        write_if_different(log.with_suffix(".json"), json.dumps(record))
        for path, draft in drafts.items():
            os.replace(draft, path)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
