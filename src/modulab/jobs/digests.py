"""Digests of code, found from its imports, and of the libraries and settings that it runs with."""

import hashlib
import json
import sys
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib import metadata
from typing import Any, NamedTuple

from modulab.jobs.sources import PACKAGE, locate, read_source

INSTALLED = {"site-packages", "dist-packages"}
# Code that changes no result. Settings count by their values.
PLUMBING = ("errors", "jobs", "settings", "files.atomic", "files.text", "simd.cache")
NOT_PLUMBING = ("modulab.settings.window",)  # the default window is in no setting's value
# Those of our own dependencies that a learner or classifier could come from.
OUR_LIBRARIES = ("keras", "numba", "numpy", "pandas", "scipy", "sklearn", "tensorflow")
# Libraries that are installed under another name than they are imported by.
DISTRIBUTIONS = {
    "markdown_it": ["markdown-it-py"],
    "sklearn": ["scikit-learn"],
    "tensorflow": ["tensorflow-cpu", "tensorflow"],
    "yaml": ["PyYAML"],
}

_distributions = cache(metadata.packages_distributions)


class Dependencies(NamedTuple):
    sources: dict[str, str]  # module -> digest of its code
    libraries: list[str]  # top-level names of installed packages


def digest(content: bytes) -> str:
    """Sixteen hexadecimal digits that stand for these bytes."""
    return hashlib.sha256(content).hexdigest()[:16]


def digest_of(*values: Any) -> str:
    """A digest of plain values and sections of the settings."""
    return digest(json.dumps(values, default=lambda section: section.model_dump()).encode())


def top_level_of(import_path: str) -> str:
    """The first name in `package.module` or `package.module:Name`."""
    return import_path.partition(":")[0].partition(".")[0]


def is_the_users(import_path: str) -> bool:
    """Whether code comes from outside modulab and the libraries that it stands on."""
    return top_level_of(import_path) not in ("modulab", *OUR_LIBRARIES)


def _is_plumbing(module: str) -> bool:
    if module in NOT_PLUMBING:
        return False
    packages = tuple(f"modulab.{name}." for name in PLUMBING)
    return module == "modulab" or f"{module}.".startswith(packages)


def _is_installed(top_level: str) -> bool:
    place = locate(top_level)
    return top_level != "modulab" and place is not None and not INSTALLED.isdisjoint(place.parts)


@cache
def _dependencies(roots: tuple[str, ...]) -> Dependencies:
    """Follow the imports from these modules, without running any of them."""
    # A user may reinstall their own package without changing its version, so its source counts.
    users_packages = {top_level_of(root) for root in roots if is_the_users(root)}
    sources: dict[str, str] = {}
    libraries: set[str] = set()
    seen: set[str] = set()
    waiting = list(roots)
    while waiting:
        module = waiting.pop()
        top_level = top_level_of(module)
        if not module or module in seen or top_level in sys.stdlib_module_names:
            continue
        seen.add(module)
        if _is_plumbing(module):
            continue
        if _is_installed(top_level):
            libraries.add(top_level)
            if top_level not in users_packages:
                continue
        waiting.append(module.rpartition(".")[0])  # importing it runs its package too
        file = locate(module)
        if file and file.is_file():
            source = read_source(module, file)
            sources[module] = digest(source.code)
            waiting += source.imports
            if (
                "modulab" in source.imports and top_level != "modulab"
            ):  # it imports its names lazily
                waiting += read_source("modulab", PACKAGE / "__init__.py").imports
    return Dependencies(dict(sorted(sources.items())), sorted(libraries))


def dependencies(import_paths: Iterable[str]) -> Dependencies:
    """All that these import, each given as `package.module` or `package.module:Name`."""
    return _dependencies(tuple(path.partition(":")[0] for path in import_paths))


@cache
def library_version(top_level: str) -> str:
    """The installed version of the library that is imported by this name."""
    for name in DISTRIBUTIONS.get(top_level, [top_level]):
        with suppress(metadata.PackageNotFoundError):
            return metadata.version(name)
    # Slow, as it reads every installed package's file list.
    names = set(_distributions().get(top_level, []))
    return " ".join(sorted(metadata.version(name) for name in names))


@cache
def code_digest(*import_paths: str) -> str:
    """Changes with the code that these import, or a library's version, but not with its prose."""
    sources, libraries = dependencies(import_paths)
    versions = {name: library_version(name) for name in libraries}
    return digest_of(import_paths, sources, versions)
