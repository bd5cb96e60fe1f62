"""From the keywords of `train`, `evolve` and `landscape` to the settings that they stand for."""

import os
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Any, NamedTuple

from modulab.api.keywords import is_by_name
from modulab.api.tasks import tasks_from
from modulab.errors import InputError
from modulab.files.outputs import File
from modulab.settings.base import did_you_mean, parse
from modulab.settings.files import merged, read_settings
from modulab.settings.project import Settings
from modulab.settings.task import FOR_SPARSE, FOR_THE_PAPERS, Task, TaskLimits
from modulab.settings.whatwhere import (
    KINDS,
    Evolution,
    NetworkSettings,
    TargetOffsets,
    WhatWherePoint,
)

# Keywords that set a key of another name. The keys of `evolution` may be given bare, too.
KEY_OF = {"shapes": "shapes_file", "grid": "landscapes.grid"}
TASK_KEYS = ("task", "task_file", "shapes_file")

# What the functions read. Any other key is refused, so that a new one is never silently ignored.
NETWORK_KEYS = {
    *TASK_KEYS,
    "retina",
    "seed",
    "network",
    "cost",
    "gating",
    "order",
    "hidden",
    "small_expert",
    "large_expert",
    "target_offset",
    "target_offsets.sse",
    "target_offsets.ce",
    "tolerance",
    "weight_range",
    "sigmoid_prime_offset",
}
EVOLUTION_KEYS = {f"evolution.{key}" for key in Evolution.model_fields if key != "reads"}
LANDSCAPE_KEYS = {f"landscapes.{key}" for key in ("grid", "networks", "cap", "basic_cap")}


class Point(WhatWherePoint):
    """The settings of one call, whose task need not be in a file."""

    own_tasks: tuple[Task, ...] = ()

    def tasks_in_turn(self, limits: TaskLimits) -> tuple[Task, ...]:
        return self.own_tasks or super().tasks_in_turn(limits)


class Given(NamedTuple):
    keyword: str  # as the caller wrote it
    value: Any


def _leaves(name: str, value: Any) -> Iterator[tuple[str, Any]]:
    """The values within a section, such as `evolution={...}`, under dotted names."""
    if name != "task" and is_by_name(value):
        for key, inner in value.items():
            yield from _leaves(f"{name}.{key}", inner)
    else:
        yield name, value


def _key_of(keyword: str) -> str:
    if keyword in Evolution.model_fields:
        return f"evolution.{keyword}"
    known = [*WhatWherePoint.model_fields, *Evolution.model_fields, *KEY_OF, "task"]
    if keyword.partition(".")[0] not in known:
        raise InputError(f"unknown keyword {keyword!r}; {did_you_mean(keyword, known)}")
    return KEY_OF.get(keyword, keyword)


def by_key(keywords: dict[str, Any]) -> dict[str, Given]:
    """The keywords under the dotted keys that they set. No key may be set twice."""
    given: dict[str, Given] = {}
    for name, whole in keywords.items():
        for keyword, value in _leaves(name, whole):
            key = _key_of(keyword)
            if key in given:
                raise InputError(f"{keyword} would be ignored: {given[key].keyword} is given too")
            given[key] = Given(keyword, value)
    tasks = [given[key].keyword for key in TASK_KEYS if key in given]
    if len(tasks) > 1:
        raise InputError(f"{tasks[1]} would be ignored: {tasks[0]} gives the task")
    return given


def _stored(configfile: File | None) -> dict[str, Any]:
    """What a settings file sets under `whatwhere`. Its other sections are the workflow's."""
    if configfile is None:
        return {}
    if not isinstance(configfile, str | os.PathLike):
        raise InputError(f"configfile must be a path, not {type(configfile).__name__}")
    values = read_settings(Path(configfile))
    other_sections = Settings.model_fields.keys() - {"whatwhere"}
    ours = {key: value for key, value in values.items() if key not in other_sections}
    try:
        return parse(Settings, ours).whatwhere.model_dump(exclude_unset=True)
    except InputError as error:
        raise InputError(f"{configfile}: {error}") from None


