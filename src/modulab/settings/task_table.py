"""A user's pair of tasks, from a table whose columns are named GROUP.anything."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from modulab.errors import InputError
from modulab.settings.task import MAX_INPUTS, MAX_OUTPUTS, MAX_PATTERNS, Task

INPUT = "input"
GROUP = re.compile(r"[^\W_][\w -]*")
UNNAMED = re.compile(r"|Unnamed: \d+")  # as pandas writes an index's heading, and reads it back
# As programs and spreadsheets write them: 1, 1.0, 1,00, 1.000e+00, TRUE.
ZERO = re.compile(r"[-+]?0+([.,]0*)?(e[-+]?0+)?|false", re.IGNORECASE)
ONE = re.compile(r"\+?0*1([.,]0*)?(e[-+]?0+)?|true", re.IGNORECASE)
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
RESERVED_ENDINGS = ("_sd", "_units", "_seed", "_error")


class Row(NamedTuple):
    place: str  # for messages, such as "line 4"
    cells: Sequence[str]


@lru_cache(maxsize=64)
def _bit(cell: str) -> str | None:
    """The digit that a cell means, if it means 0 or 1."""
    if ZERO.fullmatch(cell.strip()):
        return "0"
    if ONE.fullmatch(cell.strip()):
        return "1"
    return None


def _count_label_columns(headings: Row, rows: list[Row]) -> int:
    """How many unnamed columns come first and only label the rows, as a DataFrame's index does."""
    count = 0
    while count < len(headings.cells) and UNNAMED.fullmatch(headings.cells[count]):
        count += 1
    labels = [tuple(row.cells[:count]) for row in rows]
    is_all_bits = all(all(map(_bit, label)) for label in labels)
    if is_all_bits and len(set(labels)) < len(labels):
        return 0  # these are values that have lost their heading
    return count


def _group(heading: str, column: int, place: str) -> str:
    before_dot, dot, _ = heading.partition(".")
    group = " ".join(before_dot.lower().split())
    if not dot or not GROUP.fullmatch(group):
        raise InputError(
            f"{place}: column {column + 1} is named {heading!r:.40}, not GROUP.something; "
            "rename it or remove it"
        )
    if group in RESERVED or group.endswith(RESERVED_ENDINGS):
        raise InputError(f"{place}: {group!r} is the name of one of our columns; rename that task")
    return group


def _columns_by_group(headings: Row, first_column: int) -> dict[str, list[int]]:
    """The inputs' columns, and then each task's."""
    place = headings.place
    groups: dict[str, list[int]] = {INPUT: []}
    for column in range(first_column, len(headings.cells)):
        group = _group(headings.cells[column], column, place)
        groups.setdefault(group, []).append(column)
    if len(groups) != 3 or not groups[INPUT]:
        found = ", ".join(group for group, columns in groups.items() if columns)
        raise InputError(f"{place}: the groups must be `input` and two tasks, not {found}")
    for group, columns in groups.items():
        limit = MAX_INPUTS if group == INPUT else MAX_OUTPUTS
        if len(columns) > limit:
            raise InputError(f"{place}: {group} has {len(columns):,} columns; the limit is {limit}")
    return groups


def _bits(row: Row, columns: list[int], headings: Row) -> str:
    """Some cells of a row, as a text of zeros and ones."""
    bits = []
    for column in columns:
        cell = row.cells[column]
        bit = _bit(cell)
        if bit is None:
            raise InputError(f"{row.place}: {headings.cells[column]} is {cell!r:.30}, not 0 or 1")
        bits.append(bit)
    return "".join(bits)


def from_rows(headings: Row, rows: list[Row]) -> Task:
    """The tasks whose patterns are `rows`. A fault is reported with its row's place."""
    groups = _columns_by_group(headings, _count_label_columns(headings, rows))
    if len(rows) < 2:
        raise InputError(f"{headings.place}: at least two patterns must follow the headings")
    if len(rows) > MAX_PATTERNS:
        raise InputError(f"{rows[MAX_PATTERNS].place}: the limit is {MAX_PATTERNS:,} patterns")

    patterns = []
    first_seen: dict[str, tuple[str, list[str]]] = {}  # the place and targets, by inputs
    for row in rows:
        if len(row.cells) != len(headings.cells):
            raise InputError(
                f"{row.place}: there are {len(row.cells)} cells, and {len(headings.cells)} headings"
            )
        inputs, *targets = [_bits(row, columns, headings) for columns in groups.values()]
        earlier_place, earlier_targets = first_seen.setdefault(inputs, (row.place, targets))
        if targets != earlier_targets:
            raise InputError(
                f"{row.place} contradicts {earlier_place}: the same inputs have other targets"
            )
        patterns.append((inputs, *targets))

    _, first_name, second_name = groups
    all_inputs, first_targets, second_targets = zip(*patterns, strict=True)
    return Task(
        names=(first_name, second_name), inputs=all_inputs, targets=(first_targets, second_targets)
    )
