"""The committed copy of one full run: making it, checking it, and redrawing from it."""

import hashlib
import json
import shutil
from pathlib import Path
from typing import Any

from modulab.atomic import replacing, write_if_different
from modulab.errors import InputError
from modulab.pipeline.keys import is_current
from modulab.pipeline.plan import Plan
from modulab.pipeline.task import File, Task
from modulab.report.provenance import provenance, run_times
from modulab.settings.base import parse
from modulab.settings.project import PUBLISHED, REDRAWN, Settings

FORMAT = 1
RESULTS = Path("results", PUBLISHED)
MANIFEST = RESULTS / "manifest.json"
TOO_LARGE = "yearly.csv.gz"


def _manifest() -> dict[str, Any]:
    if not MANIFEST.exists():
        raise InputError(f"{MANIFEST} is missing; run this in the project's folder")
    return json.loads(MANIFEST.read_text())


def _settings() -> Settings:
    return parse(Settings, _manifest()["settings"])


def _sha256(path: Path) -> str:
    return hashlib.sha256(path.read_bytes()).hexdigest()


def _outputs(plan: Plan) -> list[tuple[Task, str, Path]]:
    """Each file to publish: the task that makes it, where, and its place in the published copy."""
    return [
        (task, path, Path(path.replace(f"/{plan.run}/", f"/{PUBLISHED}/", 1)))
        for task in [*plan.tables, plan.claims, *plan.figures.values()]
        for path in task.paths
        if not path.endswith(TOO_LARGE)
    ]


def redraw_plan() -> Plan:
    return Plan(_settings(), REDRAWN, lambda name: File.existing(RESULTS / f"{name}.csv"))


def publish(settings: Settings) -> int:
    """Replace the published copy with a finished run. Return its size in bytes."""
    if settings.mazes.is_reduced or settings.whatwhere.is_reduced:
        raise InputError("a reduced run cannot be published")
    plan = Plan(settings)
    outputs = _outputs(plan)
    for task, path, _ in outputs:
        if not is_current(task):
            raise InputError(f"{path} is missing or out of date: run snakemake all beyond")

    before = _manifest()["files"] if MANIFEST.exists() else {}
    files = {}
    for task, path, copy in outputs:
        with replacing(copy) as temporary:
            shutil.copyfile(path, temporary)
        files[str(copy)] = {"sha256": _sha256(copy), "recipe": task.digest}
    for withdrawn in before.keys() - files.keys():
        Path(withdrawn).unlink(missing_ok=True)
    jobs = {each.beside(".tsv"): each.rule for task, *_ in outputs for each in task.with_upstream()}
    manifest = {"format": FORMAT, "settings": settings.model_dump(mode="json")}
    manifest |= {"provenance": provenance(), "run_times": run_times(jobs), "files": files}
    write_if_different(MANIFEST, json.dumps(manifest, indent=1) + "\n")
    return sum(copy.stat().st_size for *_, copy in outputs)


def faults(settings: Settings) -> list[str]:
    """Published files that were altered, or that this code and these settings would not make."""
    recorded, found = _manifest()["files"], []
    for task, _, copy in _outputs(Plan(settings)):
        entry = recorded.get(str(copy))
        if not (entry and copy.exists() and _sha256(copy) == entry["sha256"]):
            found.append(f"{copy} is missing or altered")
        elif entry["recipe"] != task.digest:
            found.append(f"{copy} came from other code, settings or libraries")
    return found
