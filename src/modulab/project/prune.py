"""Finding the shards that no run uses."""

import re
from pathlib import Path

from modulab.errors import InputError
from modulab.jobs import records
from modulab.jobs.records import PLANNED, SHARDS

OURS = re.compile(r"[0-9a-f]{16}\.(npz|log|json|made|tsv)")


def unused_files() -> list[Path]:
    """A run uses what its tables were made from, and what its latest settings name."""
    if not Path(SHARDS).is_dir():
        raise InputError(f"there is no {SHARDS} here; run this in the project's folder")
    used = {
        shard for plan in Path("results").glob(f"*/{PLANNED}") for shard in plan.read_text().split()
    }
    for run in Path("results").iterdir():
        used |= records.shards_under(records.of_run(run))
    ours = (file for file in Path(SHARDS).glob("*/*") if OURS.fullmatch(file.name))
    return sorted(file for file in ours if str(file.with_suffix(".npz")) not in used)
