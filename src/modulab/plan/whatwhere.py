"""The simulations of the what/where study."""

import math
from typing import Any, NamedTuple

from modulab.errors import InputError
from modulab.plan.simulation import Simulation, seed_range
from modulab.settings.base import blocks, changed
from modulab.settings.whatwhere import LEARNED, NetworkSettings, WhatWherePoint
from modulab.whatwhere.networks.architectures import architecture_of

DRIFTS_PER_EVOLUTION = 20  # a job takes this many times the runs when nothing learns
SINGLE_RUNS = 4  # of an experiment, that each get a landscape of their own


class Landscape(NamedTuple):
    """One panel of Figs 3 and 5 to 7, by the experiments that it draws on."""

    network: str  # whose network it trains
    evolved: str  # whose runs fill its pools, and under whose order a point chooses among them
    pool_size: str  # a key of `landscapes.pool_sizes`
    # Runs without swaps join the pools, if they are planned, since they end in more corners.
    also: str | None = None


LANDSCAPES = {
    "basic_sse": Landscape("basic_sse", "basic_sse", "basic"),
    "basic_ce": Landscape("basic_ce", "basic_ce", "basic"),
    "post_sse": Landscape("post_sse", "post_sse", "post", also="post_sse_no_swaps"),
    "post_ce": Landscape("post_ce", "post_ce", "post", also="post_ce_no_swaps"),
    "pre_sse": Landscape("pre_sse", "pre_sse", "pre_sse"),
    "pre_ce": Landscape("pre_ce", "pre_ce", "pre_ce"),
    "pre_ce_then_blocked": Landscape("pre_ce_blocked", "pre_ce", "pre_ce"),
    "pre_ce_blocked": Landscape("pre_ce_blocked", "pre_ce_blocked", "pre_ce"),
}
# The architectures that a claim compares, and which therefore get more than one search.
COMPARED = {"basic_sse": ("split", "distributed")}


def _network_keys(name: str, point: WhatWherePoint) -> dict[str, str]:
    """The settings keys that a network's arguments stand for, in the experiment of this name."""
    if point.kind.has_gates:
        sizes = "experts"
    else:
        sizes = "more_hidden" if name == "basic_sse_more_hidden" else "hidden"
    return {
        "network": "",
        "network.kind": "network",
        "network.experts": sizes,
        "genome_settings": "",
        "genome_settings.experts": sizes,
    }


def run_count(point: WhatWherePoint) -> int:
    """The evolutions at this point."""
    return point.counts_in_force()["runs"]


def evolutions(name: str, point: WhatWherePoint, labels: dict[str, Any]) -> list[Simulation]:
    """The point's runs, in blocks of seeds.

    `name` is the experiment's, and `labels` are the point's columns in its table.
    """
    arguments = {"network": point.trained, "evolution": point.selection, "cap": point.cap}
    declared = point.evolution.reads
    case = f" ({labels['case']})" if "case" in labels else ""
    return [
        Simulation(
            kind="evolutions",
            arguments=arguments | {"seeds": seeds},
            seeds=tuple(seeds),
            title=f"{name}{case}: evolving {seed_range(seeds)}",
            keys=_network_keys(name, point),
            labels=labels,
            plugins=(point.evolution.fitness_path,),
            plugins_read=None if declared is None else tuple(declared),
        )
        for seeds in blocks(point.seed, run_count(point), point.runs_per_job)
    ]


def drifts(name: str, point: WhatWherePoint) -> list[Simulation]:
    """The control for an experiment: the same genes and operators, with selection off."""
    if point.kind.evolves_wiring:
        raise InputError(
            "the sparse network is in neither paper, so it cannot be under `papers`; "
            "leave out `under`"
        )
    arguments = {
        "genome_settings": point.trained.genome_settings,
        "evolution": point.selection.without_learning,
    }
    count = point.counts_in_force()["counts.without_selection"]
    return [
        Simulation(
            kind="drifts",
            arguments=arguments | {"seeds": seeds},
            seeds=tuple(seeds),
            title=f"{name}: evolving without selection, {seed_range(seeds)}",
            keys=_network_keys(name, point),
        )
        for seeds in blocks(point.seed, count, DRIFTS_PER_EVOLUTION * point.runs_per_job)
    ]


def _search(
    name: str,
    point: WhatWherePoint,
    network: NetworkSettings,
    architectures: list[str],
    number: int,
    labels: dict[str, Any],
) -> Simulation:
    """One search for the best learning parameters of each of these architectures."""
    tuning = point.tuning
    timed = tuning.networks if point.kind.has_gates else tuning.basic_networks
    # One search reads one count of networks, and not the number of searches.
    settings = changed(tuning, networks=timed, basic_networks=timed, searches=2)
    seed = point.seed + number
    return Simulation(
        kind="tunings",
        arguments={
            "network": network,
            "architectures": architectures,
            "settings": settings,
            "cap": point.cap,
            "seed": seed,
        },
        seeds=(seed,),
        title=f"{name}: tuning for {', '.join(architectures)}, seed {seed}",
        keys=_network_keys(name, point) | {"settings": "tuning"},
        labels=labels,
    )