def _nested(key: str, value: Any) -> dict[str, Any]:
    """The settings in which only this dotted key is set."""
    section, dot, rest = key.partition(".")
    return {section: _nested(rest, value)} if dot else {key: value}


def point_of(given: dict[str, Given], configfile: File | None, holds_out: bool = False) -> Point:
    """The defaults, with the settings file laid over them, and the keywords over that.

    Unless the function `holds_out` patterns, it trains on all of them.
    """
    values = _stored(configfile)
    if given.keys() & TASK_KEYS:
        values |= {"task_file": None, "shapes_file": None}
    if "years" in (each.keyword for each in given.values()):  # for exactly that long
        values = merged(values, {"evolution": {"extra_years": 0}})
    for key, (_, value) in given.items():
        if key != "task":
            values = merged(values, _nested(key, value))
    if "task" in given:
        is_sparse = str(values.get("network")).lower() == "sparse"
        limits = FOR_SPARSE if is_sparse else FOR_THE_PAPERS
        values["own_tasks"] = tasks_from(given["task"].value, limits)
    if not holds_out:
        values["held_out"] = 0
    return parse(Point, values)


def unread_in_evolution(network: NetworkSettings) -> dict[str, str]:
    """The keys of `evolution` that this network and task have no use for, each with the reason."""
    reasons: dict[str, str] = {}
    if not KINDS[network.kind].has_gates:
        of_gates = ["evolution.swap_rate", "evolution.gate_draws"]
        reasons |= dict.fromkeys(of_gates, f"the {network.kind} network has no gates")
    if network.evolves_wiring:
        of_architecture = ["evolution.architecture_noise", "evolution.architecture_mutations"]
        reasons |= dict.fromkeys(of_architecture, "the sparse network has wiring_flips")
    else:
        reasons["evolution.wiring_flips"] = "it is for the sparse network"
    if not network.later_tasks:
        reasons["evolution.switch_every"] = "there is only one task file"
    return reasons


def _unread_by_the_network(point: Point) -> dict[str, str]:
    """The keys that this network, cost and task have no use for, each with the reason."""
    reasons = unread_in_evolution(point.trained)
    if point.own_tasks or point.task_file:
        reasons["retina"] = "the task is given whole"
    if point.kind.has_gates:
        reasons["hidden"] = "gated networks have small_expert and large_expert"
        reasons["landscapes.basic_cap"] = "it is for the basic network"
    else:
        of_gates = ["gating", "small_expert", "large_expert"]
        reasons |= dict.fromkeys(of_gates, f"the {point.network} network has no gates")
        reasons["landscapes.grid"] = "the basic network's landscape has every architecture"
        reasons["landscapes.cap"] = "the basic network has basic_cap"
    if point.cost != "sse":
        reasons["sigmoid_prime_offset"] = "it is for SSE"
    for cost in TargetOffsets.model_fields:
        if point.target_offset is not None:
            reasons[f"target_offsets.{cost}"] = "target_offset is given too"
        elif cost != point.cost:
            reasons[f"target_offsets.{cost}"] = f"the cost is {point.cost}"
    return reasons


def refuse_unread(given: dict[str, Given], point: Point, read: Collection[str]) -> None:
    """Refuse a keyword that would change nothing. `read` is the keys that the function may read."""
    reasons = _unread_by_the_network(point)
    for key, (keyword, _) in given.items():
        if key in read:
            reason = reasons.get(key)
        elif key in EVOLUTION_KEYS:
            reason = "nothing evolves"
        elif key in LANDSCAPE_KEYS:
            reason = "only `landscape` reads that"
        elif key == "held_out":
            reason = "only `evolve` reads that"
        elif key == "cap":
            reason = "the most epochs in a landscape is `epochs`"
        else:
            reason = "only the workflow reads that"
        if reason:
            raise InputError(f"{keyword} would be ignored: {reason}")
