"""Reading the records that finished jobs leave beside their logs."""

import json
import uuid
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from modulab.errors import InputError
from modulab.files.atomic import write_if_different
from modulab.jobs.digests import digest

SHARDS = "results/shards"
PLANNED = "logs/shards.txt"  # within a run: the shards that its latest settings name

type Record = dict[str, Any]  # of one job: rule, inputs, outputs, seconds and peak_mb


def _read(paths: Iterable[Path]) -> list[Record]:
    """Any that is missing or damaged is left out: nothing that is simulated depends on them."""
    records = []
    for path in paths:
        with suppress(OSError, ValueError):
            records.append(json.loads(path.read_text()))
    return records


def of_run(run: Path) -> list[Record]:
    """The records of the jobs that made a run's tables and figures."""
    return _read(sorted(run.glob("logs/**/*.json")))


def of_shards(shards: Iterable[str]) -> list[Record]:
    """The records of the jobs that made these shards."""
    return _read(Path(shard).with_suffix(".json") for shard in sorted(shards))


def shards_under(records: list[Record]) -> set[str]:
    """The shards that these jobs read, and those that they were made from."""
    inputs = {path for record in records for path in record["inputs"]}
    shards = {path for path in inputs if path.startswith(f"{SHARDS}/")}
    if not shards:
        return set()
    return shards | shards_under(of_shards(shards))


def with_shards(records: list[Record]) -> list[Record]:
    """The jobs that made their shards, then these."""
    return of_shards(shards_under(records)) + records


def refuse_altered_tables(run: Path) -> None:
    """Snakemake would take a truncated table for current. It stays, as it may be an edit."""
    for record in of_run(run):
        for name, written in record["outputs"].items():
            path = Path(name)
            if ".csv" in path.suffixes and path.exists() and digest(path.read_bytes()) != written:
                raise InputError(
                    f"{path} is damaged or edited. Move or delete it; the same command remakes it"
                )


def follow_history(copy: Path, original: Path) -> None:
    """Renew a run's copy of Snakemake's random id, if either is lost or came from elsewhere."""
    if not original.exists():
        write_if_different(original, uuid.uuid4().hex)
    if not (copy.exists() and copy.read_text().startswith(original.read_text())):
        write_if_different(copy, f"{original.read_text()} {uuid.uuid4().hex}")


def run_times(run: Path) -> dict[str, dict[str, float]]:
    """For each rule: its jobs, their summed seconds, and the most memory that one took."""
    rules: dict[str, dict[str, float]] = {}
    for record in with_shards(of_run(run)):
        total = rules.setdefault(record["rule"], {"jobs": 0, "seconds": 0, "peak_mb": 0})
        total["jobs"] += 1
        total["seconds"] = round(total["seconds"] + record["seconds"], 1)
        total["peak_mb"] = max(total["peak_mb"], record["peak_mb"])
    return rules
