"""`results/published/manifest.json`: a published run's settings, files and code."""

import json
import re
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AfterValidator

from modulab.errors import InputError
from modulab.files.text import read_text
from modulab.project import format1
from modulab.settings.base import Section, parse
from modulab.settings.files import declared, merged, project_file, read_all
from modulab.settings.project import PUBLISHED, Settings

FORMAT = 2
RESULTS = Path("results", PUBLISHED)


def _published_path(name: str) -> str:
    """Publishing deletes the files that the last manifest lists, so they must all be ours."""
    if not re.fullmatch(rf"(results|figures)/{PUBLISHED}(/\w[\w.-]*)+", name):
        raise ValueError(f"{name!r} is not within the published folders")
    return name


def published_folder(root: Path) -> Path:
    return next((p for p in (RESULTS, root / RESULTS) if p.is_dir()), project_file(str(RESULTS)))


class Manifest(Section):
    format: int
    settings: dict[str, Any]
    provenance: dict[str, str]
    run_times: dict[str, dict[str, float]]
    files: dict[Annotated[str, AfterValidator(_published_path)], dict[str, str]]
    code: dict[str, str] = {}  # each job's import paths -> their digest

    @classmethod
    def read(cls, root: Path = Path()) -> Self:
        path = published_folder(root) / "manifest.json"
        text = read_text(path, 10_000_000)
        try:
            stored = json.loads(text)
            if not isinstance(stored, dict) or stored.get("format") not in range(1, FORMAT + 1):
                raise InputError(
                    f"its format is not one of 1 to {FORMAT}, which this modulab reads"
                )
            return parse(cls, stored)
        except ValueError as error:
            raise InputError(f"{path}: {error}") from None

    def resolved(self, root: Path) -> Settings:
        stored = format1.settings(self.settings) if self.format == 1 else self.settings
        papers = read_all(declared(root)) if self.format == 1 else {}
        return parse(Settings, merged(papers, stored))

    @property
    def tables(self) -> list[str]:
        """Those that `redraw` takes as they are. Only today's tables can be judged afresh."""
        names = [name.removeprefix(f"{RESULTS}/") for name in self.files if name.endswith(".csv")]
        return [name for name in names if "/" in name or self.format == 1]

    @property
    def never_drawn(self) -> tuple[str, ...]:
        return format1.NO_FIGURE if self.format == 1 else ()

    @property
    def captions(self) -> dict[str, str]:
        """Where today's would not be true of it."""
        return format1.CAPTIONS if self.format == 1 else {}

    def notice(self, study: str) -> str:
        return format1.notice(self.settings) if (self.format, study) == (1, "whatwhere") else ""
