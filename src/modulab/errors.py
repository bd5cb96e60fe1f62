"""The one exception that commands report without a traceback."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A file, setting or option that the user has to correct. The message names it."""


def one_line(error: BaseException) -> str:
    """What a user should read of an error, in place of its traceback."""
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename2 or error.filename}: {error.strerror}"
    return f"{type(error).__name__}: {error}".rstrip(": ")


def _place(error: BaseException) -> str:
    """The last line of the user's own code that an error came through."""
    # The first two frames are `blaming` and our call inside it.
    frames = traceback.extract_tb(error.__traceback__)[2:]
    if not frames:
        return ""
    outside_libraries = [frame for frame in frames if "-packages" not in frame.filename]
    last = (outside_libraries or frames)[-1]
    return f" ({last.filename}, line {last.lineno})"


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Whatever goes wrong in a user's code becomes a line that says where."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        raise InputError(f"{culprit} failed: {one_line(error)}{_place(error)}") from error
