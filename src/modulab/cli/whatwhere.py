"""`modulab whatwhere`"""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer
from typer import Option

from modulab.cli.output import Json, given, progress, show
from modulab.errors import InputError

if TYPE_CHECKING:
    from modulab.jobs.columns import Shard
    from modulab.settings.whatwhere import Network, WhatWhereStudy

app = typer.Typer(
    help="Bullinaria's what/where study. Options left out take their paper-scale values.",
    no_args_is_help=True,
)

Kind = Annotated[
    Literal["basic", "gated", "spatial"], Option(case_sensitive=False, help="The kind of network.")
]
Cost = Annotated[
    Literal["sse", "ce"], Option(case_sensitive=False, help="Squared error or cross-entropy.")
]
Gating = Annotated[
    Literal["post", "pre"], Option(case_sensitive=False, help="Gate after or before the sigmoid.")
]
Order = Annotated[
    Literal["random", "blocked"], Option(case_sensitive=False, help="The order of the patterns.")
]
Seed = Annotated[int | None, Option(help="The seed.")]
Shapes = Annotated[str | None, Option(help="A file of your own shapes, one on each line.")]
Retina = Annotated[int | None, Option(help="Cells along a side of the retina.")]
Years = Annotated[int | None, Option(help="Evolve for exactly this long.")]
Population = Annotated[int | None, Option(help="Individuals in the population.")]
ConfigFile = Annotated[Path | None, Option(help="A settings file, for everything else.")]


def _study(configfile: Path | None, **options: Any) -> "WhatWhereStudy":
    from modulab.settings.base import parse
    from modulab.settings.files import merged, read_settings
    from modulab.settings.project import Settings

    stored = read_settings(configfile) if configfile else {}
    return parse(Settings, merged(stored, {"whatwhere": given(**options)})).whatwhere


def _evolution(years: int | None, **options: Any) -> dict[str, Any]:
    return given(**options) | ({} if years is None else {"years": years, "extra_years": 0})


def _evolved(study: "WhatWhereStudy", network: "Network") -> "Shard":
    from modulab.whatwhere.evolution.runs import examine
    from modulab.whatwhere.evolution.years import evolve
    from modulab.whatwhere.networks.trainer import Trainer

    trainer = Trainer(network)
    with progress("Evolving", study.evolution.years) as advance:
        history = evolve(trainer, study.evolution, study.seed, each_year=lambda _: advance())
        return examine(trainer, history, study.cap, study.seed)


def _write(columns: dict[str, Any], path: Path | None) -> None:
    if path:
        import pandas as pd

        from modulab.files.atomic import replacing
        from modulab.files.tables import save

        with replacing(path) as temporary:
            save(pd.DataFrame(columns), temporary)


@app.command()
def train(
    network: Kind = "basic",
    cost: Cost = "ce",
    gating: Gating = "post",
    order: Order = "random",
    networks: Annotated[int | None, Option(help="Networks to train.")] = None,
    epochs: Annotated[int | None, Option(help="The most epochs to train for.")] = None,
    stop: Annotated[bool, Option(help="Stop each network once it has mastered the task.")] = True,
    gene: Annotated[
        list[str] | None,
        Option(help="Set a gene, such as what_units=14, g36_what=0.5 or eta_ih_18=0.3."),
    ] = None,
    seed: Seed = None,
    shapes: Shapes = None,
    retina: Retina = None,
    configfile: ConfigFile = None,
    as_json: Json = False,
) -> None:
    """Time networks that share their genes.

    By default a basic network is fully distributed, gates are the paper's modular ones, and
    learning parameters are mid-range.
    """
    import numpy as np

    from modulab.jobs.columns import stack
    from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
    from modulab.whatwhere.networks.chosen_genes import chosen_genes
    from modulab.whatwhere.networks.trainer import Trainer

    sizes = {"cap": epochs, "landscapes": given(networks=networks)}
    study = _study(configfile, seed=seed, shapes_file=shapes, retina=retina, **sizes)
    trainer, count = (
        Trainer(study.network_of(network, cost, gating, order=order)),
        study.landscapes.networks,
    )
    genes, parts = chosen_genes(trainer.genome, gene or []), []
    with progress("Training", count) as advance:
        for batch in newborns(trainer, genes.repeat(count, axis=0), [study.seed]):
            for part in np.split(batch, range(128, len(batch), 128)):
                learned = train_to_mastery(trainer, part, study.cap, [study.seed], stop=stop)
                parts.append(learned._asdict() | {"wrong": trainer.test(part)[0].sum(axis=1)})
                advance(len(part))
    each = stack(parts)
    used = {name: values[0] for name, values in trainer.genome.columns(genes).items()}
    summary = (
        f"{each['mastered'].sum()} of {count} mastered the task within {study.cap} epochs; "
        f"capped mean {each['epochs'].mean():.1f}, median {np.median(each['epochs']):g}"
    )
    show({"mean_epochs": each["epochs"].mean(), "genes": used} | each, as_json, [summary])


