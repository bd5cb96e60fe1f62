"""The shapes of the what/where task: the paper's, or the user's from a text file."""

import re
from functools import lru_cache
from itertools import product
from pathlib import Path

from modulab.errors import InputError
from modulab.files.text import read_text
from modulab.settings.task import FOR_THE_PAPERS, MAX_OUTPUTS, Task

type Shape = tuple[str, ...]  # its rows from the top

MAX_BYTES = 100_000

# Rueckl, Cave and Kosslyn (1989), as transcribed in the repository henokyen/EOH.
PAPER_SHAPES: tuple[Shape, ...] = (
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

ROW = re.compile(r"""[^\s,;/|"']+""")  # between any of the separators that people use
BITS = re.compile("[01]+")
MISTYPED_BITS = re.compile("[01OoIl]+")
WORD = re.compile(r"[^\W\d]{3}")
ADJACENT_LINES = re.compile(r"[01]\W*\n\W*[01]")
LINES_WITH_A_GAP = re.compile(r"[01].*\n\s*(#.*)?\n\s*[01]")


def _one_hot(count: int) -> list[str]:
    return ["0" * on + "1" + "0" * (count - 1 - on) for on in range(count)]


def _common_size(shapes: dict[str, Shape]) -> tuple[int, int]:
    """The height and width that every shape must have."""
    first_name, first = next(iter(shapes.items()))
    height, width = len(first), len(first[0])
    for name, shape in shapes.items():
        if len({len(row) for row in shape}) > 1:
            raise InputError(f"{name} is ragged: its rows differ in length")
        if (len(shape), len(shape[0])) != (height, width):
            raise InputError(f"{name} is ragged: {first_name} has {height} rows of {width} cells")
    return height, width


def _image(shape: Shape, down: int, across: int, retina: int) -> str:
    """The retina's cells, row by row, with the shape's top left corner at that place."""
    rows_above = "0" * retina * down
    rows = [("0" * across + row).ljust(retina, "0") for row in shape]
    return (rows_above + "".join(rows)).ljust(retina**2, "0")


def _task(shapes: dict[str, Shape], retina: int) -> Task:
    """Every shape at every place: shape by shape, then place by place, row by row."""
    if len(shapes) < 2:
        raise InputError("there must be at least two shapes, one on each line")
    height, width = _common_size(shapes)
    if max(height, width) > retina:
        raise InputError(f"shapes of {height}x{width} are too large for a retina of {retina}")
    places = list(product(range(retina - height + 1), range(retina - width + 1)))
    images = len(shapes) * len(places)
    if images > FOR_THE_PAPERS.patterns:
        raise InputError(
            f"these shapes give {images:,} images; the limit is {FOR_THE_PAPERS.patterns:,}"
        )
    if len(shapes) > MAX_OUTPUTS:
        raise InputError(f"there are {len(shapes):,} shapes; the limit is {MAX_OUTPUTS}")

    shape_in: dict[str, str] = {}  # by image
    for name, shape in shapes.items():
        for down, across in places:
            image = _image(shape, down, across, retina)
            if image in shape_in:
                raise InputError(f"{name} gives a duplicate of an image of {shape_in[image]}")
            shape_in[image] = name
    targets = product(_one_hot(len(shapes)), _one_hot(len(places)))
    what, where = zip(*targets, strict=True)
    return Task(names=("what", "where"), inputs=tuple(shape_in), targets=(what, where))


def _is_title(line: str, rows: list[str]) -> bool:
    """Whether a line is words, and not a shape with a slip of the finger in it."""
    well_typed = [row for row in rows if BITS.fullmatch(row)]
    mistyped = [row for row in rows if MISTYPED_BITS.fullmatch(row)]
    return bool(WORD.search(line)) and len(well_typed) < 2 and len(mistyped) <= len(rows) / 2


def _parse(text: str) -> dict[str, Shape]:
    """The shapes, under names that place them for the user."""
    shapes: dict[str, Shape] = {}
    for number, line in enumerate(text.splitlines(), 1):
        without_comment, _, _ = line.partition("#")
        rows = ROW.findall(without_comment)
        if not rows:
            continue
        if all(BITS.fullmatch(row) for row in rows):
            shapes[f"the shape on line {number}"] = tuple(rows)
        elif shapes or not _is_title(line, rows):
            raise InputError(f"line {number} should be rows of 0 and 1, such as 111 010 010")

    has_one_row_each = all(len(shape) == 1 for shape in shapes.values())
    if has_one_row_each and ADJACENT_LINES.search(text) and LINES_WITH_A_GAP.search(text):
        raise InputError(
            "these shapes look drawn as grids; put each on one line, such as 111 010 010"
        )
    return shapes


@lru_cache(maxsize=8)
def _from_text(text: str, retina: int) -> Task:
    return _task(_parse(text), retina)


def shapes_task(file: str | None, retina: int) -> Task:
    """The what/where task on a square retina, with the shapes in `file` or else the paper's.

    A file has a shape on each line, as its rows from the top: `111 010 010` is a T.
    """
    if file is None:
        lines = [" ".join(shape) for shape in PAPER_SHAPES]
        return _from_text("\n".join(lines), retina)
    text = read_text(Path(file), MAX_BYTES)
    try:
        return _from_text(text, retina)
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
