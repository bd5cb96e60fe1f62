"""What `evolve(resume=...)` will simulate: an earlier evolution, with any changes."""

import os
from typing import Any

from modulab.api import saved
from modulab.api.tasks import tasks_from
from modulab.api.whatwhere_keywords import EVOLUTION_KEYS, Given, by_key, unread_in_evolution
from modulab.api.whatwhere_results import Evolved
from modulab.api.whatwhere_work import Evolving, Resumed, take_fitness_function
from modulab.errors import InputError
from modulab.settings.base import Section, parse
from modulab.settings.goals import hold_out, shaped_like, sides_of
from modulab.settings.whatwhere import KINDS, Epochs, Evolution, Years, refuse_too_large

NEW_TASK_KEYS = ("task", "task_file")
MAY_CHANGE = {*NEW_TASK_KEYS, "cap", *EVOLUTION_KEYS} - {"evolution.population"}


class _Lengths(Section):
    years: Years
    cap: Epochs


def _earlier(resume: Any) -> Evolved:
    """Return the evolution that `resume` is, or that it names as a saved file."""
    earlier = resume
    if isinstance(resume, str | os.PathLike):
        try:
            earlier = saved.load(resume)
        except InputError as error:
            raise InputError(f"resume: {error}") from None
    if not isinstance(earlier, Evolved):
        raise InputError(
            f"resume needs an evolution or its saved file, not a {type(earlier).__name__}"
        )
    return earlier


def _on_new_tasks(work: Evolving, sources: Any) -> Evolving:
    """The same work on other tasks. Inputs that were held out, or trained on, stay so."""
    network = work.network
    given = tasks_from(sources, KINDS[network.kind].task_limits)
    tasks = tuple(shaped_like(network.task, task, "the new task") for task in given)
    if not work.held_out:
        return work._replace(network=network.on(tasks))
    sides = work.earlier_sides + sides_of(network.tasks_in_turn, network.held_out)
    sides = tuple(dict.fromkeys(sides))
    trained, held_out = hold_out(tasks, work.held_out, work.seed, sides)
    return work._replace(network=network.on(trained, held_out), earlier_sides=sides)


def _refuse_unread(given: dict[str, Given], reasons: dict[str, str]) -> None:
    for key, (keyword, _) in given.items():
        reason = reasons.get(key) if key in MAY_CHANGE else "the resumed evolution decides that"
        if reason:
            raise InputError(f"{keyword} would be ignored: {reason}")


def resuming(resume: Any, **keywords: Any) -> Evolving:
    """The work that `evolve` does with `resume` and these other keywords."""
    if "configfile" in keywords:
        raise InputError("configfile would be ignored: the resumed evolution has its settings")
    given = by_key(keywords)
    _refuse_unread(given, {})
    earlier = _earlier(resume)
    if earlier._paused is None:
        name = resume if earlier is not resume else "this result"
        raise InputError(
            f"resume: {name} was saved in format 1, which lacks the living networks; "
            "evolve it again to get one that can be resumed"
        )
    work, state = earlier._paused

    if "evolution.fitness" in given:
        work = work._replace(fitness=take_fitness_function(given))
    elif work.fitness is None and work.has_own_fitness:
        raise InputError("resume: give `fitness` again, since a saved file holds no code of yours")
    for key in given.keys() & NEW_TASK_KEYS:
        work = _on_new_tasks(work, given[key].value)
    _refuse_unread(given, unread_in_evolution(work.network))
    refuse_too_large(work.evolution.population, work.network.numbers)

    years_so_far = state.numbers["year"]
    changes = {key.removeprefix("evolution."): value for key, (_, value) in given.items()}
    asked = {"years": changes.get("years", years_so_far), "cap": changes.get("cap", work.cap)}
    lengths = parse(_Lengths, asked)
    values = dict(work.evolution) | {"extra_years": 0}
    values |= {key: value for key, value in changes.items() if key in Evolution.model_fields}
    evolution = parse(Evolution, values | {"years": years_so_far + lengths.years})

    before, _ = earlier._paused
    has_new_tasks = work.network != before.network
    return work._replace(
        evolution=evolution,
        cap=lengths.cap,
        resumed=Resumed(state, earlier.networks.trainer, has_new_tasks),
    )
