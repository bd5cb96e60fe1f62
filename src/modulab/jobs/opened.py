"""What a user's code really loaded and opened, as in a compiler's dependency file."""

import json
import os
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from importlib.util import source_from_cache
from pathlib import Path
from typing import Any

from modulab.files.atomic import write_if_different
from modulab.jobs.digests import INSTALLED, PACKAGE, digest, digest_of

LARGE = 100_000_000  # bytes, from which a file is known by its size and date
SYSTEM = ("/proc/", "/sys/", "/dev/", "/etc/", f"{PACKAGE}{os.sep}")


def is_needed(code: Iterable[str]) -> bool:
    return not all(path.startswith("modulab.") for path in code)


def _signature(path: str) -> str:
    try:
        if os.path.isdir(path):
            return digest_of(sorted(set(os.listdir(path)) - {"__pycache__"}))
        status = os.stat(path)
        if status.st_size >= LARGE or not os.path.isfile(path):
            return digest_of(status.st_size, status.st_mtime_ns)
        return digest(Path(path).read_bytes())
    except OSError:
        return "absent"


def _is_the_users(path: str) -> bool:
    is_standard = path.startswith(sysconfig.get_path("stdlib"))
    is_standard &= INSTALLED.isdisjoint(path.split(os.sep))
    return not (is_standard or path.startswith(SYSTEM) or path.endswith((".nbi", ".nbc")))


@contextmanager
def recording(record: Path) -> Iterator[None]:
    """Files are read as they are first opened, so that an edit during the job is not missed."""
    seen: dict[str, str] = {}
    written: set[str] = set()
    listening, here = True, os.getcwd() + os.sep

    def hear(event: str, details: tuple[Any, ...]) -> None:
        nonlocal listening
        if not listening or event not in (
            "open",
            "import",
            "sqlite3.connect",
            "os.listdir",
            "os.scandir",
        ):
            return
        target = details[event == "import"]
        # Python lists each folder on its path, and ours gains files all the time.
        is_search = event == "os.listdir" and "importlib" in sys._getframe(1).f_globals["__name__"]
        if is_search or not isinstance(target, str | bytes | os.PathLike):
            return
        path = os.path.abspath(os.fsdecode(target))
        with suppress(ValueError):
            path = source_from_cache(path) if path.endswith(".pyc") else path
        name = path.removeprefix(here)  # so that the project's folder can move
        if event == "open" and details[2] & (os.O_WRONLY | os.O_TRUNC | os.O_CREAT):
            written.add(name)
        elif name not in seen and _is_the_users(path):
            listening = False
            seen[name], listening = _signature(path), True

    sys.addaudithook(hear)
    try:
        yield
    finally:
        listening = False
    write_if_different(record, json.dumps({k: v for k, v in seen.items() if k not in written}))


_present_signature = cache(_signature)


def current_name(folder: str, name: str) -> str:
    """A shard's name, or its successor's if what it opened has changed. Nothing is written.

    A successor is named for the files as they are now, so undoing an edit finds the older shard.
    """
    record = Path(folder, f"{name}.deps")
    if not record.exists():
        return name
    then = json.loads(record.read_text())
    now = {path: _present_signature(path) for path in then}
    return name if now == then else current_name(folder, digest_of(name, now))
