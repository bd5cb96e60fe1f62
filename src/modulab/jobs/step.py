"""Doing one rule's work: read its inputs, call one function, and write its outputs."""

import json
import os
import resource
import shutil
import sys
import tempfile
import time
from contextlib import nullcontext
from pathlib import Path
from typing import Any, NamedTuple

from modulab.errors import InputError
from modulab.files.atomic import PARTIAL, write_if_different
from modulab.jobs import opened
from modulab.jobs.digests import code_digest, digest
from modulab.jobs.plugins import load

SHARD, TABLE, FIGURE = "modulab.jobs.shards", "modulab.files.tables", "modulab.drawing.style"
FORMATS = {".npz": SHARD, ".csv": TABLE, ".gz": TABLE, ".png": FIGURE, ".pdf": FIGURE}


class Call(NamedTuple):
    code: tuple[str, ...]  # the function, then whatever else it runs by import path
    planned: str  # that code's digest when the workflow started
    settings: dict[str, Any]
    notice: str = ""  # to print across a figure


def _read(paths: Any) -> Any:
    if not isinstance(paths, str):
        return [_read(path) for path in paths]
    path = Path(paths)
    return load(f"{FORMATS[path.suffix]}:load")(path) if path.suffix in (".npz", ".csv") else path


def _write(value: Any, path: Path) -> None:
    if isinstance(value, bytes):
        path.write_bytes(value)
    else:
        load(f"{FORMATS[path.suffix]}:save")(value, path)


def _claim(output: Path) -> Path:
    """A folder to write in. Older jobs lose theirs, so an orphan cannot overwrite our result."""
    prefix = f"{PARTIAL}{digest(output.name.encode())}"
    for older in output.parent.glob(f"{prefix}*"):
        shutil.rmtree(older, ignore_errors=True)
    return Path(tempfile.mkdtemp(prefix=prefix, dir=output.parent))


def _results(call: Call, inputs: dict[str, Any], log: Path) -> Any:
    if code_digest(*call.code) != call.planned:
        raise InputError("the code changed after the workflow started; run it again")
    arguments = dict(call.settings)
    for name, paths in inputs.items():
        group, dot, member = name.partition(".")  # inputs named group.member arrive as a dict
        arguments[group] = (
            arguments.get(group, {}) | {member: _read(paths)} if dot else _read(paths)
        )
    function = load(call.code[0])
    with (
        opened.recording(log.with_suffix(".deps")) if opened.is_needed(call.code) else nullcontext()
    ):
        return function(**arguments)


def perform(rule: str, call: Call, inputs: dict[str, Any], outputs: list[Path], log: Path) -> None:
    """Beside the log goes a record: what was read and written, and what that cost."""
    started, folder = time.perf_counter(), _claim(outputs[0])
    style = load(FIGURE) if FORMATS.get(outputs[0].suffix) == FIGURE else None
    try:
        with style.styled() if style else nullcontext():
            result = _results(call, inputs, log)
            if style and call.notice:
                style.mark(result, call.notice)
            results = result if isinstance(result, tuple) else [result] * len(outputs)
            drafts = [folder / f"{k}{path.suffix}" for k, path in enumerate(outputs)]
            for value, draft in zip(results, drafts, strict=True):
                _write(value, draft)
        peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        record = {
            "rule": rule,
            "code": call.code,
            "digest": call.planned,
            "inputs": [p for v in inputs.values() for p in ([v] if isinstance(v, str) else v)],
            "outputs": {
                str(p): digest(d.read_bytes()) for p, d in zip(outputs, drafts, strict=True)
            },
            "seconds": round(time.perf_counter() - started, 2),
            "peak_mb": round(peak / (1e6 if sys.platform == "darwin" else 1e3)),
        }
        write_if_different(log.with_suffix(".json"), json.dumps(record))
        for draft, path in zip(drafts, outputs, strict=True):
            os.replace(draft, path)
    finally:
        shutil.rmtree(folder, ignore_errors=True)
