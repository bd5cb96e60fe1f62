"""A user's tasks, from a table whose columns are named GROUP.anything."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from modulab.errors import InputError
from modulab.settings.task import FOR_SPARSE, MAX_OUTPUTS, Rows, Task, TaskLimits
from modulab.settings.task_cells import bit, label, number

INPUT = "input"
GROUP = re.compile(r"[^\W_][\w -]*")
UNNAMED = re.compile(r"|Unnamed: \d+")  # as pandas writes an index's heading, and reads it back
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


class Table(NamedTuple):
    headings: Row
    rows: list[Row]
    decimal_mark: str = "."

    def fault(self, row: Row, column: int, expected: str) -> InputError:
        """The refusal of one cell, which is not what was `expected`."""
        heading, cell = self.headings.cells[column], row.cells[column]
        return InputError(f"{row.place}: {heading} is {cell!r:.30}, not {expected}")


def _count_index_columns(table: Table) -> int:
    """How many unnamed columns come first and only name the rows, as a DataFrame's index does."""
    headings = table.headings.cells
    count = 0
    while count < len(headings) and UNNAMED.fullmatch(headings[count]):
        count += 1
    names = [tuple(row.cells[:count]) for row in table.rows]
    cells = [cell for name in names for cell in name]
    values = [number(cell, table.decimal_mark) for cell in cells]
    has_fractions = any(value is not None and not value.is_integer() for value in values)
    has_repeated_bits = all(map(bit, cells)) and len(set(names)) < len(names)
    if has_fractions or has_repeated_bits:
        return 0  # these are values that have lost their heading
    return count


def _group(heading: str, column: int, place: str) -> str:
    """Return what a heading has before its dot: `input`, or a task's name."""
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


def _pointer(limits: TaskLimits, what_sparse_takes: str) -> str:
    """The end of a refusal by the papers' networks."""
    return "" if limits == FOR_SPARSE else f"; the network `sparse` takes {what_sparse_takes}"


def _columns_by_group(table: Table, limits: TaskLimits) -> dict[str, list[int]]:
    """The inputs' columns, and then each task's."""
    place, headings = table.headings
    groups: dict[str, list[int]] = {INPUT: []}
    for column in range(_count_index_columns(table), len(headings)):
        group = _group(headings[column], column, place)
        groups.setdefault(group, []).append(column)

    if len(groups) - 1 not in limits.tasks or not groups[INPUT]:
        found = ", ".join(group for group, columns in groups.items() if columns)
        any_count = f"{min(FOR_SPARSE.tasks)} to {max(FOR_SPARSE.tasks)} tasks"
        wanted = any_count if limits == FOR_SPARSE else "two tasks"
        pointer = _pointer(limits, any_count)
        raise InputError(f"{place}: the groups must be `input` and {wanted}, not {found}{pointer}")
    for group, columns in groups.items():
        limit = limits.inputs if group == INPUT else MAX_OUTPUTS
        if len(columns) > limit:
            pointer = _pointer(limits, f"{FOR_SPARSE.inputs:,}") if group == INPUT else ""
            raise InputError(
                f"{place}: {group} has {len(columns):,} columns; the limit is {limit:,}{pointer}"
            )
    return groups


def _check_rows(table: Table, limits: TaskLimits) -> None:
    """Refuse too few or too many, and any that does not match the headings."""
    headings, rows, _ = table
    if len(rows) < 2:
        raise InputError(f"{headings.place}: at least two patterns must follow the headings")
    if len(rows) > limits.patterns:
        place = rows[limits.patterns].place
        pointer = _pointer(limits, f"{FOR_SPARSE.patterns:,}")
        raise InputError(f"{place}: the limit is {limits.patterns:,} patterns{pointer}")
    for row in rows:
        if len(row.cells) != len(headings.cells):
            raise InputError(
                f"{row.place}: there are {len(row.cells)} cells, and {len(headings.cells)} headings"
            )


def _are_bits(table: Table, columns: list[int]) -> bool:
    return all(bit(row.cells[column]) for row in table.rows for column in columns)


