"""Digests of code, found from its imports, and of the libraries and settings that it runs with."""

import ast
import hashlib
import json
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cache
from importlib import metadata
from importlib.machinery import PathFinder
from pathlib import Path
from typing import Any, NamedTuple

from modulab.jobs.plugins import search_path

PACKAGE = Path(__file__).parents[1]
INSTALLED = {"site-packages", "dist-packages"}
# Code that changes no result. Settings count by their values.
PLUMBING = ("errors", "jobs", "settings", "files.atomic", "files.text", "simd.cache")
DISTRIBUTIONS = {"sklearn": ["scikit-learn"], "tensorflow": ["tensorflow-cpu", "tensorflow"]}
DISTRIBUTIONS |= {"markdown_it": ["markdown-it-py"], "yaml": ["PyYAML"]}

_distributions = cache(metadata.packages_distributions)


class Dependencies(NamedTuple):
    sources: dict[str, str]  # module -> digest of its file
    libraries: list[str]  # top-level names of installed packages


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def _is_plumbing(module: str) -> bool:
    if module == "modulab.settings.window":  # the default window is in no setting's value
        return False
    return module == "modulab" or f"{module}.".startswith(tuple(f"modulab.{p}." for p in PLUMBING))


@cache
def locate(module: str) -> Path | None:
    """A module's file, or a namespace package's folder. Nothing is imported."""
    parent, _, name = module.rpartition(".")
    folders = [str(PACKAGE.parent)] if module == "modulab" else search_path()
    if parent:
        above = locate(parent)
        if above is None or not (above.is_dir() or above.stem == "__init__"):
            return None
        folders = [str(above if above.is_dir() else above.parent)]
    spec = PathFinder.find_spec(name, folders)
    if spec is None and not parent:  # editable installs have finders of their own
        spec = next(filter(None, (f.find_spec(name, None) for f in sys.meta_path)), None)
    if spec is None:
        return None
    return Path(spec.origin or next(iter(spec.submodule_search_locations or ())))


@cache
def _imported_by(module: str, file: Path) -> tuple[str, ...]:
    """Every name that might be a module: `from a import b` gives both a and a.b."""

    def names() -> Iterator[str]:
        package = module.split(".") if file.stem == "__init__" else module.split(".")[:-1]
        for node in ast.walk(ast.parse(file.read_bytes(), file)):
            if isinstance(node, ast.Import):
                yield from (alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                base = package[: len(package) - node.level + 1] if node.level else []
                source = ".".join([*base, *filter(None, [node.module])])
                yield source
                yield from (f"{source}.{alias.name}" for alias in node.names)

    found = tuple(names())
    if "modulab" in found and not module.startswith("modulab."):  # its names are imported lazily
        return found + _imported_by("modulab", PACKAGE / "__init__.py")
    return found


def _is_library(top_level: str) -> bool:
    place = locate(top_level)
    return top_level != "modulab" and place is not None and not INSTALLED.isdisjoint(place.parts)


@cache
def _dependencies(roots: tuple[str, ...]) -> Dependencies:
    sources, libraries = {}, set()
    waiting, seen = list(roots), set()
    while waiting:
        module = waiting.pop()
        top_level = module.partition(".")[0]
        if not module or module in seen or top_level in sys.stdlib_module_names:
            continue
        seen.add(module)
        if _is_plumbing(module):
            continue
        if _is_library(top_level):
            libraries.add(top_level)
            continue
        waiting.append(module.rpartition(".")[0])
        file = locate(module)
        if file and file.is_file():
            sources[module] = digest(file.read_bytes().replace(b"\r\n", b"\n"))
            waiting += _imported_by(module, file) if file.suffix == ".py" else ()
    return Dependencies(dict(sorted(sources.items())), sorted(libraries))


def dependencies(import_paths: Iterable[str]) -> Dependencies:
    """Of modules, each given as `package.module` or `package.module:Name`."""
    return _dependencies(tuple(path.partition(":")[0] for path in import_paths))


@cache
def library_version(top_level: str) -> str:
    for name in DISTRIBUTIONS.get(top_level, [top_level]):
        with suppress(metadata.PackageNotFoundError):
            return metadata.version(name)
    # Slow, as it reads every installed package's file list.
    return " ".join(sorted(map(metadata.version, set(_distributions().get(top_level, [])))))


def digest_of(*values: Any) -> str:
    """Of plain values and settings."""
    return digest(json.dumps(values, default=lambda section: section.model_dump()).encode())


@cache
def code_digest(*import_paths: str) -> str:
    sources, libraries = dependencies(import_paths)
    return digest_of(import_paths, sources, {name: library_version(name) for name in libraries})
