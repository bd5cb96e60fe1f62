"""Writing files so that a reader sees the old one or the new one, never part of one."""

import os
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

PARTIAL = ".partial-"


@contextmanager
def replacing(path: Path, suffix: str = "") -> Iterator[Path]:
    """Yield a unique temporary path, which is renamed to `path` on success.

    It ends in `suffix`, or else as `path` does, since some writers take the format from that.
    """
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f"{PARTIAL}{uuid.uuid4().hex}{suffix or path.suffix}")
    try:
        yield temporary
        os.replace(temporary, path)
    finally:
        temporary.unlink(missing_ok=True)


def write_if_different(path: Path, text: str) -> None:
    """Leave an equal file alone, so that its date tells when its content last changed."""
    content = text.encode()
    if not path.exists() or path.read_bytes() != content:
        with replacing(path) as temporary:
            temporary.write_bytes(content)
