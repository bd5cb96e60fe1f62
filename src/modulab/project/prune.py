"""Finding the shards that no run uses."""

import re
from pathlib import Path

from modulab.errors import InputError
from modulab.jobs import records
from modulab.jobs.records import PLANNED, SHARDS

# A shard, with what this or an earlier version kept beside it. Other files are the user's.
OURS = re.compile(r"[0-9a-f]{16}\.(npz|log|json|deps|made|tsv)")


def _used_by(run: Path) -> set[str]:
    """The shards that its tables were made from, and those that its latest settings name."""
    used = records.shards_under(records.of_run(run))
    if (run / PLANNED).is_file():
        used.update((run / PLANNED).read_text().split())
    return used


def unused_files() -> list[Path]:
    """Those of the shards that no folder in `results` uses."""
    if not Path(SHARDS).is_dir():
        raise InputError(f"there is no {SHARDS} here; run this in the project's folder")
    used: set[str] = set()
    for run in Path("results").iterdir():
        used |= _used_by(run)
    ours = [file for file in Path(SHARDS).glob("*/*") if OURS.fullmatch(file.name)]
    return sorted(file for file in ours if str(file.with_suffix(".npz")) not in used)
