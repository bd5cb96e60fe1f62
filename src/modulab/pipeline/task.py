"""A task is one call of a library function, named by a digest of all that determines it."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib import metadata
from pathlib import Path
from typing import Any, NamedTuple

from pydantic_core import to_jsonable_python

from modulab.imports import dependencies, digest

SHARDS = "results/shards"
PLUMBING = {"filelock"}  # libraries whose version changes no result
DISTRIBUTIONS = {"sklearn": ["scikit-learn"], "tensorflow": ["tensorflow-cpu", "tensorflow"]}

_distributions = cache(metadata.packages_distributions)


@cache
def library_version(top_level: str) -> str:
    for name in DISTRIBUTIONS.get(top_level, [top_level]):
        with suppress(metadata.PackageNotFoundError):
            return metadata.version(name)
    # Slow, as it reads every installed package's file list.
    return " ".join(sorted(map(metadata.version, set(_distributions().get(top_level, [])))))


class File(NamedTuple):
    """An input: where it is, and a digest that changes when its content would."""

    path: str
    digest: str
    made_by: "Task | None" = None

    @classmethod
    def existing(cls, path: Path) -> "File":
        return cls(str(path), digest(path.read_bytes()))


Inputs = dict[str, Any]  # of Files, or of lists and dicts of them


def _each(inputs: Any, attribute: str) -> Any:
    if isinstance(inputs, File):
        return getattr(inputs, attribute)
    if isinstance(inputs, dict):
        return {name: _each(value, attribute) for name, value in inputs.items()}
    return [_each(value, attribute) for value in inputs]


def flat(inputs: Any) -> Iterator[Any]:
    """The Files, or the paths, at any depth."""
    if isinstance(inputs, dict | list):
        for value in inputs.values() if isinstance(inputs, dict) else inputs:
            yield from flat(value)
    else:
        yield inputs


@dataclass(eq=False)
class Task:
    """Calls `function(**params, **inputs)` and stores what it returns with `save`.

    A task with no `outputs` is a shard: it is stored under its digest and shared by all runs.
    """

    rule: str
    function: str
    params: dict[str, Any] = field(default_factory=dict)
    inputs: Inputs = field(default_factory=dict)
    plugins: tuple[str, ...] = ()  # code that the function loads by import path
    outputs: tuple[str, ...] = ()
    label: str = ""
    save: str = "modulab.pipeline.shard_file:save"

    @property
    def is_shard(self) -> bool:
        return not self.outputs

    @property
    def name(self) -> str:
        return self.digest if self.is_shard else self.label

    @property
    def paths(self) -> tuple[str, ...]:
        return self.outputs or (self.beside(".npz"),)

    def beside(self, suffix: str) -> str:
        """Where its key, receipt, log and benchmark are."""
        if self.is_shard:
            return f"{SHARDS}/{self.rule}/{self.digest}{suffix}"
        return f"results/{self.outputs[0].split('/')[1]}/jobs/{self.rule}/{self.label}{suffix}"

    @property
    def files(self) -> list[File]:
        return [File(path, self.digest, self) for path in self.paths]

    @property
    def file(self) -> File:
        return self.files[0]

    @property
    def needs(self) -> list[File]:
        return list(flat(self.inputs))

    @cached_property
    def recipe(self) -> dict[str, Any]:
        code = [self.function, self.save, *self.plugins]
        sources, libraries = dependencies(code)
        return {
            "function": self.function,
            "params": to_jsonable_python(self.params),
            "code": code,
            "sources": sources,
            "libraries": {
                name: library_version(name) for name in libraries if name not in PLUMBING
            },
            "input_digests": _each(self.inputs, "digest"),
        }

    @cached_property
    def digest(self) -> str:
        return digest(json.dumps(self.recipe).encode())

    @cached_property
    def key(self) -> str:
        """All that the worker needs, as JSON."""
        places = {"inputs": _each(self.inputs, "path"), "outputs": self.paths, "save": self.save}
        return json.dumps(self.recipe | places, indent=1) + "\n"

    def with_upstream(self) -> Iterator["Task"]:
        yield self
        for file in self.needs:
            if file.made_by:
                yield from file.made_by.with_upstream()


def table(rule: str, label: str, function: str, *outputs: str, **rest: Any) -> Task:
    save = "modulab.tables.files:save"
    return Task(rule, function, label=label, outputs=outputs, save=save, **rest)


def blocks(first: int, count: int, size: int) -> list[list[int]]:
    """Consecutive seeds in fixed blocks, so that asking for more changes only the last block."""
    seeds = range(first, first + count)
    return [list(seeds[start : start + size]) for start in range(0, count, size)]
