"""What a call of `train`, `evolve` or `landscape` will simulate, as plain values.

All keywords are checked here, before anything is trained. The simulations read nothing else.
"""

from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

from modulab.api.keywords import NamedValues, named_values, once_each
from modulab.api.whatwhere_keywords import (
    EVOLUTION_KEYS,
    LANDSCAPE_KEYS,
    NETWORK_KEYS,
    Given,
    Point,
    by_key,
    point_of,
    refuse_unread,
)
from modulab.errors import InputError
from modulab.files.outputs import File
from modulab.settings.base import Section, Whole, parse, within
from modulab.settings.whatwhere import FITNESS, Epochs, Evolution, NetworkSettings
from modulab.whatwhere.evolution.years import State
from modulab.whatwhere.kinds import AnyTrainer

NETWORKS = 32  # to time, unless the caller or their settings file says


class Training(NamedTuple):
    network: NetworkSettings
    genes: dict[str, Any]  # those set by hand
    networks: int
    cap: int
    stop: bool
    seed: int


class Resumed(NamedTuple):
    """The earlier run that an evolution goes on from."""

    state: State
    trainer: AnyTrainer  # which knows how its inputs were scaled
    has_new_tasks: bool


class Evolving(NamedTuple):
    network: NetworkSettings
    evolution: Evolution
    fitness: Callable[..., Any] | None  # in place of the one that `evolution` names
    cap: int
    seed: int
    held_out: float = 0.0  # the share, for any task that it is resumed with
    earlier_sides: tuple[tuple[str, bool], ...] = ()  # the `sides_of` tasks that it has left
    resumed: Resumed | None = None

    @property
    def has_own_fitness(self) -> bool:
        return self.fitness is not None or self.evolution.fitness not in FITNESS


class Surveying(NamedTuple):
    network: NetworkSettings
    parameters: dict[str, Any] | Evolving  # the genes set by hand, or the run that gives them
    grid: int
    networks: int
    cap: int
    seed: int


class _Timing(Section):
    """The keywords that are no key of the settings, to be checked as the keys are."""

    networks: Annotated[Whole, within(1, 10_000)] | None = None
    epochs: Epochs | None = None
    stop: bool = True


def _refuse_both(keyword: str, key: str, given: dict[str, Given]) -> None:
    if key in given:
        raise InputError(f"{given[key].keyword} would be ignored: {keyword} is given too")


def _cap(timing: _Timing, key: str, from_settings: int, given: dict[str, Given]) -> int:
    """The most epochs: the keyword `epochs`, or else the value of the settings' `key`."""
    if timing.epochs is None:
        return from_settings
    _refuse_both("epochs", key, given)
    return timing.epochs


def _networks(timing: _Timing, point: Point, given: dict[str, Given]) -> int:
    if timing.networks is not None:
        _refuse_both("networks", "landscapes.networks", given)
        return timing.networks
    if "networks" in point.landscapes.model_fields_set:
        return point.landscapes.networks
    return NETWORKS


def _genes(gene: NamedValues) -> dict[str, Any]:
    return once_each((name.strip().lower(), value) for name, value in named_values("gene", gene))


def take_fitness_function(given: dict[str, Given]) -> Callable[..., Any] | None:
    """Settings hold only names, so a function is returned, and its name is left at the default."""
    keyword, fitness = given.get("evolution.fitness", ("", None))
    if not callable(fitness):
        return None
    given["evolution.fitness"] = Given(keyword, Evolution().fitness)
    return fitness


def _refuse_what_only_evolves(point: Point, function: str) -> None:
    if point.kind.evolves_wiring:
        raise InputError(f"network: `{function}` cannot take sparse, whose wiring must evolve")
    if point.trained.later_tasks:
        raise InputError(f"task: `{function}` takes one; several take turns only in `evolve`")


def training(
    configfile: File | None = None,
    gene: NamedValues = (),
    networks: int | None = None,
    epochs: int | None = None,
    stop: bool = True,
    **keywords: Any,
) -> Training:
    """The work that `train` does with these keywords."""
    timing = parse(_Timing, {"networks": networks, "epochs": epochs, "stop": stop})
    given = by_key(keywords)
    point = point_of(given, configfile)
    _refuse_what_only_evolves(point, "train")
    refuse_unread(given, point, {*NETWORK_KEYS, "cap", "landscapes.networks"})
    return Training(
        network=point.trained,
        genes=_genes(gene),
        networks=_networks(timing, point, given),
        cap=_cap(timing, "cap", point.cap, given),
        stop=timing.stop,
        seed=point.seed,
    )


def evolving(configfile: File | None = None, **keywords: Any) -> Evolving:
    """The work that `evolve` does with these keywords."""
    given = by_key(keywords)
    fitness = take_fitness_function(given)
    point = point_of(given, configfile, holds_out=True)
    refuse_unread(given, point, {*NETWORK_KEYS, *EVOLUTION_KEYS, "cap", "held_out"})
    return Evolving(point.trained, point.selection, fitness, point.cap, point.seed, point.held_out)


def surveying(
    configfile: File | None = None,
    gene: NamedValues = (),
    networks: int | None = None,
    epochs: int | None = None,
    **keywords: Any,
) -> Surveying:
    """The work that `landscape` does with these keywords."""
    timing = parse(_Timing, {"networks": networks, "epochs": epochs})
    if timing.networks == 1:
        raise InputError("networks: a landscape needs at least 2, to give a standard error")
    given = by_key(keywords)
    fitness = take_fitness_function(given)
    point = point_of(given, configfile)
    _refuse_what_only_evolves(point, "landscape")

    parameters: dict[str, Any] | Evolving = _genes(gene)
    read = NETWORK_KEYS | LANDSCAPE_KEYS
    if not parameters:
        parameters = Evolving(point.trained, point.selection, fitness, point.cap, point.seed)
        read |= EVOLUTION_KEYS
    refuse_unread(given, point, read)
    cap_key = "landscapes.cap" if point.kind.has_gates else "landscapes.basic_cap"
    return Surveying(
        network=point.trained,
        parameters=parameters,
        grid=point.grid,
        networks=_networks(timing, point, given),
        cap=_cap(timing, cap_key, point.landscape_cap, given),
        seed=point.seed,
    )