def tunings(name: str, point: WhatWherePoint) -> list[Simulation]:
    """One search at every landmark architecture, and more at those that a claim compares."""
    landmarks = list(architecture_of(point.trained.genome_settings).landmarks())
    searches = [_search(name, point, point.trained, landmarks, 0, {})]
    compared = [landmark for landmark in landmarks if landmark.startswith(COMPARED.get(name, ()))]
    if compared:
        for number in range(1, point.tuning.searches):
            searches.append(_search(name, point, point.trained, compared, number, {}))
    return searches


def learned_gates(cost: str, point: WhatWherePoint) -> list[Simulation]:
    """Fig. 5's two experts, with learned gates. A search sends them one way, so it takes many."""
    experts = (point.small_expert, point.large_expert)
    network = changed(point.trained, experts=experts, learn_gates=True)
    return [
        _search(f"post_{cost}", point, network, [LEARNED], number, {"cost": cost})
        for number in range(2 * point.tuning.searches)
    ]


def _pool_landscape(
    title: str,
    point: WhatWherePoint,
    runs: list[Simulation],
    members: set[int],
    seed: int,
    sizes: dict[str, int],
    labels: dict[str, Any],
    chosen_with: NetworkSettings | None = None,
) -> Simulation:
    """A landscape from the learning parameters of those `runs` whose seeds are `members`.

    `sizes` has its `grid` and `networks`. Each point chooses among the pool by training
    `chosen_with`, which is the point's own network unless it is given.
    """
    arguments = {"network": point.trained, "cap": point.landscape_cap, "seeds": sorted(members)}
    if chosen_with not in (None, point.trained):
        arguments["chosen_with"] = chosen_with
    keys = _network_keys("", point) | {
        "cap": "landscapes.cap" if point.kind.has_gates else "landscapes.basic_cap",
        "grid": "landscapes.grid",
        "networks": "landscapes.networks",
        "chosen_with": "",
        "chosen_with.kind": "network",
        "chosen_with.order": "order for choosing",
    }
    return Simulation(
        kind="landscapes",
        arguments=arguments | sizes | {"seed": seed},
        seeds=(seed,),
        title=f"{title}, from {seed_range(sorted(members))}",
        keys=keys,
        labels=labels,
        reads=tuple(block for block in runs if members.intersection(block.seeds)),
    )


def _networks_per_pool(point: WhatWherePoint, pools: int) -> int:
    multiple = 1 if point.kind.has_gates else point.landscapes.basic_multiple
    return math.ceil(point.landscapes.networks * multiple / pools)


def _pools(point: WhatWherePoint, size: int, runs: int) -> tuple[int, int]:
    """How many pools these runs fill, and of what size.

    Smaller pools would give another map, and fewer only a noisier one. So with too few runs
    there are fewer pools, and they shrink only to leave two.
    """
    size = max(1, min(size, runs // 2))
    return min(point.landscapes.pools, runs // size), size


def landscape(name: str, points: dict[str, WhatWherePoint]) -> list[Simulation]:
    """One simulation for each pool of a landscape. `points` has the paper's experiments by name."""
    design = LANDSCAPES[name]
    point = points[design.network]
    sources = {
        source: points[source] for source in (design.evolved, design.also) if source in points
    }
    runs = [block for source, own in sources.items() for block in evolutions(source, own, {})]
    fewest_runs = min(run_count(source) for source in sources.values())
    pools, size = _pools(point, getattr(point.landscapes.pool_sizes, design.pool_size), fewest_runs)
    sizes = {"grid": point.grid, "networks": _networks_per_pool(point, pools)}

    simulations = []
    for pool in range(pools):
        members: set[int] = set()
        for source in sources.values():
            first = source.seed + pool * size
            members.update(range(first, first + size))
        title = f"{name}: landscape {pool + 1} of {pools}"
        seed = point.seed + pool
        chosen_with = points[design.evolved].trained
        simulations.append(
            _pool_landscape(title, point, runs, members, seed, sizes, {}, chosen_with)
        )
    return simulations


def single_run_landscapes(name: str, point: WhatWherePoint) -> list[Simulation]:
    """Pools of one, for an experiment's first few runs, on every other point of the grid."""
    runs = evolutions(name, point, {})
    pools = min(point.landscapes.pools, run_count(point))
    sizes = {"grid": point.grid // 2 + 1, "networks": _networks_per_pool(point, pools)}
    title = f"{name}: one run's landscape"
    return [
        _pool_landscape(title, point, runs, {seed}, point.seed, sizes, {"experiment": name})
        for seed in range(point.seed, point.seed + min(SINGLE_RUNS, run_count(point)))
    ]
