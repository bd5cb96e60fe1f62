"""`results/published/manifest.json`: what a published run was, and what it promises."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator

from modulab.errors import InputError
from modulab.files.atomic import write_if_different
from modulab.files.text import read_text
from modulab.plan.departures import our_experiments
from modulab.project import format1, format2
from modulab.settings.base import Section, parse
from modulab.settings.files import project_file
from modulab.settings.project import PUBLISHED, Settings
from modulab.whatwhere.plots.captions import CAPTIONS

FORMAT = 3
RESULTS = Path("results", PUBLISHED)
MAX_BYTES = 10_000_000


def _published_path(name: str) -> str:
    """Publishing deletes the files that the last manifest lists, so they must all be ours."""
    if not re.fullmatch(rf"(results|figures)/{PUBLISHED}(/\w[\w.-]*)+", name):
        raise ValueError(f"{name!r} is not within the published folders")
    return name


def published_folder(root: Path) -> Path:
    """The working folder's published run, or else the project's, or else the package's."""
    for folder in (RESULTS, root / RESULTS):
        if folder.is_dir():
            return folder
    return project_file(str(RESULTS))


class Manifest(Section):
    format: int
    settings: dict[str, Any]
    provenance: dict[str, str]  # the commit, machine and libraries that made it
    run_times: dict[str, dict[str, float]]
    files: dict[Annotated[str, AfterValidator(_published_path)], dict[str, str]]
    # From format 3 on:
    plan: dict[str, dict[str, Any]] = {}  # see plan/summary.py
    probes: dict[str, list[float]] = {}
    added: dict[str, dict[str, str]] = {}  # the provenance of each experiment published later

    @classmethod
    def read(cls, root: Path = Path()) -> Self:
        """The published run's manifest, in any format. A fault names the file."""
        path = published_folder(root) / "manifest.json"
        text = read_text(path, MAX_BYTES)
        try:
            stored = json.loads(text)
            if not isinstance(stored, dict) or stored.get("format") not in range(1, FORMAT + 1):
                raise InputError(
                    f"its format is not one of 1 to {FORMAT}, which this modulab reads"
                )
            stored.pop("code", None)  # format 2's digests of its source, which its commit gives
            return parse(cls, stored)
        except ValueError as error:
            raise InputError(f"{path}: {error}") from None

    def write(self) -> None:
        """Into the working folder's published run."""
        write_if_different(RESULTS / "manifest.json", self.model_dump_json(indent=1) + "\n")

    def resolved(self) -> Settings:
        """The settings that it was run with."""
        if self.format == 1:
            return parse(Settings, format1.settings(self.settings, our_experiments()))
        return parse(Settings, self.settings)

    @property
    def tables(self) -> list[str]:
        """The files that `redraw` takes as they are, by their paths within the run."""
        names = [name.removeprefix(f"{RESULTS}/") for name in self.files if name.endswith(".csv")]
        if self.can_be_judged_afresh:
            return [name for name in names if "/" in name]
        return names

    @property
    def can_be_judged_afresh(self) -> bool:
        """Format 1 lacks tables that today's criteria read, so it keeps its own verdicts."""
        return self.format > 1

    @property
    def captions(self) -> dict[str, str]:
        """By figure, where today's caption would not be true of it."""
        if self.format == 1:
            return format1.CAPTIONS
        notes = format2.CAPTION_NOTES if self.format == 2 else {}
        return {name: f"{CAPTIONS[name].text} {note}" for name, note in notes.items()}

    @property
    def notes(self) -> dict[str, str]:
        """By claim, where its method was not today's."""
        return format2.NOTES if self.format == 2 else {}

    def notice(self, study: str) -> str:
        """What that study's figures must say across them, if anything."""
        if self.format == 1 and study == "whatwhere":
            return format1.notice(self.settings)
        return ""
