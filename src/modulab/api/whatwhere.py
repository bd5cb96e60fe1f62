"""Training, evolving and surveying networks on a pair of tasks."""

from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from modulab.api.result import Progress, check_outputs, given, silent
from modulab.api.whatwhere_options import Genes, TaskSource, gene_values, point, refuse
from modulab.api.whatwhere_results import Evolved, Landscape, Trained
from modulab.errors import InputError
from modulab.files import outputs, tables
from modulab.files.columns import stack
from modulab.files.outputs import File
from modulab.settings.whatwhere import MAX_NUMBERS, WhatWherePoint
from modulab.whatwhere.evolution import years as evolving
from modulab.whatwhere.evolution.runs import examine
from modulab.whatwhere.measures.curves import train_with_curves
from modulab.whatwhere.measures.landscape import survey
from modulab.whatwhere.measures.learning_time import newborns
from modulab.whatwhere.networks.chosen_genes import chosen_genes
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trained import Networks
from modulab.whatwhere.networks.trainer import Trainer
from modulab.whatwhere.tables.landscapes import summarise

NETWORKS = 32  # to time, unless the caller or their settings file says
YEARS = outputs.table(
    "table of years",
    lambda path: b",momentum" in (line := outputs.first_line(path)) and line.startswith(b"year,"),
)
POINTS = outputs.table(
    "landscape's table", lambda path: b",standard_error,mastered," in outputs.first_line(path)
)


def _count(chosen: WhatWherePoint) -> int:
    return (
        chosen.landscapes.networks if "networks" in chosen.landscapes.model_fields_set else NETWORKS
    )


def _write(table: pd.DataFrame, kind: outputs.Output, file: File | None) -> None:
    if file is not None:
        with kind.writing(file) as temporary:
            tables.save(table, temporary)


