"""Settings files, and how one is laid over another."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import yaml

from modulab.errors import InputError
from modulab.files.text import read_text

MAX_BYTES = 1_000_000
TAG = "tag:yaml.org,2002:"
KEPT = ("bool", "null", "merge", "timestamp")  # of YAML 1.1's guesses at a type


class _Loader(yaml.SafeLoader):
    """Numbers as people mean them: 030 is thirty, 1e-3 is a number, and 12:30 is text."""

    yaml_implicit_resolvers = {
        start: [each for each in known if each[0].removeprefix(TAG) in KEPT]
        for start, known in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        """YAML would let a repeated key replace the first without a word."""
        seen = set()
        for key, _ in node.value:
            if (name := str(key.value)) in seen:
                raise yaml.YAMLError(f"line {key.start_mark.line + 1} repeats the key {name!r}")
            seen.add(name)
        return super().construct_mapping(node, deep)


class _Dumper(yaml.SafeDumper):
    """Quotes any text that either `_Loader` or Snakemake would take for a number."""

    def ignore_aliases(self, data: Any) -> bool:
        return True


for _kind, _pattern in [
    ("int", r"[-+]?\d[\d_]*$"),
    ("float", r"[-+]?(\d[\d_]*\.?\d*|\.\d+)([eE][-+]?\d+)?$|[-+]?\.(inf|Inf|INF)$"),
]:
    for _user in (_Loader, _Dumper):
        _user.add_implicit_resolver(TAG + _kind, re.compile(_pattern), list("-+.0123456789"))
_Loader.add_constructor(TAG + "int", lambda _, node: int(node.value.replace("_", "")))


def _date_as_text(loader: _Loader, node: yaml.ScalarNode) -> str:
    try:
        loader.construct_yaml_timestamp(node)
    except ValueError:  # Snakemake would stop at it
        raise ValueError(f"{node.value} looks like a date, but is none; put it in quotes") from None
    return node.value


_Loader.add_constructor(TAG + "timestamp", _date_as_text)


def from_yaml(text: str, source: object) -> Any:
    try:
        return yaml.load(text, _Loader)
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise InputError(f"{source}: {error}") from error


def to_yaml(values: Any) -> str:
    return yaml.dump(values, Dumper=_Dumper, sort_keys=False, allow_unicode=True)


def typed(value: Any) -> Any:
    """Undo `--config`'s turning of nested numbers and flags into text."""
    if isinstance(value, dict):
        return {key: typed(item) for key, item in value.items()}
    if isinstance(value, list):
        return [typed(item) for item in value]
    is_word = isinstance(value, str) and re.fullmatch(r"[-+]?[\w.][-+\w.]*|'.*'", value)
    return from_yaml(value, "--config") if is_word else value


def read_settings(path: Path) -> dict[str, Any]:
    values = from_yaml(read_text(path, MAX_BYTES), path)
    if not isinstance(values, dict | None):
        raise InputError(f"{path}: settings are lines of `key: value`")
    values = values or {}
    return values["settings"] if values.keys() >= {"format", "settings"} else values  # a manifest


def _starts_afresh(label: str, old: dict[str, Any], new: dict[str, Any]) -> bool:
    """A whole experiment, or another learner under a label, takes nothing from the one before."""
    learner = old.get("learner", label)
    is_another = label != "set" and str(new.get("learner", learner)).lower() != str(learner).lower()
    return "study" in new or new.keys() == {"learner", "options"} or is_another


def merged(base: dict[str, Any], changes: dict[str, Any]) -> dict[str, Any]:
    result = dict(base)
    for key, new in changes.items():
        old = base.get(key)
        if isinstance(old, dict) and isinstance(new, dict) and not _starts_afresh(key, old, new):
            new = merged(old, new)
        result[key] = new
    return result


def read_all(paths: Iterable[Path]) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for path in paths:
        values = merged(values, read_settings(path))
    return values


def project_file(name: str) -> Path:
    """A file that a wheel holds under modulab/bundled, and a checkout at its root."""
    package = Path(__file__).parents[1]
    bundled = package / "bundled"
    return (bundled if bundled.is_dir() else package.parents[1]) / name


def declared(root: Path) -> list[Path]:
    """The files that every run starts from: a project folder's own, or else the package's."""
    config = root / "config" if (root / "config/papers.yaml").exists() else project_file("config")
    return [config / "papers.yaml", *sorted(config.glob("beyond/*.yaml")), config / "config.yaml"]
