"""The what/where study as tasks: evolution -> landscapes -> tables."""

from typing import Any, NamedTuple

from modulab.pipeline.task import File, Task, blocks, table
from modulab.settings.base import changed
from modulab.settings.whatwhere import FITNESS, Evolution, Network, WhatWhereStudy

EVOLUTION_TABLES = ("runs.csv", "history.csv", "drift.csv", "population.csv.gz", "yearly.csv.gz")

# name -> the experiment that gives its learning parameters, and the one whose network it trains
LANDSCAPES = {
    **{f"{n}_{c}": (f"{n}_{c}",) * 2 for n in ("basic", "post", "pre") for c in ("sse", "ce")},
    "pre_ce_then_blocked": ("pre_ce", "pre_ce_blocked"),
    "pre_ce_blocked": ("pre_ce_blocked", "pre_ce_blocked"),
}


class Experiment(NamedTuple):
    network: Network
    evolution: Evolution
    runs: int


def experiments(study: WhatWhereStudy) -> dict[str, Experiment]:
    network, usual, few, many = study.network, study.evolution, study.runs, study.frequency_runs
    no_swaps = changed(usual, swap_rate=0)
    listed = {
        "basic_sse": (network("basic", "sse"), usual, many),
        "basic_ce": (network("basic", "ce"), usual, few),
        "basic_sse_more_hidden": (
            network("basic", "sse", experts=[study.more_hidden]),
            usual,
            many,
        ),
        "post_sse": (network("gated", "sse", "post"), usual, few),
        "post_ce": (network("gated", "ce", "post"), usual, many),
        "post_ce_no_swaps": (network("gated", "ce", "post"), no_swaps, many),
        "pre_sse": (network("gated", "sse", "pre"), usual, few),
        "pre_ce": (network("gated", "ce", "pre"), usual, many),
        "pre_ce_blocked": (network("gated", "ce", "pre", order="blocked"), usual, few),
        "spatial_post_ce": (network("spatial", "ce", "post"), usual, few),
        "spatial_pre_sse": (network("spatial", "sse", "pre"), usual, few),
        "spatial_pre_ce": (network("spatial", "ce", "pre"), usual, few),
    }
    return {name: Experiment(*values) for name, values in listed.items()}


def architectures(network: Network) -> dict[str, list[float]]:
    """Those that get learning parameters of their own: a landscape's corners, and a few more."""
    if network.kind == "basic":
        hidden = network.experts[0]
        whats = [min(hidden - 1, round(hidden * k / 18)) for k in (15, 14, 12)]
        splits: dict[str, list[float]] = {f"split {n}+{hidden - n}": [n, hidden - n] for n in whats}
        return splits | {"centre": [round(hidden * 2 / 3)] * 2, "distributed": [hidden, hidden]}
    none, small, large, both = [1.0, 0, 0], [0.0, 1, 0], [0.0, 0, 1], [0.0, 0.5, 0.5]
    return {
        "bottom right": large + small,
        "bottom left": large + large,
        "top left": small + large,
        "top right": small + small,
        "centre": both + both,
        "large, none": large + none,
        "both, none": both + none,
    }


def _evolutions(study: WhatWhereStudy, experiment: Experiment) -> list[File]:
    network, evolution, runs = experiment
    if network.kind == "basic":  # it has no gates to swap
        evolution = changed(evolution, swap_rate=0)
    return [
        Task(
            "evolutions",
            "modulab.whatwhere.runs:evolutions",
            {"network": network, "evolution": evolution, "cap": study.cap, "seeds": seeds},
            plugins=(FITNESS.get(evolution.fitness, evolution.fitness),),
        ).file
        for seeds in blocks(study.seed, runs, study.runs_per_job)
    ]


def _drifts(study: WhatWhereStudy, experiment: Experiment) -> list[File]:
    """Nothing is learned, so experiments with the same genes and operators share their control."""
    basic = experiment.network.kind == "basic"
    experts = experiment.network.experts
    network = WhatWhereStudy().network("basic" if basic else "gated", "ce", experts=experts)
    unread = {"fitness", "epochs_per_year", "stop_at_mastery", *(["swap_rate"] if basic else [])}
    evolution = Evolution(**experiment.evolution.model_dump(exclude=unread))
    params = {"network": network, "evolution": evolution}
    return [
        Task("drifts", "modulab.whatwhere.runs:drifts", params | {"seeds": seeds}).file
        for seeds in blocks(study.seed, study.frequency_runs, 6 * study.runs_per_job)
    ]


