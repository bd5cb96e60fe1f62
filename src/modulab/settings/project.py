"""All the settings of one run of the workflow."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from modulab.settings.base import Section
from modulab.settings.claims import DeclaredClaim, TargetName
from modulab.settings.experiments import Experiment
from modulab.settings.mazes import MazeStudy
from modulab.settings.whatwhere import WhatWhereStudy

PUBLISHED, REDRAWN = "published", "redrawn"


def _folder_name(value: Any) -> str:
    if isinstance(value, bool | float) or not re.fullmatch(r"\w([\w .-]{0,98}\w)?", str(value)):
        raise ValueError(f"must be a name of letters, digits, spaces, '.' and '-', not {value!r}")
    if str(value).lower() in (PUBLISHED, REDRAWN, "shards", "none"):
        raise ValueError(f"{value!r} is reserved; choose another name")
    return str(value)


def _none_if_removed(entry: Any) -> Any:
    return None if entry is False else entry


ExperimentOrNone = Annotated[Experiment | None, BeforeValidator(_none_if_removed)]
ClaimOrNone = Annotated[DeclaredClaim | None, BeforeValidator(_none_if_removed)]


class Settings(Section):
    run: Annotated[str, BeforeValidator(_folder_name)] = "full"
    mazes: MazeStudy = MazeStudy()
    whatwhere: WhatWhereStudy = WhatWhereStudy()
    experiments: Annotated[dict[TargetName, ExperimentOrNone], Field(max_length=200)] = {}
    claims: Annotated[dict[TargetName, ClaimOrNone], Field(max_length=200)] = {}

    def named(self, under: str | None = None, study: str | None = None) -> dict[str, Experiment]:
        """The experiments by name: all, or those under one target or of one study."""
        found = {}
        for name, experiment in self.experiments.items():
            if experiment is None:
                continue
            if under in (None, experiment.under) and study in (None, experiment.study):
                found[name] = experiment
        return found

    def claimed(self) -> dict[str, DeclaredClaim]:
        """The claims by name. Removing an experiment removes the claims on it too."""
        removed = {name for name, experiment in self.experiments.items() if experiment is None}
        return {
            name: claim
            for name, claim in self.claims.items()
            if claim is not None and claim.experiment not in removed
        }
