"""All the tasks of a run, and the files that each target stands for."""

import re
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from modulab.errors import InputError
from modulab.imports import dependencies, locate
from modulab.pipeline import maze_tasks, whatwhere_tasks
from modulab.pipeline.figure_tasks import figure_task, figures
from modulab.pipeline.folder import project_file
from modulab.pipeline.task import File, Task, table
from modulab.settings.base import parse
from modulab.settings.project import Settings

BEYOND = ("mazes/ablations", "mazes/nearest", "whatwhere/sensitivity")
UNJUDGED = re.compile(r"(.*/(population|yearly|history|example|task|retuning))")
ASSUMPTIONS = "docs/assumptions.md"


def table_name(path: str) -> str:
    """results/RUN/mazes/trials.csv -> mazes/trials"""
    return path.split("/", 2)[2].partition(".")[0]


class Plan:
    """Tables come from simulation, unless `stored` gives a file for each table's name."""

    def __init__(
        self, settings: Settings, run: str = "", stored: Callable[[str], File] | None = None
    ) -> None:
        self.settings, self.run = settings, run or settings.run
        self.results = results = f"results/{self.run}"
        self.tables = maze_tasks.tables(settings.mazes, results)
        self.tables += whatwhere_tasks.tables(settings.whatwhere, results)
        self._maker = {table_name(path): task for task in self.tables for path in task.paths}
        self._source = stored or self._simulated

    def _simulated(self, name: str) -> File:
        return next(file for file in self._maker[name].files if table_name(file.path) == name)

    @cached_property
    def figures(self) -> dict[str, Task]:
        return {
            figure.name: figure_task(figure, self.settings, f"figures/{self.run}", self._source)
            for figure in figures(self.settings)
        }

    @cached_property
    def claims(self) -> Task:
        names = [
            name for name in self._maker if name not in BEYOND and not UNJUDGED.fullmatch(name)
        ]
        reduced = {"P": self.settings.mazes.is_reduced, "B": self.settings.whatwhere.is_reduced}
        return table(
            "claims",
            "claims",
            "modulab.claims.table:claims",
            f"{self.results}/claims.csv",
            f"{self.results}/claim_parts.csv",
            params={"reduced": reduced},
            inputs={"tables": {name: self._source(name) for name in names}},
        )

    @cached_property
    def report(self) -> Task:
        shown = [figure for figure in figures(self.settings) if not figure.is_beyond]
        made = [self.claims, *(self.figures[figure.name] for figure in shown)]
        upstream = {task.paths[0]: task for last in made for task in last.with_upstream()}
        makers = [(file.made_by, task) for task in upstream.values() for file in task.needs]
        params = {
            "settings": self.settings.model_dump(mode="json"),
            "captions": {figure.name: figure.caption for figure in shown},
            "edges": sorted({(maker.rule, task.rule) for maker, task in makers if maker}),
            "timings": {task.beside(".tsv"): task.rule for task in upstream.values()},
        }
        inputs = {
            "claims": self.claims.file,
            "figures": {figure.name: self.figures[figure.name].file for figure in shown},
            "assumptions": File.existing(project_file(ASSUMPTIONS)),
            "template": File.existing(Path(__file__).parents[1] / "report" / "page.html"),
        }
        path, save = f"{self.results}/report.html", "modulab.report.page:save"
        return Task(
            "html_report", "modulab.report.page:page", params, inputs, (), (path,), "report", save
        )

    @cached_property
    def simulating(self) -> dict[tuple[str, str], Task]:
        """The tables' tasks and all that they need, by rule and name."""
        tasks = [each for task in self.tables for each in task.with_upstream()]
        return {(task.rule, task.name): task for task in tasks}

    def task(self, rule: str, name: str) -> Task:
        if rule in ("claims", "html_report"):
            return self.claims if rule == "claims" else self.report
        found = self.figures.get(name) if rule == "figure" else self.simulating.get((rule, name))
        if found is None:
            raise InputError(f"this run has no {rule} named {name!r}")
        return found

    def target(self, name: str) -> list[str]:
        """The files of a study, an experiment, "paper_figures" or "beyond"."""
        listed = figures(self.settings)
        if name == "paper_figures":
            drawn, tables = [figure for figure in listed if figure.is_in_a_paper], []
        elif name == "beyond":
            drawn, tables = [figure for figure in listed if figure.is_beyond], list(BEYOND)
        else:
            drawn = [figure for figure in listed if figure.study == name and not figure.is_beyond]
            tables = [t for t in self._maker if name in t.split("/") and t not in BEYOND]
        paths = [path for figure in drawn for path in self.figures[figure.name].paths]
        return paths + [self._simulated(each).path for each in tables]


def checked_plan(config: dict[str, Any]) -> Plan:
    """Faults in the settings, or in the code that they name, stop a run before any job starts."""
    plan = Plan(parse(Settings, config))
    for path in sorted({path for task in plan.simulating.values() for path in task.plugins}):
        if locate(path.partition(":")[0]) is None:
            raise InputError(f"cannot find the module of {path} here or on Python's path")
        try:
            dependencies([path])
        except SyntaxError as error:
            raise InputError(f"cannot load {path}: {error}") from error
    return plan
