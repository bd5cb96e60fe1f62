"""Setting up a project folder from the installed package."""

import json
from pathlib import Path

from modulab.files.atomic import replacing, write_if_different
from modulab.jobs.digests import digest
from modulab.settings.files import project_file

PARTS = ("workflow", "config", "profiles", "envs", "results/published")
RECORD = ".modulab-files.json"


def set_up(folder: Path) -> None:
    """Add missing files, and update those that are as we left them. Edited files stay."""
    root, record = project_file(""), folder / RECORD
    left = json.loads(record.read_text()) if record.exists() else {}
    for part in PARTS:
        for source in filter(Path.is_file, (root / part).rglob("*")):
            name, content = source.relative_to(root).as_posix(), source.read_bytes()
            present = digest((folder / name).read_bytes()) if (folder / name).exists() else None
            if present in (None, left.get(name)) and present != digest(content):
                with replacing(folder / name) as temporary:
                    temporary.write_bytes(content)
                present = digest(content)
            if present == digest(content):
                left[name] = present
    write_if_different(record, json.dumps(left, indent=1, sort_keys=True))
