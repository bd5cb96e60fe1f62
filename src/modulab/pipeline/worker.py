"""Runs the task in a key file: `python -m modulab.pipeline.worker KEY DIGEST`."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from modulab.atomic import replacing, write_if_different
from modulab.errors import InputError
from modulab.imports import dependencies, digest
from modulab.pipeline.keys import receipt_of
from modulab.plugins import load

TABLE = "modulab.tables.files:load"
READERS = {".npz": "modulab.pipeline.shard_file:load", ".csv": TABLE, ".gz": TABLE}


def _read(inputs: Any) -> Any:
    if isinstance(inputs, dict):
        return {name: _read(value) for name, value in inputs.items()}
    if isinstance(inputs, list):
        return [_read(value) for value in inputs]
    path = Path(inputs)
    return load(READERS[path.suffix])(path) if path.suffix in READERS else path


def _current_key(key_file: Path, expected: str) -> str:
    text = key_file.read_text()
    if digest(text.encode()) != expected:
        raise InputError("another call of the workflow has changed this job; run it again")
    return text


def run(key_file: Path, expected: str) -> None:
    text = _current_key(key_file, expected)
    key = json.loads(text)
    if dependencies(key["code"]).sources != key["sources"]:
        raise InputError("the code changed after the workflow started; run it again")

    function = load(key["function"])
    types = get_type_hints(function)
    params = {
        name: TypeAdapter(types[name]).validate_python(v) for name, v in key["params"].items()
    }
    result = function(**params, **_read(key["inputs"]))

    outputs = [Path(path) for path in key["outputs"]]
    results = result if isinstance(result, tuple) else [result] * len(outputs)
    with ExitStack() as renames:
        for value, path in zip(results, outputs, strict=True):
            load(key["save"])(value, renames.enter_context(replacing(path)))
        # A job that outlived its Snakemake must not overwrite the result of newer settings.
        _current_key(key_file, expected)
        receipt_of(key_file).unlink(missing_ok=True)
    write_if_different(receipt_of(key_file), text)
    print("made", *outputs)


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]), sys.argv[2])
    except InputError as error:
        sys.exit(f"Error: {error}")
