"""A run as the rules see it: the one that the settings describe, or the published one."""

from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from modulab.jobs.digests import digest
from modulab.jobs.sources import PACKAGE
from modulab.plan import departures
from modulab.plan.claims import EVIDENCE, Caveats
from modulab.plan.figures import shown_in_report
from modulab.plan.tables import GENERIC, Plan
from modulab.plan.targets import STUDIES, VERDICTS, figure_files
from modulab.plan.whose import users_claims
from modulab.project.manifest import Manifest
from modulab.project.shards import Shards
from modulab.settings.files import project_file
from modulab.settings.project import REDRAWN, Settings


@dataclass(frozen=True)
class Run:
    name: str  # of its folders
    plan: Plan
    tables: set[str]  # those that its claims and its report take in
    manifest: Manifest | None = None  # of a stored run

    @property
    def settings(self) -> Settings:
        return self.plan.settings

    def has(self, table: str) -> bool:
        """Whether the table is stored, or else can be made."""
        return table in (self.tables if self.manifest else self.plan.tables)

    @cached_property
    def notices(self) -> dict[str, str]:
        """By study, what its figures must say across them, if anything."""
        if self.manifest:
            return {study: self.manifest.notice(study) for study in STUDIES}
        return {study: departures.departures(self.plan, study).notice for study in STUDIES}

    @cached_property
    def caveats(self) -> dict[str, Caveats]:
        """By claim, how what it reads departs from the papers' plan or from today's method."""
        found = departures.caveats(self.plan, self.tables)
        notes = self.manifest.notes if self.manifest else {}
        return {claim: own._replace(note=notes.get(claim, "")) for claim, own in found.items()}

    def judged_tables(self, claims: Collection[str] = EVIDENCE) -> list[str]:
        """The tables that these claims read, of those that the run has."""
        read: list[str] = []
        for claim in claims:
            read += EVIDENCE[claim].tables + EVIDENCE[claim].qualifiers
        return [table for table in dict.fromkeys(read) if table in self.tables]

    def declared_claims(self) -> list[str]:
        """The claims in the settings whose experiments the run takes in."""
        claimed = self.settings.claimed()
        return [
            name for name, claim in claimed.items() if GENERIC + claim.experiment in self.tables
        ]

    def report_figures(self) -> list[str]:
        """The paths of the figures that its report shows."""
        return figure_files(self.name, shown_in_report(self.plan, self.tables))

    def report_files(self) -> list[str]:
        """The report, with the verdicts and the figures that it shows."""
        files = [f"results/{self.name}/{name}" for name in (*VERDICTS, "report.html")]
        return self.report_figures() + files

    def tables_to_explore(self) -> dict[str, str]:
        """The paths of the tables behind the page's controls, by their inputs' names."""
        optional = {"walks": "mazes/walks", "readings": "experiments/readings"}
        return {
            f"optional.{name}": f"results/{self.name}/{table}.csv"
            for name, table in optional.items()
            if table in self.tables
        }

    def page_arguments(self) -> dict[str, Any]:
        """What the report needs besides its tables and figures."""
        stored = self.manifest
        origin = {"format", "provenance", "run_times"}
        return {
            "run": self.name,
            "settings": self.settings.model_dump(mode="json"),
            "published": stored.model_dump(include=origin) if stored else None,
            "notice": stored.notice("whatwhere") if stored else "",
            "captions": stored.captions if stored else {},
            "code": _page_sources_digest(),
        }


def own_page_arguments(settings: Settings) -> dict[str, Any]:
    """What `experiments.html` needs besides its figures and verdicts."""
    values = settings.model_dump(mode="json")
    claims = users_claims(settings)
    experiments = list(settings.named("experiments"))
    experiments += [values["claims"][name]["experiment"] for name in claims]
    shown = {
        "experiments": {name: values["experiments"][name] for name in experiments},
        "claims": {name: values["claims"][name] for name in claims},
    }
    return {"settings": values | shown, "code": _page_sources_digest()}


def _page_sources_digest() -> str:
    """Of what the page is made from that is not Python."""
    within_report = sorted((PACKAGE / "report").rglob("*"))
    files = [
        file for file in within_report if file.is_file() and file.suffix not in (".py", ".pyc")
    ]
    files.append(project_file("docs/assumptions.md"))
    return digest(b"".join(file.read_bytes() for file in files))


def planned_run(plan: Plan, shards: Shards, asked: Collection[str]) -> Run:
    """The run that the settings describe. `asked` has the targets of this call.

    This is the one place where the graph depends on more than the settings. An optional study joins
    the claims and the report if this call asks for it or it has been run, so that none is forced.
    """
    tables = {
        name
        for name, table in plan.tables.items()
        if table.under == "papers"
        or table.under in asked
        or table.experiment in asked
        or shards.exist(table.simulations)
    }
    return Run(plan.settings.run, plan, tables)


def stored_run(manifest: Manifest) -> Run:
    """The published run, as `redraw` has it."""
    tables = {name.removesuffix(".csv") for name in manifest.tables}
    return Run(REDRAWN, Plan(manifest.resolved()), tables, manifest)
