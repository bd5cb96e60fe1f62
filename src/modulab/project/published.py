"""The committed copy of one full run: making it, checking it, and redrawing from it."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from modulab.files.atomic import replacing, write_if_different
from modulab.jobs import records
from modulab.jobs.digests import code_digest
from modulab.report.provenance import provenance
from modulab.settings.base import parse
from modulab.settings.files import declared, merged, project_file, read_all
from modulab.settings.project import PUBLISHED, Settings

FORMAT = 1
RESULTS = Path("results", PUBLISHED)
TOO_LARGE = "yearly.csv.gz"


def folder(root: Path) -> Path:
    return next((p for p in (RESULTS, root / RESULTS) if p.is_dir()), project_file(str(RESULTS)))


def _manifest(root: Path = Path()) -> dict[str, Any]:
    return json.loads((folder(root) / "manifest.json").read_text())


def settings(root: Path) -> Settings:
    return parse(Settings, merged(read_all(declared(root)), _manifest(root)["settings"]))


def tables(root: Path) -> list[str]:
    names = (name.removeprefix(f"{RESULTS}/") for name in _manifest(root)["files"])
    return [name for name in names if name.endswith(".csv") and "/" in name]


def contents(root: Path) -> dict[str, Any]:
    return {"names": tables(root), "files": _manifest(root)["files"]}


def stored_tables(folder: Path, names: list[str], files: dict[str, Any]) -> tuple[bytes, ...]:
    return tuple((folder / name).read_bytes() for name in names)


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def publish(run: Settings) -> int:
    """Replace the published copy with a finished run. Return its size in bytes."""
    results, files = Path("results", run.run), {}
    done = records.of_run(results)
    for path in (name for record in done for name in record["outputs"]):
        if not path.endswith((TOO_LARGE, ".html")):
            copy = Path(path.replace(f"/{run.run}/", f"/{PUBLISHED}/", 1))
            with replacing(copy) as temporary:
                shutil.copyfile(path, temporary)
            files[str(copy)] = {"sha256": _sha256(copy)}
    for withdrawn in _manifest()["files"].keys() - files.keys():
        Path(withdrawn).unlink(missing_ok=True)
    done += records.of_shards(records.shards_under(done))
    manifest = {
        "format": FORMAT,
        "settings": run.model_dump(mode="json"),
        "provenance": provenance(),
    }
    manifest |= {"run_times": records.run_times(results), "files": files}
    manifest["code"] = {" ".join(record["code"]): record["digest"] for record in done}
    write_if_different(RESULTS / "manifest.json", json.dumps(manifest, indent=1) + "\n")
    return sum(Path(name).stat().st_size for name in files)


def faults(run: Settings) -> list[str]:
    """Published files that were altered, or that this code and these settings would not make."""
    manifest = _manifest()
    found = [
        f"{name} is missing or altered"
        for name, entry in manifest["files"].items()
        if not Path(name).exists() or _sha256(Path(name)) != entry["sha256"]
    ]
    if manifest["settings"] != run.model_dump(mode="json"):
        found.append("the published run had other settings")
    code = manifest.get("code", {})
    return found + [
        f"{names.split()[0]} or its libraries have changed"
        for names, digest in code.items()
        if code_digest(*names.split()) != digest
    ]
