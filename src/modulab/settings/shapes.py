"""The shapes of the what/where task: the paper's, or the user's from a text file."""

import re
from functools import lru_cache
from itertools import product
from pathlib import Path

from modulab.errors import InputError
from modulab.files.text import read_text
from modulab.settings.task import MAX_OUTPUTS, MAX_PATTERNS, Task

Shapes = tuple[tuple[str, ...], ...]

MAX_BYTES = 100_000

# Rueckl, Cave and Kosslyn (1989), as transcribed in the repository henokyen/EOH.
PAPER_SHAPES: Shapes = (
    ("111", "010", "010"),
    ("101", "110", "100"),
    ("010", "111", "010"),
    ("001", "001", "111"),
    ("110", "010", "011"),
    ("101", "010", "101"),
    ("010", "101", "101"),
    ("101", "111", "000"),
    ("011", "000", "111"),
)


def _one_hot(count: int) -> list[str]:
    return ["0" * on + "1" + "0" * (count - 1 - on) for on in range(count)]


def _task(named: dict[str, tuple[str, ...]], retina: int) -> Task:
    """Every shape at every place: shape by shape, then place by place, row by row."""
    if len(named) < 2:
        raise InputError("there must be at least two shapes, one on each line")
    first_name, first = next(iter(named.items()))
    height, width = len(first), len(first[0])
    for name, shape in named.items():
        if len(set(map(len, shape))) > 1:
            raise InputError(f"{name} is ragged: its rows differ in length")
        if (len(shape), len(shape[0])) != (height, width):
            raise InputError(f"{name} is ragged: {first_name} has {height} rows of {width} cells")
    if max(height, width) > retina:
        raise InputError(f"shapes of {height}x{width} are too large for a retina of {retina}")
    places = list(product(range(retina - height + 1), range(retina - width + 1)))
    if (count := len(named) * len(places)) > MAX_PATTERNS:
        raise InputError(f"these shapes give {count:,} images; the limit is {MAX_PATTERNS:,}")

    if len(named) > MAX_OUTPUTS:
        raise InputError(f"there are {len(named):,} shapes; the limit is {MAX_OUTPUTS}")

    seen: dict[str, str] = {}
    for name, shape in named.items():
        for down, across in places:
            rows = "".join(("0" * across + row).ljust(retina, "0") for row in shape)
            image = ("0" * retina * down + rows).ljust(retina**2, "0")
            if image in seen:
                raise InputError(f"{name} gives a duplicate of an image of {seen[image]}")
            seen[image] = name
    what, where = zip(*product(_one_hot(len(named)), _one_hot(len(places))), strict=True)
    return Task(names=("what", "where"), inputs=tuple(seen), targets=(what, where))


def _parse(text: str) -> dict[str, tuple[str, ...]]:
    named: dict[str, tuple[str, ...]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        rows = re.findall(r"""[^\s,;/|"']+""", line.partition("#")[0])
        binary = [bool(re.fullmatch("[01]+", row)) for row in rows]
        looks_like_rows = sum(bool(re.fullmatch("[01OoIl]+", row)) for row in rows) > len(rows) / 2
        is_title = (
            not named and re.search(r"[^\W\d]{3}", line) and sum(binary) < 2 and not looks_like_rows
        )
        if rows and all(binary):
            named[f"the shape on line {number}"] = tuple(rows)
        elif rows and not is_title:
            raise InputError(f"line {number} should be rows of 0 and 1, such as 111 010 010")
    is_one_row_each = all(len(shape) == 1 for shape in named.values())
    if (
        is_one_row_each
        and re.search(r"[01]\W*\n\W*[01]", text)
        and re.search(r"[01].*\n\s*(#.*)?\n\s*[01]", text)
    ):
        raise InputError(
            "these shapes look drawn as grids; put each on one line, such as 111 010 010"
        )
    return named


@lru_cache(maxsize=8)
def _from_text(text: str, retina: int) -> Task:
    return _task(_parse(text), retina)


def shapes_task(file: str | None, retina: int) -> Task:
    """A file has a shape on each line, as its rows from the top: `111 010 010` is a T."""
    if file is None:
        return _from_text("\n".join(map(" ".join, PAPER_SHAPES)), retina)
    text = read_text(Path(file), MAX_BYTES)
    try:
        return _from_text(text, retina)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
