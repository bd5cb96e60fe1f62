"""The committed copy of one full run: making it, checking it, and reading its tables."""

import hashlib
import shutil
from pathlib import Path

import pandas as pd

from modulab.errors import InputError
from modulab.files import tables
from modulab.files.atomic import replacing, write_if_different
from modulab.jobs import records
from modulab.jobs.digests import code_digest
from modulab.project import format1
from modulab.project.manifest import FORMAT, RESULTS, Manifest
from modulab.report.provenance import provenance
from modulab.settings.project import PUBLISHED, Settings

LEFT_OUT = (".gz", ".html")  # too large, or made again by `redraw`
MAX_BYTES = 20_000_000


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _is_intact(path: Path, entry: dict[str, str]) -> bool:
    return path.is_file() and _sha256(path) == entry.get("sha256")


def stored_tables(folder: Path, manifest: Manifest) -> tuple[bytes | pd.DataFrame, ...]:
    for name in manifest.tables:
        if not _is_intact(folder / name, manifest.files[f"{RESULTS}/{name}"]):
            raise InputError(
                f"{folder / name} is missing or altered; restore it from git or the package"
            )
    if manifest.format == 1:
        return tuple(format1.table(name, tables.load(folder / name)) for name in manifest.tables)
    return tuple((folder / name).read_bytes() for name in manifest.tables)


def publish(run: Settings, made: set[str]) -> int:
    """Replace the published copy with these files of a finished run. Return its size in bytes."""
    results, files = Path("results", run.run), {}
    paths = sorted(path for path in made if not path.endswith(LEFT_OUT))
    if (size := sum(Path(path).stat().st_size for path in paths)) > MAX_BYTES:
        raise InputError(f"the run has {size:,} bytes to publish; the limit is {MAX_BYTES:,}")
    origin = provenance()  # before the copies make the checkout dirty
    before = Manifest.read().files if (RESULTS / "manifest.json").exists() else {}
    for path in paths:
        copy = Path(path.replace(f"/{run.run}/", f"/{PUBLISHED}/", 1))
        with replacing(copy) as temporary:
            shutil.copyfile(path, temporary)
        files[str(copy)] = {"sha256": _sha256(copy)}
    for withdrawn in before.keys() - files.keys():
        Path(withdrawn).unlink(missing_ok=True)
    done = [record for record in records.of_run(results) if record["outputs"].keys() & paths]
    manifest = Manifest(
        format=FORMAT,
        settings=run.model_dump(mode="json"),
        provenance=origin,
        run_times=records.run_times(results),
        files=files,
        code={" ".join(record["code"]): record["digest"] for record in records.with_shards(done)},
    )
    write_if_different(RESULTS / "manifest.json", manifest.model_dump_json(indent=1) + "\n")
    return size


def faults(run: Settings) -> list[str]:
    """Published files that were altered, or that this code and these settings would not make."""
    manifest = Manifest.read()
    found = [
        f"{name} is missing or altered"
        for name, entry in manifest.files.items()
        if not _is_intact(Path(name), entry)
    ]
    if manifest.settings != run.model_dump(mode="json"):
        found.append("the published run had other settings")
    changed = [
        names.split()[0]
        for names, then in manifest.code.items()
        if code_digest(*names.split()) != then
    ]
    return found + [
        f"{function} or its libraries have changed" for function in dict.fromkeys(changed)
    ]
