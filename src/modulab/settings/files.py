"""Reading a settings file outside Snakemake, which reads them itself."""

from pathlib import Path
from typing import Any

import yaml

from modulab.errors import InputError
from modulab.text_file import read_text

MAX_BYTES = 1_000_000


class _Loader(yaml.SafeLoader):
    """YAML would let a repeated key replace the first without a word."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                raise yaml.YAMLError(f"line {key.start_mark.line + 1} repeats the key {name!r}")
            seen.add(name)
        return super().construct_mapping(node, deep)


def read_settings(path: Path) -> dict[str, Any]:
    try:
        values = yaml.load(read_text(path, MAX_BYTES), _Loader)
    except yaml.YAMLError as error:
        raise InputError(f"{path}: {error}") from error
    if not isinstance(values, dict | None):
        raise InputError(f"{path}: settings are lines of `key: value`")
    return values or {}


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, value in changes.items():
        nested = isinstance(value, dict) and isinstance(base.get(key), dict)
        result[key] = merged(base[key], value) if nested else value
    return result