@app.command()
def evolve(
    network: Kind = "basic",
    cost: Cost = "ce",
    gating: Gating = "post",
    order: Order = "random",
    seed: Seed = None,
    years: Years = None,
    population: Population = None,
    fitness: Annotated[
        str | None, Option(help="record, wrong, cost or package.module:name.")
    ] = None,
    swap_rate: Annotated[float | None, Option(help="Share of births that swap gates.")] = None,
    shapes: Shapes = None,
    retina: Retina = None,
    configfile: ConfigFile = None,
    out: Annotated[
        Path | None, Option(help="Write the yearly gene means to this CSV file.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Evolve one population, and print its final means."""
    from modulab.whatwhere.measures.modularity import BLOCKS
    from modulab.whatwhere.task import TASK_NAMES

    changes = _evolution(years, population=population, fitness=fitness, swap_rate=swap_rate)
    study = _study(configfile, seed=seed, shapes_file=shapes, retina=retina, evolution=changes)
    chosen = study.network_of(network, cost, gating, order=order)
    tables = _evolved(study, chosen)
    _write(tables["yearly"], out)
    run = {name: column[0].item() for name, column in tables["runs"].items()}
    if network == "basic":
        shape: dict[str, Any] = {"hidden": {block: run[f"hidden_{block}"] for block in BLOCKS}}
    else:
        shape = {"gates": {t: [run[f"g{size}_{t}"] for size in chosen.experts] for t in TASK_NAMES}}
    listed = [name for name in run if not name.startswith("damage")]
    show(shape | run, as_json, [f"{name:22}{run[name]:.6g}" for name in listed])


@app.command()
def landscape(
    network: Kind = "basic",
    cost: Cost = "ce",
    gating: Gating = "post",
    order: Order = "random",
    grid: Annotated[int | None, Option(help="Points along each gate.")] = None,
    networks: Annotated[int | None, Option(help="Networks at each point.")] = None,
    epochs: Annotated[int | None, Option(help="The most epochs to train for.")] = None,
    gene: Annotated[
        list[str] | None, Option(help="Set learning parameters as in train, and evolve none.")
    ] = None,
    seed: Seed = None,
    years: Years = None,
    population: Population = None,
    shapes: Shapes = None,
    retina: Retina = None,
    configfile: ConfigFile = None,
    out: Annotated[Path | None, Option(help="Write every point to this CSV file.")] = None,
    as_json: Json = False,
) -> None:
    """Evolve learning parameters in one run, then time every architecture with them."""
    from modulab.jobs.columns import stack
    from modulab.whatwhere.measures.landscape import survey
    from modulab.whatwhere.networks.chosen_genes import chosen_genes
    from modulab.whatwhere.networks.genes import Genome
    from modulab.whatwhere.tables.landscapes import summarise

    if grid and network == "basic":
        raise InputError(
            "--grid is for gates; the basic network's landscape has every architecture"
        )
    sections = {
        "landscapes": given(grid=grid, networks=networks, cap=epochs, basic_cap=epochs),
        "evolution": _evolution(years, population=population),
    }
    study = _study(configfile, seed=seed, shapes_file=shapes, retina=retina, **sections)
    chosen = study.network_of(network, cost, gating, order=order)
    genome = Genome(chosen)
    parameters = (
        genome.columns(chosen_genes(genome, gene)) if gene else _evolved(study, chosen)["runs"]
    )
    with progress("Surveying", study.landscapes.networks) as advance:
        shard = survey(chosen, parameters, study.landscapes, study.seed, advance)
    points = summarise(shard | {"source": stack([{"seed": study.seed}])})
    _write(points, out)
    grid_of_means = points.pivot(index="what", columns="where", values="epochs")[::-1]
    lines = ["Capped mean epochs", grid_of_means.to_string(float_format="%.0f", na_rep="")]
    show({"points": points.to_dict("records")}, as_json, lines)
