"""Whether today's code would give the published study."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import pandas as pd

from modulab import probes
from modulab.files import tables
from modulab.plan import summary
from modulab.plan.tables import GENERIC, Plan
from modulab.project.manifest import RESULTS, Manifest
from modulab.project.stored import is_intact
from modulab.report.stored import declared_claims_afresh, judged_afresh
from modulab.settings.project import Settings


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


def _changed_claims(manifest: Manifest, plan: Plan) -> Iterator[str]:
    """Of the claims in the settings, on the published experiments. Their wording may change."""
    then = _tests(manifest.resolved(), manifest)
    now = _tests(plan.settings, manifest)
    for name in sorted(then.keys() | now.keys()):
        if then.get(name) != now.get(name):
            yield f"the claim {name} is not as in the published run's settings"


def _tests(settings: Settings, manifest: Manifest) -> dict[str, dict[str, Any]]:
    return {
        name: claim.model_dump(exclude={"statement"})
        for name, claim in settings.claimed().items()
        if GENERIC + claim.experiment in manifest.plan
    }


def _changed_probes(manifest: Manifest) -> Iterator[str]:
    for name in probes.differences(manifest.probes, probes.measure()):
        yield f"the probe {name} has changed"


def _changed_verdicts() -> Iterator[str]:
    """A line for each claim that today's criteria judge otherwise than was published."""
    papers, _ = judged_afresh(Path())
    declared, _ = declared_claims_afresh(Path())
    files = [RESULTS / "claims.csv", *(RESULTS / f"claims/{name}.csv" for name in declared)]
    today = pd.concat([papers, *declared.values()]).set_index("id")["verdict"].fillna("")
    published = pd.concat(map(tables.load, files)).set_index("id")["verdict"]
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
    faults += _changed_plan(manifest, plan)
    faults += _changed_claims(manifest, plan)
    faults += _changed_probes(manifest)
    return Findings(faults)