def train(
    *,
    network: str = "basic",
    cost: str = "ce",
    gating: str | None = None,
    order: str = "random",
    networks: int | None = None,
    epochs: int | None = None,
    stop: bool = True,
    gene: Genes | None = None,
    seed: int | None = None,
    task: TaskSource | None = None,
    shapes: File | None = None,
    retina: int | None = None,
    configfile: File | None = None,
    plot: File | None = None,
    save: File | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Trained:
    """Train `networks` that share their genes, for at most `epochs`, and time them.

    `gene` sets some by name, such as {"what_units": 14, "eta_ih": 0.3}. The rest are mid-range, on
    a fully distributed basic network or the paper's modular gates. `task` is a task file, a
    DataFrame like one, or a dict of arrays named `input` and for the two tasks. Further keywords
    are keys of the `whatwhere` settings, such as `hidden`.
    """
    check_outputs(plot, save)
    choices: dict[str, Any] = {
        "network": network,
        "cost": cost,
        "gating": gating,
        "order": order,
        "seed": seed,
    }
    choices |= {"task": task, "shapes": shapes, "retina": retina}
    sizes = {"cap": epochs, "landscapes": given(networks=networks)}
    chosen = point(configfile, choices | sizes | settings, evolves=False)
    trainer, count = Trainer(chosen.trained), _count(chosen)
    if count * trainer.size > MAX_NUMBERS:
        raise InputError(f"networks: the limit is {MAX_NUMBERS // trainer.size:,} of this size")
    genes = chosen_genes(trainer.genome, gene_values(gene)).repeat(count, axis=0)
    rows = np.concatenate(list(newborns(trainer, genes, [chosen.seed])))
    with progress("Training", count) as advance:
        outcomes, curves = train_with_curves(trainer, rows, chosen.cap, chosen.seed, stop, advance)
    table = pd.DataFrame({"network": np.arange(count)} | outcomes)
    summary = {"mean_epochs": float(table["epochs"].mean()), "cap": chosen.cap}
    in_order = (
        pd.DataFrame(curves).drop_duplicates().sort_values(["network", "epoch"], ignore_index=True)
    )
    result = Trained(table, Networks(trainer, genes, rows), summary, in_order)
    result.deliver(plot, save)
    return result


def _evolved(chosen: WhatWherePoint, progress: Progress, fitness: Any = None) -> Evolved:
    trainer, reared = Trainer(chosen.trained), []  # type: ignore[var-annotated]
    with progress("Evolving", chosen.evolution.years) as advance:
        history = evolving.evolve(
            trainer.genome, trainer, chosen.selection, chosen.seed, advance, fitness
        )
        made = examine(trainer, history, chosen.cap, chosen.seed, reared.append)
    summary = {name: column[0].item() for name, column in made["runs"].items()}
    networks = Networks(trainer, history.genes, np.concatenate(reared))
    return Evolved(
        pd.DataFrame(made["yearly"]), networks, summary, pd.DataFrame(made["population"])
    )


def evolve(
    *,
    network: str = "basic",
    cost: str = "ce",
    gating: str | None = None,
    order: str = "random",
    seed: int | None = None,
    years: int | None = None,
    population: int | None = None,
    fitness: str | Callable[..., Any] | None = None,
    swap_rate: float | None = None,
    task: TaskSource | None = None,
    shapes: File | None = None,
    retina: int | None = None,
    configfile: File | None = None,
    out: File | None = None,
    plot: File | None = None,
    save: File | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Evolved:
    """Evolve one population, then rear its final genes afresh, time them and lesion them.

    `fitness` is a built-in name, an import path or a function. `task` is as in `train`. Further
    keywords are keys of the `whatwhere` settings or of their `evolution`, such as `hidden` or
    `connection_cost`. `out` gets the table as CSV.
    """
    check_outputs(plot, save, out)
    YEARS.check(out)
    choices: dict[str, Any] = {
        "network": network,
        "cost": cost,
        "gating": gating,
        "order": order,
        "seed": seed,
    }
    choices |= {"task": task, "shapes": shapes, "retina": retina, "swap_rate": swap_rate}
    choices |= {
        "years": years,
        "population": population,
        "fitness": None if callable(fitness) else fitness,
    }
    result = _evolved(
        point(configfile, choices | settings), progress, fitness if callable(fitness) else None
    )
    _write(result.table, YEARS, out)
    result.deliver(plot, save)
    return result


def landscape(
    *,
    network: str = "basic",
    cost: str = "ce",
    gating: str | None = None,
    order: str = "random",
    grid: int | None = None,
    networks: int | None = None,
    epochs: int | None = None,
    gene: Genes | None = None,
    seed: int | None = None,
    years: int | None = None,
    population: int | None = None,
    task: TaskSource | None = None,
    shapes: File | None = None,
    retina: int | None = None,
    configfile: File | None = None,
    out: File | None = None,
    plot: File | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> Landscape:
    """Time `networks` at every architecture, with the learning parameters of one evolution.

    Given `gene`, those are set as in `train`, and nothing evolves. The rest is as in `evolve`.
    """
    check_outputs(plot, None, out)
    POINTS.check(out)
    choices: dict[str, Any] = {
        "network": network,
        "cost": cost,
        "gating": gating,
        "order": order,
        "seed": seed,
    }
    choices |= {
        "task": task,
        "shapes": shapes,
        "retina": retina,
        "years": years,
        "population": population,
    }
    sizes = given(grid=grid, networks=networks, cap=epochs, basic_cap=epochs)
    chosen = point(configfile, choices | {"landscapes": sizes} | settings, evolves=not gene)
    refuse(
        sizes,
        [] if chosen.grid else ["grid"],
        "the basic network's landscape has every architecture",
    )
    genome_settings, evolved = chosen.trained.genome_settings, None
    if gene:
        genome = Genome(
            genome_settings.model_copy(update={"experts": genome_settings.experts[-2:]})
        )
        refuse(gene_values(gene), genome.architecture.names, "a landscape varies the architecture")
        parameters = genome.columns(chosen_genes(genome, gene_values(gene)))
    else:
        parameters = stack([_evolved(chosen, progress).summary])
        evolved = pd.DataFrame(parameters)
    with progress("Surveying", count := _count(chosen)) as advance:
        pool = parameters | {"seed": np.array([chosen.seed])}
        rows = survey(
            chosen.trained, pool, chosen.grid, count, chosen.landscape_cap, chosen.seed, advance
        )
    table = summarise(pd.DataFrame(rows).assign(networks=1), list(chosen.task.names), "replicate")
    _write(table, POINTS, out)
    result = Landscape(table, evolved, genome_settings)
    result.deliver(plot)
    return result
