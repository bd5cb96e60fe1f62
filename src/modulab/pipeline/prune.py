"""Finding the shards that no run uses."""

import json
import time
from pathlib import Path

from modulab.atomic import PARTIAL
from modulab.errors import InputError
from modulab.pipeline.task import SHARDS, flat

ABANDONED_AFTER = 3600  # seconds without a write


def unused_files() -> list[Path]:
    """A run uses what its tables were made from, and what its latest plan would make them from."""
    if not Path(SHARDS).is_dir():
        raise InputError(f"there is no {SHARDS} here; run this in the project's folder")
    waiting = [*Path("results").glob("*/jobs/*/*.json"), *Path("results").glob("*/jobs/*/*.made")]
    used: set[Path] = set()
    while waiting:
        for entry in flat(json.loads(waiting.pop().read_text())["inputs"]):
            if entry.startswith(SHARDS) and (key := Path(entry).with_suffix(".json")) not in used:
                used.add(key)
                waiting += [key] if key.exists() else []

    def is_unused(file: Path) -> bool:
        if file.name.startswith(PARTIAL):
            return time.time() - file.stat().st_mtime > ABANDONED_AFTER
        return file.with_suffix(".json") not in used

    return sorted(filter(is_unused, filter(Path.is_file, Path(SHARDS).glob("*/*"))))
