"""Files that a user asks for. None replaces anything but an earlier one of its own kind."""

import gzip
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from modulab.errors import InputError
from modulab.files.atomic import replacing

File = str | os.PathLike[str]

MAKER = "made by modulab"  # in a picture's metadata, and a model's first name
PICTURES = (".png", ".pdf", ".svg")
NOT_TEXT = (*PICTURES, ".jpg", ".jpeg", ".npz", ".zip", ".pkl", ".xlsx", ".xls", ".parquet")
NOT_TABLES = (*NOT_TEXT, ".json", ".yaml", ".yml", ".py", ".html")


def _ends(path: Path) -> bytes:
    with path.open("rb") as file:
        start = file.read(2**16)
        file.seek(max(0, path.stat().st_size - 2**16))
        return start + file.read()


def first_line(path: Path) -> bytes:
    with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
        return file.readline(2**16)


class Output(NamedTuple):
    noun: str
    suits: Callable[[str], bool]  # a suffix
    advice: str
    is_ours: Callable[[Path], bool]

    def check(self, file: File | None, force: bool = False) -> None:
        """Call it before the work, so that a wrong name wastes none."""
        if file is None:
            return
        path = Path(os.path.realpath(file))
        if path.exists() and not path.is_file():
            raise InputError(f"{file} is not a plain file; name a file for the {self.noun}")
        if not self.suits(Path(file).suffix.lower()):
            raise InputError(f"{file}: {self.advice}")
        if not (folder := next(filter(Path.exists, path.parents))).is_dir():
            raise InputError(f"{file}: {folder.name} is not a folder")
        if not os.access(folder, os.W_OK):
            raise InputError(f"{file}: the folder cannot be written to")
        if path.exists() and path.stat().st_size and not force:
            with suppress(OSError, EOFError, InputError):
                if self.is_ours(path):
                    return
            raise InputError(f"{file} holds something other than a {self.noun}; {self.way_on}")

    @property
    def way_on(self) -> str:
        return (
            "--force replaces it" if self.noun == "data set" else "remove it or choose another name"
        )

    @contextmanager
    def writing(self, file: File, force: bool = False) -> Iterator[Path]:
        """A link stays, and the file that it names is replaced."""
        self.check(file, force)
        with replacing(Path(os.path.realpath(file)), Path(file).suffix.lower()) as temporary:
            yield temporary


def table(noun: str, is_ours: Callable[[Path], bool]) -> Output:
    return Output(
        noun, lambda suffix: suffix not in NOT_TABLES, f"a {noun} is CSV; name it .csv", is_ours
    )


PICTURE = Output(
    "picture of ours",
    PICTURES.__contains__,
    "a picture's name must end in .png, .pdf or .svg",
    lambda path: MAKER.encode() in _ends(path),
)
MODEL = Output(
    "saved model",
    lambda suffix: suffix == ".npz" or suffix not in (*NOT_TABLES, ".csv", ".txt"),
    "a saved model is a NumPy archive; name it .npz",
    lambda path: f"{MAKER}.npy".encode() in _ends(path),
)


def distinct(*files: File | None) -> None:
    named = [os.path.realpath(file) for file in files if file is not None]
    if len(set(named)) < len(named):
        raise InputError(
            f"{max(named, key=named.count)} is named twice; each output needs its own file"
        )
