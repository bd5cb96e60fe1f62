"""A simulation: one job of training, described by all that decides its result."""

import json
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from modulab.jobs.digests import digest_of
from modulab.settings.base import Section
from modulab.settings.experiments import dotted
from modulab.settings.mazes import BUILT_IN
from modulab.settings.task import Task
from modulab.settings.whatwhere import Evolution, NetworkSettings
from modulab.whatwhere.evolution.deaths import yearly_deaths

# The function that runs each kind of simulation.
FUNCTIONS = {
    "maze_trials": "modulab.mazes.trials:trials",
    "evolutions": "modulab.whatwhere.evolution.runs:evolutions",
    "drifts": "modulab.whatwhere.evolution.runs:drifts",
    "tunings": "modulab.whatwhere.measures.tuning:tuned",
    "landscapes": "modulab.whatwhere.measures.landscape:landscape",
}
LEARNER_NAMES = {import_path: name for name, (import_path, _) in BUILT_IN.items()}


@dataclass(frozen=True, eq=False)
class Simulation:
    kind: str  # a key of FUNCTIONS
    arguments: dict[str, Any]  # to that function, apart from the simulations that it reads
    seeds: tuple[int, ...]  # of its trials or runs, or of its one search or pool
    title: str  # for people, such as "post_ce, evolving seeds 3000 to 3003"
    # The settings key or section that each argument stands for, where that is not its own name.
    keys: dict[str, str] = field(default_factory=dict)
    labels: dict[str, Any] = field(default_factory=dict)  # of its rows in a table
    reads: tuple[Simulation, ...] = ()
    plugins: tuple[str, ...] = ()  # the learner, classifier or fitness, by import path
    plugins_read: tuple[str, ...] | None = None  # their `reads`, if the user declared it

    @cached_property
    def settings(self) -> dict[str, Any]:
        """Its arguments as plain values, under the dotted keys that users know. Seeds are left out.

        These outlive any renaming within the code, so plans are compared and stored by them.
        """
        settings = {}
        for name, argument in self.arguments.items():
            if name not in ("seed", "seeds"):
                for key, value in dotted({name: _plain(argument)}).items():
                    settings[self._known_as(key)] = value
        if self.kind == "landscapes":
            settings["landscapes.pool_sizes"] = len(self.arguments["seeds"])
        return settings

    def _known_as(self, key: str) -> str:
        if key in self.keys:
            return self.keys[key]
        name, _, rest = key.partition(".")
        section = self.keys.get(name, name)
        return ".".join(part for part in (section, rest) if part)


def _plain(argument: Any) -> Any:
    """As JSON would hold it. A task stands as its digest, and one of our learners as its name."""
    if isinstance(argument, str):
        return LEARNER_NAMES.get(argument, argument)
    if not isinstance(argument, Section):
        return argument
    if not isinstance(argument, NetworkSettings):
        return argument.model_dump(mode="json")
    values = argument.model_dump(mode="json", exclude={"task", "later_tasks", "held_out"})
    values["task"] = _digest_of_tasks(argument.task)
    if argument.later_tasks:
        count = len(argument.later_tasks)
        values["later_tasks"] = f"{count} ({_digest_of_tasks(*argument.later_tasks)})"
    if argument.held_out:
        tested, trained = len(argument.held_out[0].inputs), len(argument.task.inputs)
        share = tested / (tested + trained)
        values["held_out"] = f"{share:.2g} ({_digest_of_tasks(*argument.held_out)})"
    return values


def _digest_of_tasks(*tasks: Task) -> str:
    """Fields at their defaults are left out, so that a new field changes no stored digest."""
    return digest_of(*(task.model_dump(exclude_defaults=True) for task in tasks))


def seed_range(seeds: list[int]) -> str:
    """Consecutive seeds in words."""
    return f"seed {seeds[0]}" if len(seeds) == 1 else f"seeds {seeds[0]} to {seeds[-1]}"


def with_all_they_read(simulations: Iterable[Simulation]) -> Iterator[Simulation]:
    """These simulations, each after those that it reads."""
    for simulation in simulations:
        yield from with_all_they_read(simulation.reads)
        yield simulation


def _as_it_acts(evolution: Evolution) -> dict[str, Any]:
    """Its settings with deaths as whole numbers, and without those that the others switch off."""
    deaths = yearly_deaths(evolution)
    replaced = {"competition_deaths", "tournament", "old_age_deaths"}
    if deaths.of_old_age == 0:
        replaced.add("old_age")
    if evolution.architecture_mutations == 0:
        replaced.add("architecture_noise")
    return evolution.model_dump(mode="json", exclude=replaced) | deaths._asdict()


def work_of(simulations: Iterable[Simulation]) -> frozenset[tuple[str, tuple[int, ...]]]:
    """Equal for simulations that compute the same, whatever their labels or blocks of seeds."""
    seeds: dict[str, set[int]] = {}
    for simulation in simulations:
        arguments = {
            name: _plain(value) for name, value in simulation.arguments.items() if name != "seeds"
        }
        if "evolution" in arguments:
            arguments["evolution"] = _as_it_acts(simulation.arguments["evolution"])
        work = json.dumps([simulation.kind, arguments], default=repr)
        seeds.setdefault(work, set()).update(simulation.seeds)
    return frozenset((work, tuple(sorted(own))) for work, own in seeds.items())
