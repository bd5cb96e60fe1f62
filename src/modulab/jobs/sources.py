"""Reading a module without running it: what it imports, and its code apart from the prose."""

import ast
import sys
from collections.abc import Iterator
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from typing import NamedTuple

from modulab.jobs.plugins import search_path

PACKAGE = Path(__file__).parents[1]
BLOCKS = ("body", "orelse", "finalbody", "handlers", "cases")  # where statements can stand


class Source(NamedTuple):
    code: bytes  # the same whatever its comments, docstrings and formatting
    imports: list[str]  # every name that might be a module: `from a import b` gives a and a.b


@cache
def locate(module: str) -> Path | None:
    """A module's file, or a namespace package's folder. Nothing is imported."""
    parent, _, name = module.rpartition(".")
    if parent:
        above = locate(parent)
        if above is None or not (above.is_dir() or above.stem == "__init__"):
            return None
        folders = [str(above if above.is_dir() else above.parent)]
    else:
        folders = [str(PACKAGE.parent)] if module == "modulab" else search_path()

    spec = PathFinder.find_spec(name, folders)
    if not parent:  # editable installs have finders of their own
        for finder in sys.meta_path:
            spec = spec or finder.find_spec(name, None)
    if spec is None:
        return None
    return Path(spec.origin or next(iter(spec.submodule_search_locations or ())))


def _is_prose(statement: ast.AST) -> bool:
    """A docstring, or any other text that stands alone and so does nothing."""
    if not (isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)):
        return False
    return isinstance(statement.value.value, str)


def _drop_prose(node: ast.AST) -> Iterator[ast.AST]:
    """Remove it in place, and yield every statement that is left."""
    for block in BLOCKS:
        statements = getattr(node, block, [])
        statements[:] = [statement for statement in statements if not _is_prose(statement)]
        for statement in statements:
            yield statement
            yield from _drop_prose(statement)


def _imports(statement: ast.AST, package: list[str]) -> list[str]:
    """The names that one statement imports, with relative ones resolved within `package`."""
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    if not isinstance(statement, ast.ImportFrom):
        return []
    parts = package[: len(package) - statement.level + 1] if statement.level else []
    if statement.module:
        parts.append(statement.module)
    module = ".".join(parts)
    return [module, *(f"{module}.{alias.name}" for alias in statement.names)]


@cache
def read_source(module: str, file: Path) -> Source:
    """A file that is not Python counts byte for byte, and imports nothing."""
    content = file.read_bytes()
    if file.suffix != ".py":
        return Source(content, [])
    package = module.split(".") if file.stem == "__init__" else module.split(".")[:-1]
    tree = ast.parse(content, file)
    imports = []
    for statement in _drop_prose(tree):
        imports += _imports(statement, package)
    return Source(ast.dump(tree, annotate_fields=False).encode(), imports)
