"""Reading a text file that a user supplied."""

import os
from pathlib import Path

from modulab.errors import InputError


def read_text(path: Path, max_bytes: int) -> str:
    """The UTF-8 text of a file no larger than `max_bytes`. A leading `~` is the home folder."""
    try:
        with open(os.path.expanduser(path), encoding="utf-8-sig") as file:
            size = os.fstat(file.fileno()).st_size
            text = file.read(max_bytes + 1)  # a pipe has no size, and may have no end
    except OSError as error:
        raise InputError(f"{path}: {error.strerror}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: this is not UTF-8 text; save it as UTF-8") from error
    if max(size, len(text)) > max_bytes:
        raise InputError(f"{path}: larger than the limit of {max_bytes:,} bytes")
    return text
