"""Whether today's code would give the published study."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from modulab import probes
from modulab.files import tables
from modulab.plan import summary
from modulab.plan.tables import GENERIC, Plan
from modulab.project.manifest import RESULTS, Manifest
from modulab.project.stored import is_intact
from modulab.report.stored import judged_afresh


class Findings(NamedTuple):
    faults: list[str]
    unchecked: str = ""  # what the run's format gives no means to check


def _altered_files(manifest: Manifest) -> Iterator[str]:
    for name, entry in manifest.files.items():
        if not is_intact(Path(name), entry):
            yield f"{name} is missing or altered"


def _changed_plan(manifest: Manifest, plan: Plan) -> Iterator[str]:
    yield from summary.differences(manifest.plan, plan)
    for name, table in plan.tables.items():
        if table.under == "papers" and not name.startswith(GENERIC) and name not in manifest.plan:
            yield f"{name}.csv is planned, but was not published"


def _changed_probes(manifest: Manifest) -> Iterator[str]:
    for name in probes.differences(manifest.probes, probes.measure()):
        yield f"the probe {name} has changed"


def _changed_verdicts() -> Iterator[str]:
    claims, _ = judged_afresh(Path())
    today = claims.set_index("id")["verdict"].fillna("")
    published = tables.load(RESULTS / "claims.csv").set_index("id")["verdict"]
    for claim in today.index.union(published.index):
        now, then = today.get(claim) or "no verdict", published.get(claim) or "no verdict"
        if now != then:
            yield f"{claim} was published as {then}, and would now be {now}"


def check(plan: Plan) -> Findings:
    """Compare the files, the verdicts, the probes, and the stored plan with today's `plan`."""
    manifest = Manifest.read()
    faults = list(_altered_files(manifest))
    if manifest.format < 3:
        unchecked = (
            f"Format {manifest.format} stores no plan and no probes, and its verdicts had other "
            "criteria. So whether today's code would give the same study could not be checked."
        )
        return Findings(faults, unchecked)
    if not faults:  # altered tables may not even open
        faults += _changed_verdicts()
    return Findings([*faults, *_changed_plan(manifest, plan), *_changed_probes(manifest)])
