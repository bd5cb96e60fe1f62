"""The shapes of the what/where task: the paper's, or the user's from a text file."""

import re
from itertools import product
from pathlib import Path

from modulab.errors import InputError
from modulab.text_file import read_text

Shapes = tuple[tuple[str, ...], ...]

MAX_BYTES = 100_000
MAX_IMAGES = 4000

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


def _check(named: dict[str, tuple[str, ...]], retina: int) -> Shapes:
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
    if (count := len(named) * len(places)) > MAX_IMAGES:
        raise InputError(f"these shapes give {count:,} images; the limit is {MAX_IMAGES:,}")

    seen: dict[frozenset, str] = {}
    for name, shape in named.items():
        lit = [(r, c) for r, c in product(range(height), range(width)) if shape[r][c] == "1"]
        for down, across in places:
            image = frozenset((r + down, c + across) for r, c in lit)
            if image in seen:
                raise InputError(f"{name} gives a duplicate of an image of {seen[image]}")
            seen[image] = name
    return tuple(named.values())


def _parse(text: str) -> dict[str, tuple[str, ...]]:
    named: dict[str, tuple[str, ...]] = {}
    for number, line in enumerate(text.splitlines(), 1):
        rows = re.findall(r"""[^\s,;/|"']+""", line.partition("#")[0])
        binary = [bool(re.fullmatch("[01]+", row)) for row in rows]
        is_title = not named and re.search(r"[^\W\d]{3}", line) and sum(binary) < 2
        if rows and all(binary):
            named[f"the shape on line {number}"] = tuple(rows)
        elif rows and not is_title:
            raise InputError(f"line {number} should be rows of 0 and 1, such as 111 010 010")
    return named


def load_shapes(file: str | None, retina: int) -> Shapes:
    """A file has a shape on each line, as its rows from the top: `111 010 010` is a T."""
    if file is None:
        return _check({f"shape {k}": shape for k, shape in enumerate(PAPER_SHAPES, 1)}, retina)
    text = read_text(Path(file), MAX_BYTES)
    try:
        return _check(_parse(text), retina)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
