"""The author's `maze_dataset.csv`: four arrays, each a line of its shape and a line of values."""

import math
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from modulab.errors import InputError
from modulab.files.text import read_text
from modulab.mazes.dataset import Dataset

NAMES = ("training inputs", "training targets", "test inputs", "test targets")
MAX_BYTES = 100_000_000
SEPARATORS = str.maketrans(dict.fromkeys(',;|"', " "))


class Line(NamedTuple):
    number: int
    fields: list[str]

    def fault(self, message: str) -> InputError:
        return InputError(f"line {self.number}: {message}")


class Part(NamedTuple):
    """One of the four arrays, with the lines that it came from."""

    name: str
    shape_line: Line
    values_line: Line
    array: np.ndarray


def write(dataset: Dataset, path: Path) -> None:
    """Byte for byte as the author's program does."""
    with path.open("wb") as file:
        for array in dataset.arrays:
            characters = np.full(2 * array.size - 1, ord(","), np.uint8)
            characters[::2] = array.ravel() + ord("0")
            file.write(b"%d,%d,%d\n" % array.shape + characters.tobytes() + b"\n")


def _number(field: str) -> float:
    """NaN for anything that is no number."""
    try:
        return float(field)
    except ValueError:
        return math.nan


def _is_title(line: Line) -> bool:
    """Whether at least half of what a line opens with is words."""
    opening = line.fields[:20]
    words = [field for field in opening if math.isnan(_number(field))]
    return len(words) >= len(opening) / 2


def _lines(text: str) -> list[Line]:
    """Those that hold numbers: not a title, a comment or an empty line."""
    lines = []
    for number, row in enumerate(text.translate(SEPARATORS).splitlines(), 1):
        fields = row.split()
        if fields and not fields[0].startswith("#"):
            lines.append(Line(number, fields))
    return list(dropwhile(_is_title, lines))


def _shape(name: str, line: Line) -> list[int]:
    if len(line.fields) == 3:
        sizes = [_number(field) for field in line.fields]
        if all(size >= 1 and size.is_integer() for size in sizes):
            return [int(size) for size in sizes]
    raise line.fault(f"the {name} need a shape of three whole numbers: sequences,steps,width")


def _part(name: str, shape_line: Line, values_line: Line) -> Part:
    """Read one of the four arrays from its line of shape and its line of values."""
    shape = _shape(name, shape_line)
    fields = values_line.fields
    if len(fields) != math.prod(shape):
        raise values_line.fault(
            f"the {name} have {len(fields):,} values, "
            f"but the shape on line {shape_line.number} needs {math.prod(shape):,}"
        )
    # There may be millions of fields, but few that differ, so each of those is read only once.
    bits = {field: _number(field) for field in dict.fromkeys(fields)}
    for field, bit in bits.items():
        if bit not in (0, 1):
            raise values_line.fault(f"value {fields.index(field) + 1} is {field!r:.20}, not 0 or 1")
    array = np.fromiter(map(bits.get, fields), np.uint8).reshape(shape)
    return Part(name, shape_line, values_line, array)


def _check(parts: list[Part]) -> None:
    """That the four arrays are of the same mazes, with one correct response at each step."""
    train_inputs, train_targets, test_inputs, test_targets = parts
    _, steps, marks = train_inputs.array.shape
    responses = train_targets.array.shape[2]
    if steps < 2 or responses < 2 or marks < 2 * responses:
        raise train_inputs.shape_line.fault(
            f"{steps} steps of {marks} marks are no maze of {responses - 1} doors"
        )
    for inputs, targets in [(train_inputs, train_targets), (test_inputs, test_targets)]:
        for part, width in [(inputs, marks), (targets, responses)]:
            needed = (len(inputs.array), steps, width)
            if part.array.shape != needed:
                raise part.shape_line.fault(f"the {part.name} should have the shape {needed}")
        faulty = np.argwhere(targets.array.sum(axis=2) != 1)
        if len(faulty):
            sequence, step = faulty[0] + 1
            raise targets.values_line.fault(
                f"the target of sequence {sequence}, step {step} is not one-hot"
            )


def _parse(text: str) -> Dataset:
    """Read the four arrays in order, and refuse a file that has less or more."""
    lines = _lines(text)
    parts = []
    for index, name in enumerate(NAMES):
        own_lines = lines[2 * index : 2 * index + 2]
        if len(own_lines) < 2:
            last = lines[-1].number if lines else 0
            raise InputError(f"line {last + 1}: the file ends before its {name}")
        parts.append(_part(name, *own_lines))
    further = lines[2 * len(NAMES) :]
    if further:
        raise further[0].fault("the test targets should be the end of the file")
    _check(parts)
    return Dataset.from_arrays([part.array for part in parts])


def read(path: Path) -> Dataset:
    """The data set in a file, even if a spreadsheet saved it. A fault is reported with its line."""
    text = read_text(path, MAX_BYTES)
    try:
        return _parse(text)
    except InputError as error:
        raise InputError(f"{path}, {error}") from None
