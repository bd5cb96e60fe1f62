"""From the keywords of `train`, `evolve` and `landscape` to settings."""

import os
from collections.abc import Mapping, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from modulab.api.result import given
from modulab.errors import InputError
from modulab.files.outputs import File
from modulab.settings.base import parse
from modulab.settings.files import merged, read_settings
from modulab.settings.project import Settings
from modulab.settings.task import Task
from modulab.settings.task_file import from_rows, read_task
from modulab.settings.whatwhere import Evolution, WhatWherePoint

TaskSource: TypeAlias = File | pd.DataFrame | Mapping[str, Any]
Genes = Mapping[str, float] | Sequence[str]

OF_THE_WORKFLOW = {"runs", "frequency_runs", "runs_per_job", "more_hidden", "tuning", "sensitivity"}


class _Point(WhatWherePoint):
    own_task: Task | None = None

    @cached_property
    def task(self) -> Task:
        return self.own_task or super().task


def _task(source: TaskSource) -> Task:
    if isinstance(source, str | os.PathLike):
        return read_task(os.fspath(source))
    if isinstance(source, Mapping):
        groups = {
            name: pd.DataFrame(np.asarray(values)).add_prefix(f"{name}.")
            for name, values in source.items()
        }
        if len(set(map(len, groups.values()))) != 1:
            raise InputError(
                f"task: the groups differ in rows: { {k: len(v) for k, v in groups.items()} }"
            )
        source = pd.concat(groups.values(), axis=1)
    if not isinstance(source, pd.DataFrame):
        raise InputError(
            "task must be a file, a DataFrame, or a dict of `input` and two tasks' arrays"
        )
    rows = ((f"task row {k}", row) for k, row in enumerate(source.itertuples(index=False)))
    return from_rows("task", list(map(str, source.columns)), rows)


def refuse(options: Mapping[str, Any], names: Any, reason: str) -> None:
    if unused := [name for name in names if options.get(name) is not None]:
        raise InputError(f"{' and '.join(unused)} would be ignored: {reason}")


def point(configfile: File | None, options: dict[str, Any], evolves: bool = True) -> WhatWherePoint:
    """Options are the study's keys or its evolution's, with `shapes` and `task` for their files."""
    options = given(**options)
    refuse(options, OF_THE_WORKFLOW, "only the workflow reads that")
    refuse(options, [] if evolves else [*Evolution.model_fields, "evolution"], "nothing evolves")
    stored = parse(Settings, read_settings(Path(configfile)) if configfile else {})
    changes = dict(options)
    evolution = {key: changes.pop(key) for key in Evolution.model_fields if key in options}
    if "years" in evolution:
        evolution.setdefault("extra_years", 0)
    if "task" in options:
        refuse(options, ["shapes", "retina"], "the task is given whole")
        changes["own_task"] = _task(changes.pop("task"))
    if "shapes" in options:
        changes |= {"shapes_file": os.fspath(changes.pop("shapes")), "task_file": None}
    values = merged(
        merged(stored.whatwhere.model_dump(exclude_unset=True), changes), {"evolution": evolution}
    )
    chosen = parse(_Point, values)
    if chosen.task_file:
        refuse(options, ["retina"], "the task is given whole")
    if chosen.kind.has_gates:
        refuse(options, ["hidden"], "gated networks have small_expert and large_expert")
    else:
        refuse(
            options,
            ["gating", "swap_rate", "small_expert", "large_expert"],
            "the basic network has no gates",
        )
    if chosen.cost != "sse":
        refuse(options, ["sigmoid_prime_offset"], "it is for SSE")
    return chosen


def gene_values(genes: Genes | None) -> Mapping[str, Any]:
    """From a dict, or from texts such as "eta_ih=0.3"."""
    if isinstance(genes, Mapping):
        return genes
    pairs = [
        text.partition("=")[::2] for text in ([genes] if isinstance(genes, str) else genes or ())
    ]
    if len(values := dict(pairs)) < len(pairs):
        raise InputError("a gene is set twice")
    return values