def _tuned(study: WhatWhereStudy, network: Network, which: dict[str, list[float]]) -> File:
    settings = study.tuning.model_dump(exclude={"basic_networks"})
    if network.kind == "basic":
        settings["networks"] = study.tuning.basic_networks
    params = {"network": network, "architectures": which, "settings": settings}
    params |= {"cap": study.cap, "seed": study.seed}
    return Task("tunings", "modulab.whatwhere.tuning:tuned", params).file


def _gathered(rule: str, name: str, path: str, part: str, shards: list[tuple[dict, File]]) -> Task:
    params = {"labels": [label for label, _ in shards], "part": part}
    inputs = {"shards": [file for _, file in shards]}
    return table(rule, name, "modulab.tables.gather:gather", path, params=params, inputs=inputs)


def _landscape(study: WhatWhereStudy, name: str, folder: str) -> Task:
    source, trained = (experiments(study)[each] for each in LANDSCAPES[name])
    unread = {"grid", "cap"} if trained.network.kind == "basic" else {"basic_cap"}
    settings = study.landscapes.model_dump(exclude=unread)
    shard = Task(
        "landscapes",
        "modulab.whatwhere.landscape:landscape",
        {"network": trained.network, "settings": settings, "seed": study.seed},
        {"evolutions": _evolutions(study, source)},
    )
    function, path = "modulab.tables.landscapes:summarise", f"{folder}/landscapes/{name}.csv"
    return table("landscape_table", name, function, path, inputs={"shard": shard.file})


def _sensitivity(study: WhatWhereStudy) -> list[tuple[dict, File]]:
    varied, shards = study.sensitivity, []
    factors: dict[str, list[Any]] = {
        "target_offset": varied.target_offsets,
        "tolerance": varied.tolerances,
        "fitness": varied.fitness,
        "fittest": varied.fittest,
        "stop_at_mastery": [True, False],
    }
    for cost in ("sse", "ce"):
        usual = Experiment(study.network("basic", cost), study.evolution, varied.runs)
        for factor, values in factors.items():
            part = "network" if factor in Network.model_fields else "evolution"
            default = getattr(getattr(usual, part), factor)
            for value in sorted({default, *values}):
                label = {"cost": cost, "factor": factor, "level": str(value)}
                label["usual"] = value == default
                variant = usual._replace(**{part: changed(getattr(usual, part), **{factor: value})})
                shards += [(label, file) for file in _evolutions(study, variant)]
    return shards


def tables(study: WhatWhereStudy, results: str) -> list[Task]:
    folder, tasks = f"{results}/whatwhere", []
    compared: dict[str, Any] = {"runs": {}, "drifts": {}, "tuned": {}}
    for name, experiment in experiments(study).items():
        evolved = table(
            "evolution_tables",
            name,
            "modulab.tables.evolutions:evolution_tables",
            *(f"{folder}/{name}/{file}" for file in EVOLUTION_TABLES),
            inputs={
                "evolutions": _evolutions(study, experiment),
                "drifts": _drifts(study, experiment),
            },
        )
        shard = _tuned(study, experiment.network, architectures(experiment.network))
        path = f"{folder}/{name}/tuned.csv"
        tuned = _gathered("tuned_table", name, path, "networks", [({}, shard)])
        tasks += [evolved, tuned]
        compared["runs"][name], _, compared["drifts"][name], *_ = evolved.files
        compared["tuned"][name] = tuned.file

    even = {"learned gates": [1 / 3] * 6}
    learned = [
        ({"cost": cost}, _tuned(study, study.network("gated", cost, learn_gates=True), even))
        for cost in ("sse", "ce")
    ]
    for name, part, shards in [
        ("learned_gates", "networks", learned),
        ("sensitivity", "runs", _sensitivity(study)),
    ]:
        tasks.append(_gathered("whatwhere_table", name, f"{folder}/{name}.csv", part, shards))
    function, path = "modulab.tables.controls:controls", f"{folder}/controls.csv"
    tasks.append(table("whatwhere_table", "controls", function, path, inputs=compared))
    function, path = "modulab.tables.images:task_images", f"{folder}/task.csv"
    params = {"shapes": study.shapes, "retina": study.retina}
    tasks.append(table("whatwhere_table", "task", function, path, params=params))
    landscapes = {name: _landscape(study, name, folder) for name in LANDSCAPES}
    points = {name: task.file for name, task in landscapes.items() if name in compared["tuned"]}
    inputs = {"points": points, "tuned": {name: compared["tuned"][name] for name in points}}
    function, path = "modulab.tables.retuning:retuning", f"{folder}/retuning.csv"
    caps = {n: study.landscapes.basic_cap if "basic" in n else study.landscapes.cap for n in points}
    params = {"caps": caps}
    tasks.append(table("whatwhere_table", "retuning", function, path, params=params, inputs=inputs))
    return [*tasks, *landscapes.values()]
