"""The one exception that commands report without a traceback."""

import traceback
from collections.abc import Iterator
from contextlib import contextmanager


class InputError(ValueError):
    """A file, setting or option that the user has to correct. The message names it."""


def one_line(error: BaseException) -> str:
    if isinstance(error, InputError):
        return str(error)
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename2 or error.filename}: {error.strerror}"
    return f"{type(error).__name__}: {error}".rstrip(": ")


@contextmanager
def blaming(culprit: str) -> Iterator[None]:
    """Whatever goes wrong in a user's code becomes a line that says where."""
    try:
        yield
    except InputError:
        raise
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)[2:]
        own = [frame for frame in frames if "-packages" not in frame.filename] or frames
        where = f" ({own[-1].filename}, line {own[-1].lineno})" if own else ""
        raise InputError(f"{culprit} failed: {one_line(error)}{where}") from error
