"""Setting up a project folder from the installed package."""

import json
from pathlib import Path

from modulab.files.atomic import replacing, write_if_different
from modulab.jobs.digests import digest
from modulab.settings.files import project_file

PARTS = ("workflow", "config", "profiles", "envs", "results/published")
RECORD = ".modulab-files.json"  # the digest of each file as we last left it


def _bundled_files() -> dict[str, Path]:
    """By their paths within a project folder."""
    root = project_file("")
    paths = [path for part in PARTS for path in (root / part).rglob("*")]
    return {path.relative_to(root).as_posix(): path for path in paths if path.is_file()}


def set_up(folder: Path) -> None:
    """Add missing files, and update those that are as we left them. Edited files stay."""
    record = folder / RECORD
    as_left = json.loads(record.read_text()) if record.exists() else {}
    for name, source in _bundled_files().items():
        content = source.read_bytes()
        copy = folder / name
        present = digest(copy.read_bytes()) if copy.exists() else None
        if present != digest(content):
            is_edited = present is not None and present != as_left.get(name)
            if is_edited:
                continue
            with replacing(copy) as temporary:
                temporary.write_bytes(content)
        as_left[name] = digest(content)
    write_if_different(record, json.dumps(as_left, indent=1, sort_keys=True))
