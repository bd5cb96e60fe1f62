"""A user's pair of tasks, from a CSV file whose columns are named GROUP.anything."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any

from modulab.errors import InputError
from modulab.files.text import read_text
from modulab.settings.files import project_file
from modulab.settings.task import MAX_INPUTS, MAX_OUTPUTS, MAX_PATTERNS, Task

MAX_BYTES = 20_000_000
INPUT = "input"
HEADING = re.compile(r"""(?:^|([,;\t| ]))[\s"']*input\s*\.""", re.IGNORECASE)
BIT = re.compile(r"\+?0*([01])(?:[.,]0*)?(?:e[-+]?0+)?|(true)|false", re.IGNORECASE)
# Columns of our own tables, beside which a task's name will stand.
RESERVED = {
    "shared",
    "epochs",
    "mastered",
    "wrong",
    "tied",
    "networks",
    "pool",
    "replicate",
    "pixels",
    "value",
    "experiment",
    "sd",
}


def _group(where: str, column: int, heading: str) -> str:
    group, dot, _ = heading.partition(".")
    if not dot or not re.fullmatch(r"[^\W_][\w -]*", group := " ".join(group.lower().split())):
        raise InputError(f"{where}: column {column} is named {heading!r:.40}, not GROUP.something")
    if group in RESERVED or group.endswith(("_sd", "_units", "_seed", "_error")):
        raise InputError(f"{where}: {group!r} is the name of one of our columns; rename that task")
    return group


@lru_cache(maxsize=64)
def _bit(cell: str) -> str:
    found = BIT.fullmatch(cell.strip())
    return (found[1] or str(int(bool(found[2])))) if found else ""


def from_rows(
    where: str, headings: Sequence[str], rows: Iterable[tuple[str, Sequence[Any]]]
) -> Task:
    """`where` places the headings for the user, and each row comes with its own place."""
    columns: dict[str, list[int]] = {INPUT: []}
    for column, heading in enumerate(headings):
        columns.setdefault(_group(where, column + 1, heading), []).append(column)
    _, *names = columns
    if len(names) != 2 or not columns[INPUT]:
        found = ", ".join(group for group in columns if columns[group])
        raise InputError(f"{where}: the groups must be `input` and two tasks, not {found}")
    for group, own in columns.items():
        if len(own) > (limit := MAX_INPUTS if group == INPUT else MAX_OUTPUTS):
            raise InputError(f"{where}: {group} has {len(own):,} columns; the limit is {limit}")

    patterns, seen = [], {}  # type: ignore[var-annotated]
    for place, cells in rows:
        if len(patterns) == MAX_PATTERNS:
            raise InputError(f"{place}: the limit is {MAX_PATTERNS:,} patterns")
        if len(cells) != len(headings):
            raise InputError(f"{place}: there are {len(cells)} cells, and {len(headings)} headings")
        bits = [_bit(str(cell)) for cell in cells]
        if "" in bits:
            bad = bits.index("")
            raise InputError(f"{place}: {headings[bad]} is {str(cells[bad])!r:.30}, not 0 or 1")
        patterns.append(pattern := ["".join(bits[k] for k in own) for own in columns.values()])
        earlier, same = seen.setdefault(pattern[0], (place, pattern))
        if same != pattern:
            raise InputError(f"{place} contradicts {earlier}: the same inputs have other targets")
    if len(patterns) < 2:
        raise InputError(f"{where}: at least two patterns must follow the headings")
    inputs, first, second = zip(*patterns, strict=True)
    return Task(names=(names[0], names[1]), inputs=inputs, targets=(first, second))


def _is_comment(cells: list[str]) -> bool:
    """A spreadsheet's #N/A starts with the same sign, but has values beside it."""
    return cells[0].startswith("#") and not any(map(_bit, cells))


@lru_cache(maxsize=8)
def _from_text(text: str) -> Task:
    lines = text.splitlines()
    starts = (k for k, line in enumerate(lines) if HEADING.search(line) and line.count(".") > 2)
    if (start := next(starts, None)) is None:
        raise InputError("no line has headings such as input.a, first.x, second.y")
    separator = max(",;\t|", key=lines[start].count)
    if separator not in lines[start]:
        separator, lines = " ", [" ".join(line.split()) for line in lines]
    reader = csv.reader(
        io.StringIO("\n".join(lines[start:])), delimiter=separator, skipinitialspace=True
    )
    try:
        rows = [
            (f"line {start + reader.line_num}", [cell.strip() for cell in row]) for row in reader
        ]
    except csv.Error as error:
        raise InputError(f"line {start + reader.line_num}: {error}") from error
    (where, headings), *rows = [
        row for row in rows if any(row[1]) and not _is_comment(row[1])
    ] or rows
    # A spreadsheet may save empty columns around the table.
    empty = {k for k, heading in enumerate(headings) if not heading}

    def filled(cells: list[str]) -> list[str]:
        return [c for k, c in enumerate(cells) if c or (k not in empty and k < len(headings))]

    return from_rows(where, filled(headings), ((place, filled(cells)) for place, cells in rows))


def read_task(file: str) -> Task:
    path = Path(file)
    if not path.exists() and path.parts[:2] == ("config", "beyond"):  # one that we ship
        path = project_file(file)
    text = read_text(path, MAX_BYTES)
    try:
        return _from_text(text)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
