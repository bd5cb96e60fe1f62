"""The author's `maze_dataset.csv`: four arrays, each a line of its shape and a line of values."""

import math
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from modulab.errors import InputError
from modulab.files.text import read_text
from modulab.mazes.dataset import Dataset, Sequences

PARTS = ("training inputs", "training targets", "test inputs", "test targets")
MAX_BYTES = 100_000_000
SEPARATORS = str.maketrans(dict.fromkeys(',;|"', " "))


class Line(NamedTuple):
    number: int
    fields: list[str]

    def fault(self, message: str) -> InputError:
        return InputError(f"line {self.number}: {message}")


def write(dataset: Dataset, path: Path) -> None:
    with path.open("wb") as file:
        for array in (*dataset.train, *dataset.test):
            values = np.full(2 * array.size - 1, ord(","), np.uint8)
            values[::2] = array.ravel() + ord("0")
            file.write(b"%d,%d,%d\n" % array.shape + values.tobytes() + b"\n")


def _number(field: str) -> float:
    try:
        return float(field)
    except ValueError:
        return math.nan


def _is_title(line: Line) -> bool:
    opening = line.fields[:20]
    return 2 * sum(math.isnan(_number(field)) for field in opening) >= len(opening)


def _array(part: str, header: Line, values: Line) -> np.ndarray:
    sizes = [_number(field) for field in header.fields[:4]]
    if len(sizes) != 3 or not all(size >= 1 and size.is_integer() for size in sizes):
        raise header.fault(f"the {part} need a shape of three whole numbers: sequences,steps,width")
    shape = [int(size) for size in sizes]
    if len(values.fields) != math.prod(shape):
        raise values.fault(
            f"the {part} have {len(values.fields):,} values, "
            f"but the shape on line {header.number} needs {math.prod(shape):,}"
        )
    bits = {field: _number(field) for field in dict.fromkeys(values.fields)}
    for field, bit in bits.items():
        if bit not in (0, 1):
            raise values.fault(
                f"value {values.fields.index(field) + 1} is {field!r:.20}, not 0 or 1"
            )
    return np.fromiter(map(bits.get, values.fields), np.uint8).reshape(shape)


def _check(arrays: list[np.ndarray], lines: list[Line]) -> None:
    _, steps, marks = arrays[0].shape
    responses = arrays[1].shape[2]
    if steps < 2 or responses < 2 or marks < 2 * responses:
        raise lines[0].fault(f"{steps} steps of {marks} marks are no maze of {responses - 1} doors")
    for index in range(1, 4):
        needed = (len(arrays[index // 2 * 2]), steps, responses if index % 2 else marks)
        if arrays[index].shape != needed:
            raise lines[2 * index].fault(f"the {PARTS[index]} should have the shape {needed}")
    for index in (1, 3):
        if len(faulty := np.argwhere(arrays[index].sum(axis=2) != 1)):
            sequence, step = faulty[0] + 1
            raise lines[2 * index + 1].fault(
                f"the target of sequence {sequence}, step {step} is not one-hot"
            )


def _parse(text: str) -> Dataset:
    numbered = enumerate(text.translate(SEPARATORS).splitlines(), 1)
    filled = (Line(number, fields) for number, row in numbered if (fields := row.split()))
    filled = (line for line in filled if not line.fields[0].startswith("#"))
    lines = list(dropwhile(_is_title, filled))
    arrays = [_array(*each) for each in zip(PARTS, lines[::2], lines[1::2], strict=False)]
    if len(arrays) < len(PARTS):
        last = lines[-1].number if lines else 0
        raise InputError(f"line {last + 1}: the file ends before its {PARTS[len(arrays)]}")
    if len(lines) > 2 * len(PARTS):
        raise lines[2 * len(PARTS)].fault("the test targets should be the end of the file")
    _check(arrays, lines)
    return Dataset(Sequences(*arrays[:2]), Sequences(*arrays[2:]))


def read(path: Path) -> Dataset:
    text = read_text(path, MAX_BYTES)
    try:
        return _parse(text)
    except InputError as error:
        raise InputError(f"{path}, {error}") from None
