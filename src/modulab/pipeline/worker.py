"""Runs the task in a key file: `python -m modulab.pipeline.worker KEY`."""

import json
import sys
from contextlib import ExitStack
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import TypeAdapter

from modulab.atomic import replacing, write_if_different
from modulab.errors import InputError
from modulab.imports import dependencies
from modulab.plugins import load

READERS = {".npz": "modulab.pipeline.shard_file:load", ".csv": "modulab.tables.files:load"}


def receipt_of(key_file: Path) -> Path:
    """A copy of the key that the present outputs were made from."""
    return key_file.with_suffix(".made")


def _read(inputs: Any) -> Any:
    if isinstance(inputs, dict):
        return {name: _read(value) for name, value in inputs.items()}
    if isinstance(inputs, list):
        return [_read(value) for value in inputs]
    path = Path(inputs)
    return load(READERS[path.suffix])(path) if path.suffix in READERS else path


def run(key_file: Path) -> None:
    text = key_file.read_text()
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
        if key_file.read_text() != text:
            raise InputError("the settings changed after this job started; run it again")
    write_if_different(receipt_of(key_file), text)
    print("made", *outputs)


if __name__ == "__main__":
    try:
        run(Path(sys.argv[1]))
    except InputError as error:
        sys.exit(f"Error: {error}")
