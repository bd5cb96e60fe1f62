"""Files that a user asks for. None replaces anything but an earlier one of its own kind."""

import gzip
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from modulab.errors import InputError
from modulab.files.atomic import replacing

type File = str | os.PathLike[str]

MAKER = "made by modulab"  # in a picture's metadata, and a model's first name
PICTURES = (".png", ".pdf", ".svg")
NOT_TEXT = (*PICTURES, ".jpg", ".jpeg", ".npz", ".zip", ".pkl", ".xlsx", ".xls", ".parquet")
NOT_TABLES = (*NOT_TEXT, ".json", ".yaml", ".yml", ".py", ".html")
ENOUGH_BYTES = 2**16  # to tell what a file is


def real_path(file: File) -> Path:
    """Where a user's path leads, through `~` and any links."""
    if not isinstance(file, str | os.PathLike):
        raise InputError(f"a file must be given by its path, not as {type(file).__name__}")
    return Path(os.path.realpath(os.path.expanduser(file)))


def first_line(path: Path) -> bytes:
    """Of a plain or a gzipped file."""
    opener = gzip.open if path.suffix == ".gz" else open
    with opener(path, "rb") as file:
        return file.readline(ENOUGH_BYTES)


def _start_and_end(path: Path) -> bytes:
    with path.open("rb") as file:
        start = file.read(ENOUGH_BYTES)
        file.seek(max(0, path.stat().st_size - ENOUGH_BYTES))
        return start + file.read()


class Output(NamedTuple):
    """A kind of file that we write for a user."""

    noun: str
    suits_suffix: Callable[[str], bool]
    advice_on_suffix: str
    is_ours: Callable[[Path], bool]  # whether an existing file is an earlier one of this kind
    advice_on_replacing: str = "remove it or choose another name"

    def check(self, file: File | None, force: bool = False) -> None:
        """Refuse a file that cannot be written. Called before the work, it wastes none."""
        if file is None:
            return
        path = real_path(file)
        if path.exists() and not path.is_file():
            raise InputError(f"{file} is not a plain file; name a file for the {self.noun}")
        if not self.suits_suffix(Path(file).suffix.lower()):
            raise InputError(f"{file}: {self.advice_on_suffix}")
        nearest = next(parent for parent in path.parents if parent.exists())
        if not nearest.is_dir():
            raise InputError(f"{file}: {nearest.name} is not a folder")
        if not os.access(nearest, os.W_OK):
            raise InputError(f"{file}: the folder cannot be written to")
        if not force and not self._may_replace(path):
            raise InputError(
                f"{file} holds something other than a {self.noun}; {self.advice_on_replacing}"
            )

    def _may_replace(self, path: Path) -> bool:
        if not path.exists() or path.stat().st_size == 0:
            return True
        try:
            return self.is_ours(path)
        except OSError, EOFError, InputError:
            return False

    @contextmanager
    def writing(self, file: File, force: bool = False) -> Iterator[Path]:
        """Yield a temporary path, which then replaces `file`, or the file that it links to."""
        self.check(file, force)
        with replacing(real_path(file), Path(file).suffix.lower()) as temporary:
            yield temporary


def table(noun: str, is_ours: Callable[[Path], bool]) -> Output:
    """A kind of CSV file, which may have any suffix that does not promise something else."""
    return Output(
        noun=noun,
        suits_suffix=lambda suffix: suffix not in NOT_TABLES,
        advice_on_suffix=f"a {noun} is CSV; name it .csv",
        is_ours=is_ours,
    )


PICTURE = Output(
    noun="picture of ours",
    suits_suffix=lambda suffix: suffix in PICTURES,
    advice_on_suffix="a picture's name must end in .png, .pdf or .svg",
    is_ours=lambda path: MAKER.encode() in _start_and_end(path),
)
MODEL = Output(
    noun="saved model",
    suits_suffix=lambda suffix: suffix == ".npz" or suffix not in (*NOT_TABLES, ".csv", ".txt"),
    advice_on_suffix="a saved model is a NumPy archive; name it .npz",
    is_ours=lambda path: f"{MAKER}.npy".encode() in _start_and_end(path),
)


def check_distinct(*files: File | None) -> None:
    """Refuse two outputs that would be written to one file."""
    paths = [real_path(file) for file in files if file is not None]
    for path in paths:
        if paths.count(path) > 1:
            raise InputError(f"{path} is named twice; each output needs its own file")
