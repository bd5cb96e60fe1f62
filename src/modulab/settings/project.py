"""All the settings of one run of the workflow."""

import re
from functools import cached_property
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from modulab.errors import InputError
from modulab.settings.base import Section
from modulab.settings.experiments import Experiment, Point, expand
from modulab.settings.mazes import MazeStudy
from modulab.settings.whatwhere import WhatWhereStudy

PUBLISHED, REDRAWN = "published", "redrawn"


def _folder_name(value: Any) -> str:
    if isinstance(value, bool | float) or not re.fullmatch(r"\w([\w .-]{0,98}\w)?", str(value)):
        raise ValueError(f"must be a name of letters, digits, spaces, '.' and '-', not {value!r}")
    if str(value).lower() in (PUBLISHED, REDRAWN, "shards", "none"):
        raise ValueError(f"{value!r} is reserved; choose another name")
    return str(value)


def _experiment_name(value: Any) -> str:
    if not re.fullmatch(r"\w[\w-]{0,59}", str(value)):
        raise ValueError("must be a name of letters, digits, '_' and '-'")
    return str(value)


class Settings(Section):
    run: Annotated[str, BeforeValidator(_folder_name)] = "full"
    mazes: MazeStudy = MazeStudy()
    whatwhere: WhatWhereStudy = WhatWhereStudy()
    experiments: Annotated[
        dict[
            Annotated[str, BeforeValidator(_experiment_name)],
            Annotated[Experiment | None, BeforeValidator(lambda v: None if v is False else v)],
        ],
        Field(max_length=200),
    ] = {}

    def named(
        self, under: str = "", study: Literal["mazes", "whatwhere", ""] = ""
    ) -> dict[str, Experiment]:
        """The experiments of one target and study, or of all."""
        return {
            name: experiment
            for name, experiment in self.experiments.items()
            if experiment and under in ("", experiment.under) and study in ("", experiment.study)
        }

    @cached_property
    def points(self) -> dict[str, list[Point]]:
        points = {}
        for name, experiment in self.named().items():
            try:
                points[name] = expand(experiment, getattr(self, experiment.study))
            except InputError as error:
                way_on = f". To do without it, set `experiments: {{{name}: false}}`"
                raise InputError(
                    f"experiments.{name}: {error}{way_on * (experiment.under == 'beyond')}"
                ) from None
        return points

    def point(self, name: str) -> Any:
        """The settings of one of the papers' what/where experiments."""
        if len(self.points.get(name, ())) != 1:
            raise InputError(f"experiments.{name}: the papers' figures need it, with one point")
        return self.points[name][0].settings

    def design(self, name: str) -> dict[str, Any]:
        """What an experiment's figure shows."""
        labels, study = self.points[name][0].labels, self.named()[name].study
        keys = [key for key in self.named()[name].vary if key in labels and key != "learner"]
        return {"keys": keys, "measures": getattr(self, study).MEASURES}
