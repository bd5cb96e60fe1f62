"""Making the committed copy of a finished run, or adding one experiment to it."""

import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

from modulab import probes
from modulab.errors import InputError
from modulab.files.atomic import replacing
from modulab.jobs import records
from modulab.plan import summary
from modulab.plan.claims import EVIDENCE
from modulab.plan.departures import departures, fewer_than_the_papers
from modulab.plan.tables import Plan
from modulab.plan.targets import (
    STUDIES,
    figure_files,
    figures_reading,
    table_files,
    targets,
    verdict_files,
)
from modulab.project.manifest import FORMAT, RESULTS, Manifest
from modulab.project.stored import fingerprint
from modulab.report.provenance import provenance
from modulab.settings.base import changed, did_you_mean
from modulab.settings.project import PUBLISHED

MAX_BYTES = 20_000_000  # each published copy stays in git for ever


def refuse_departures(plan: Plan) -> None:
    """Only the papers' study, at no less than its default size, may stand as the published run."""
    for study in STUDIES:
        found = [text for texts in departures(plan, study) for text in texts]
        if found:
            raise InputError(f"only a run at the papers' settings can be published, not {found[0]}")
    fewer = fewer_than_the_papers(plan)
    if fewer:
        raise InputError(
            f"only a run at the papers' settings can be published; {fewer[0]} has too few runs"
        )


def refuse_unfinished(wanted: list[str]) -> None:
    """Ask Snakemake whether these targets or files are current."""
    dry_run = [sys.executable, "-P", "-m", "snakemake", *wanted, "--dry-run"]
    answer = subprocess.run(dry_run, capture_output=True, text=True, check=False)
    if "Nothing to be done" not in answer.stdout + answer.stderr:
        raise InputError(f"the run is unfinished or out of date: run snakemake {' '.join(wanted)}")


def _with_pdfs(files: list[str]) -> list[str]:
    """The tables and figures among these. The report is left out, since `redraw` makes it."""
    kept = {file for file in files if file.endswith((".csv", ".png"))}
    pdfs = {file.removesuffix(".png") + ".pdf" for file in kept if file.endswith(".png")}
    return sorted(kept | pdfs)


def _published_name(path: str) -> str:
    top, _, within_run = path.split("/", 2)
    return f"{top}/{PUBLISHED}/{within_run}"


def _bytes(paths: list[str]) -> int:
    return sum(Path(path).stat().st_size for path in paths)


def _refuse_too_large(paths: list[str]) -> None:
    size = _bytes(paths)
    if size > MAX_BYTES:
        raise InputError(f"the run has {size:,} bytes to publish; the limit is {MAX_BYTES:,}")


def _copy(paths: list[str]) -> dict[str, dict[str, str]]:
    """Into the published folders. Return their entries for the manifest."""
    entries = {}
    for path in paths:
        copy = Path(_published_name(path))
        with replacing(copy) as temporary:
            shutil.copyfile(path, temporary)
        entries[str(copy)] = fingerprint(copy)
    return entries


def _tables_among(plan: Plan, paths: list[str]) -> list[str]:
    return [table for table in plan.tables if f"results/{plan.settings.run}/{table}.csv" in paths]


def publish(plan: Plan, names: list[str]) -> int:
    """Replace the published copy with the files of these finished targets. Return their bytes."""
    run = plan.settings.run
    files_of = targets(plan)
    paths = _with_pdfs([file for name in names for file in files_of[name]])
    _refuse_too_large(paths)
    origin = provenance()  # before the copies make the checkout dirty
    measured = probes.measure()
    before = Manifest.read().files if (RESULTS / "manifest.json").exists() else {}

    entries = _copy(paths)
    for withdrawn in before.keys() - entries.keys():
        Path(withdrawn).unlink(missing_ok=True)
    manifest = Manifest(
        format=FORMAT,
        settings=plan.settings.model_dump(mode="json"),
        provenance=origin,
        run_times=records.run_times(Path("results", run)),
        files=entries,
        plan=summary.summarise(plan, _tables_among(plan, paths)),
        probes=measured,
    )
    manifest.write()
    return _bytes(paths)


def files_of_experiment(plan: Plan, name: str) -> list[str]:
    """Of an experiment that can be published alone: its tables, figures and claims' verdicts."""
    if name not in plan.designs:
        raise InputError(
            f"there is no experiment {name!r}; {did_you_mean(name, list(plan.designs))}"
        )
    tables = {path for path, table in plan.tables.items() if table.experiment == name}
    read = {table for each in EVIDENCE.values() for table in each.tables + each.qualifiers}
    if tables & read or plan.designs[name].experiment.under == "papers":
        raise InputError(f"the papers' claims read {name}, so it is published only with the rest")
    run = plan.settings.run
    return [
        *table_files(run, sorted(tables)),
        *figure_files(run, figures_reading(plan, tables)),
        *verdict_files(run, plan.claims_on(name)),
    ]


def _settings_with(manifest: Manifest, plan: Plan, name: str) -> dict[str, Any]:
    """The stored settings, with today's experiment of this name and today's claims on it."""
    today = plan.settings.model_dump(mode="json")
    experiments = manifest.settings["experiments"] | {name: today["experiments"][name]}
    claims = {
        claim: declared.model_dump(mode="json")
        for claim, declared in manifest.resolved().claimed().items()
        if declared.experiment != name
    }
    for claim in plan.claims_on(name):
        if claim in claims:
            raise InputError(f"the published run has a claim {claim} on another experiment")
        claims[claim] = today["claims"][claim]
    return manifest.settings | {"experiments": experiments, "claims": claims}


def publish_experiment(plan: Plan, name: str) -> int:
    """Add or replace one finished experiment, and leave the rest. Return its bytes."""
    manifest = Manifest.read()
    if manifest.format < FORMAT:
        raise InputError(
            f"the published run has format {manifest.format}; publish a whole run first"
        )
    paths = _with_pdfs(files_of_experiment(plan, name))
    planned = summary.summarise(plan, _tables_among(plan, paths))
    settings = _settings_with(manifest, plan, name)
    dropped_claims = manifest.resolved().claimed().keys() - settings["claims"].keys()
    withdrawn = manifest.files.keys() & verdict_files(PUBLISHED, dropped_claims)
    manifest = changed(manifest, settings=settings, plan=manifest.plan | planned)
    # `redraw` will lay the experiment over the stored settings, so those must give the same study.
    unlike = summary.differences(planned, Plan(manifest.resolved()))
    if unlike:
        raise InputError(f"under the published run's settings, {unlike[0]}")

    replaced = {_published_name(path) for path in paths}
    kept = {path: entry for path, entry in manifest.files.items() if path not in withdrawn}
    _refuse_too_large([*(kept.keys() - replaced), *paths])
    added = manifest.added | {name: provenance()}
    measured = probes.measure() | manifest.probes  # a stored probe never changes
    changed(manifest, files=kept | _copy(paths), probes=measured, added=added).write()
    for path in withdrawn:
        Path(path).unlink(missing_ok=True)
    return _bytes(paths)