def _bits(table: Table, columns: list[int], limits: TaskLimits) -> Rows:
    """These columns, as a text of zeros and ones for each pattern."""
    expected = "0 or 1" + _pointer(limits, "real inputs, and a column of labels as a task")
    texts = []
    for row in table.rows:
        digits = []
        for column in columns:
            digit = bit(row.cells[column])
            if digit is None:
                raise table.fault(row, column, expected)
            digits.append(digit)
        texts.append("".join(digits))
    return tuple(texts)


def _numbers(table: Table, columns: list[int]) -> Rows:
    """These columns, as a text of numbers with spaces between them for each pattern."""
    texts = []
    for row in table.rows:
        values = []
        for column in columns:
            value = number(row.cells[column], table.decimal_mark)
            if value is None:
                raise table.fault(row, column, "a finite number")
            values.append(repr(value).removesuffix(".0"))
        texts.append(" ".join(values))
    return tuple(texts)


def _refuse_near_twins(table: Table, column: int, given: list[int | str]) -> None:
    """Names that differ only in case or a full stop are a slip. Single letters may be meant."""
    first_spelling: dict[str, str] = {}
    for row, name in zip(table.rows, given, strict=True):
        if isinstance(name, str) and len(name) > 1:
            earlier = first_spelling.setdefault(name.casefold().rstrip("."), name)
            if earlier != name:
                raise table.fault(row, column, f"{earlier!r:.30} as before; spell a label one way")


def _one_output_for_each_label(table: Table, column: int) -> tuple[Rows, tuple[str, ...]]:
    """A column of labels as targets. Also returns each output's label: numbers first, in order."""
    given: list[int | str] = []
    for row in table.rows:
        own = label(row.cells[column], table.decimal_mark)
        if own is None:
            raise table.fault(row, column, "a label, which is a whole number or a name")
        given.append(own)
    _refuse_near_twins(table, column, given)
    labels = sorted(set(given), key=lambda each: (isinstance(each, str), each))
    if not 2 <= len(labels) <= MAX_OUTPUTS:
        raise InputError(
            f"{table.headings.place}: a column needs 2 to {MAX_OUTPUTS} different labels, "
            f"and {table.headings.cells[column]} has {len(labels):,}"
        )
    target_of = {}
    for output, each in enumerate(labels):
        target_of[each] = ("0" * output + "1").ljust(len(labels), "0")
    return tuple(target_of[own] for own in given), tuple(map(str, labels))


def _refuse_contradictions(task: Task, rows: list[Row]) -> None:
    first_seen: dict[str, tuple[str, list[str]]] = {}  # the place and targets, by inputs
    for row, inputs, *targets in zip(rows, task.inputs, *task.targets, strict=True):
        earlier_place, earlier_targets = first_seen.setdefault(inputs, (row.place, targets))
        if targets != earlier_targets:
            raise InputError(
                f"{row.place} contradicts {earlier_place}: the same inputs have other targets"
            )


def from_table(table: Table, limits: TaskLimits) -> Task:
    """The tasks whose patterns are the table's rows. A fault is reported with its row's place."""
    groups = _columns_by_group(table, limits)
    _check_rows(table, limits)
    input_columns = groups.pop(INPUT)
    has_real_inputs = not limits.only_bits and not _are_bits(table, input_columns)
    if has_real_inputs:
        inputs = _numbers(table, input_columns)
    else:
        inputs = _bits(table, input_columns, limits)

    targets = []
    labels: list[tuple[str, ...]] = []
    for columns in groups.values():
        if limits.only_bits or len(columns) > 1 or _are_bits(table, columns):
            targets.append(_bits(table, columns, limits))
            labels.append(())
        else:
            own_targets, own_labels = _one_output_for_each_label(table, columns[0])
            targets.append(own_targets)
            labels.append(own_labels)

    task = Task(
        names=tuple(groups),
        inputs=inputs,
        targets=tuple(targets),
        has_real_inputs=has_real_inputs,
        labels=tuple(labels) if any(labels) else (),
    )
    if not task.has_real_inputs and not task.labels:  # measured data may well disagree with itself
        _refuse_contradictions(task, table.rows)
    return task
