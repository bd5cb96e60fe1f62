"""Finding the table in a task file, as spreadsheets, pandas, NumPy and people write it."""

import csv
import re
from functools import lru_cache
from pathlib import Path

from modulab.errors import InputError
from modulab.files.text import read_text
from modulab.settings.files import project_file
from modulab.settings.task import FOR_THE_PAPERS, Task, TaskLimits
from modulab.settings.task_cells import ERROR_VALUE
from modulab.settings.task_table import Row, Table, from_table

MAX_BYTES = 20_000_000
SEPARATORS = ",;\t|"  # or else spaces
INPUT_HEADING = re.compile(r"""(^|[,;\t| #])[\s"']*input\s*\.""", re.IGNORECASE)
DECIMAL_COMMA = re.compile(r"\d,\d")
TWO_HEADINGS = re.compile(r"[^.]*\.[^\s.]+[,;\t| ][^.]*\.[^\s.][^.]*")  # and no sentence


def _find_headings(lines: list[str]) -> int:
    """The index of the line of headings. NumPy writes it as a comment, the last above the rows."""
    found = []
    for index, line in enumerate(lines):
        has_headings = line.count(".") >= 3 or TWO_HEADINGS.fullmatch(line)
        if has_headings and INPUT_HEADING.search(line):
            if not line.lstrip(' "').startswith("#"):
                return index
            found.append(index)
    if not found:
        raise InputError("no line has headings such as input.a, first.x, second.y")
    return found[-1]


def _row(number: int, line: str, separator: str) -> Row:
    if separator == " ":
        line = " ".join(line.split())
    try:
        cells = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error as error:
        raise InputError(f"line {number}: {error}") from error
    return Row(f"line {number}", [cell.strip() for cell in cells])


def _holds_values(row: Row) -> bool:
    """Whether a row is neither empty nor a comment."""
    filled = [cell for cell in row.cells if cell]
    if not filled:
        return False
    if len(filled) == 1 and set(filled[0]) == {"#"}:  # a dividing line
        return False
    return not filled[0].startswith("#") or bool(ERROR_VALUE.fullmatch(filled[0]))


def _separator_of(line: str) -> str:
    commonest = max(SEPARATORS, key=line.count)
    return commonest if commonest in line else " "


def _rows(lines: dict[int, str], separator: str) -> list[Row]:
    rows = (_row(number, line, separator) for number, line in lines.items())
    return [row for row in rows if _holds_values(row)]


def _without_margins(headings: Row, rows: list[Row]) -> list[Row]:
    """The headings and rows, less the empty columns that a spreadsheet saves around a table."""
    table = [headings, *rows]
    used: set[int] = set()
    for row in table:
        used.update(column for column, cell in enumerate(row.cells) if cell)
    trimmed = []
    for row in table:
        cells = [cell for column, cell in enumerate(row.cells) if column in used]
        trimmed.append(Row(row.place, cells))
    return trimmed


@lru_cache(maxsize=32)
def _from_text(text: str, limits: TaskLimits) -> Task:
    """Find the headings and the separator, split the rows, and read the task from them."""
    lines = text.splitlines()
    index = _find_headings(lines)
    heading_line = lines[index].strip(" ").lstrip("# ")
    separator = _separator_of(heading_line)
    headings = _row(index + 1, heading_line, separator)

    below = dict(enumerate(lines[index + 1 :], start=index + 2))  # by line number
    rows = _rows(below, separator)
    if rows and all(len(row.cells) == 1 for row in rows):
        # `np.savetxt` takes its header as it is given, whatever separates the values.
        rows = _rows(below, _separator_of(rows[0].cells[0]))
    headings, *rows = _without_margins(headings, rows)
    # Spreadsheets separate by semicolons where the comma is the decimal mark.
    has_decimal_commas = separator == ";" and any(map(DECIMAL_COMMA.search, below.values()))
    decimal_mark = "," if has_decimal_commas else "."
    return from_table(Table(headings, rows, decimal_mark), limits)


def read_task(file: str, limits: TaskLimits = FOR_THE_PAPERS) -> Task:
    """The tasks in a CSV file. A fault is reported with its line."""
    path = Path(file)
    if not path.exists() and path.parts[:2] == ("config", "beyond"):  # one that we ship
        path = project_file(file)
    text = read_text(path, MAX_BYTES)
    try:
        return _from_text(text, limits)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
