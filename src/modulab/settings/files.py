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
        first_letter: [(tag, pattern) for tag, pattern in guesses if tag.removeprefix(TAG) in KEPT]
        for first_letter, guesses in yaml.SafeLoader.yaml_implicit_resolvers.items()
    }

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict:
        """YAML would let a repeated key replace the first without a word."""
        seen = set()
        for key, value in node.value:
            name = str(key.value)
            if name in seen:
                raise yaml.YAMLError(f"line {key.start_mark.line + 1} repeats the key {name!r}")
            seen.add(name)
            for label in _labels_under(name, value):
                _keep_as_typed(label)
        return super().construct_mapping(node, deep)

    def construct_document(self, node: yaml.Node) -> Any:
        for key, value in _entries(node):
            if key.value == "run" and value.value:
                _keep_as_typed(value)
        return super().construct_document(node)


def _keep_as_typed(node: yaml.Node) -> None:
    """A date is text already, and has a check of its own."""
    if isinstance(node, yaml.ScalarNode) and node.tag != TAG + "timestamp":
        node.tag = TAG + "str"


def _entries(node: yaml.Node) -> list[tuple[yaml.Node, yaml.Node]]:
    return node.value if isinstance(node, yaml.MappingNode) else []


def _texts_of_claim(claim: yaml.Node) -> list[yaml.Node]:
    """Return the values in a claim that are text, however much they look like numbers."""
    texts = []
    for key, value in _entries(claim):
        if key.value in ("statement", "experiment"):
            texts.append(value)
        for label, level in _entries(value):
            if label.value in ("case", "learner"):
                texts.append(level)
    return texts


def _labels_under(key: str, node: yaml.Node) -> list[yaml.Node]:
    """The user's own names in a key's value. They stay as typed: `off` and `2024_01` are text."""
    labels = []
    if key in ("experiments", "learners", "claims"):
        labels = [name for name, _ in _entries(node) if name.value != "<<"]
    if key == "claims":
        for _, claim in _entries(node):
            labels += _texts_of_claim(claim)
    elif key == "cases" and isinstance(node, yaml.SequenceNode):
        for case in node.value:
            labels += [value for name, value in _entries(case) if name.value == "name"]
    return labels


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
    """The values in this text. A fault names `source`."""
    try:
        return yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = f"line {error.problem_mark.line + 1}: " if error.problem_mark else ""
        raise InputError(f"{source}: {line}{error.problem}") from error
    except (yaml.YAMLError, RecursionError, ValueError) as error:
        raise InputError(f"{source}: {' '.join(str(error).split())}") from error


def to_yaml(values: Any) -> str:
    """Text that `from_yaml` and Snakemake both read back as these values."""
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
    """The values in a settings file, or the settings in a run's manifest."""
    values = from_yaml(read_text(path, MAX_BYTES), path)
    if values is None:
        return {}
    if not isinstance(values, dict):
        raise InputError(f"{path}: settings are lines of `key: value`")
    is_manifest = "format" in values and "settings" in values
    return values["settings"] if is_manifest else values


def _starts_afresh(path: tuple[str, ...], old: dict[str, Any], new: dict[str, Any]) -> bool:
    """Whether `new` replaces `old`: a whole experiment, a claim's side, or another learner."""
    *section, label = path
    if len(section) == 2 and section[0] == "claims":
        return True
    if section == ["experiments"]:
        return "study" in new
    if section in (["mazes", "learners"], ["learners"]):
        before = str(old.get("learner", label))
        after = str(new.get("learner", before))
        is_whole = new.keys() == {"learner", "options"}  # as format 1 stored it
        return is_whole or after.lower() != before.lower()
    return False


def merged(
    base: dict[str, Any], changes: dict[str, Any], within: tuple[str, ...] = ()
) -> dict[str, Any]:
    """`base` with `changes` laid over it, section by section. `within` is where both stand."""
    result = dict(base)
    for key, new in changes.items():
        old = base.get(key)
        path = (*within, key)
        if isinstance(old, dict) and isinstance(new, dict) and not _starts_afresh(path, old, new):
            new = merged(old, new, path)
        result[key] = new
    return result


def read_all(paths: Iterable[Path]) -> dict[str, Any]:
    """The values of these files, each laid over those before it."""
    values: dict[str, Any] = {}
    for path in paths:
        values = merged(values, read_settings(path))
    return values


def project_file(name: str) -> Path:
    """A file that a wheel holds under modulab/bundled, and a checkout at its root."""
    package = Path(__file__).parents[1]
    bundled = package / "bundled"
    return (bundled if bundled.is_dir() else package.parents[1]) / name


def experiment_files(config: Path) -> list[Path]:
    """The files in a `config` folder that declare the experiments which come with modulab."""
    return [config / "papers.yaml", *sorted(config.glob("beyond/*.yaml"))]


def declared(root: Path) -> list[Path]:
    """The files that every run starts from: a project folder's own, or else the package's."""
    config = root / "config" if (root / "config/papers.yaml").exists() else project_file("config")
    return [*experiment_files(config), config / "config.yaml"]
