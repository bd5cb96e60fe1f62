"""`modulab whatwhere`"""

from pathlib import Path
from typing import Annotated, Any, Literal

import typer
from typer import Option

from modulab.cli.output import Json, Plot, Save, progress, show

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
    Literal["post", "pre"] | None,
    Option(case_sensitive=False, help="Gate after the sigmoid, as by default, or before it."),
]
Order = Annotated[
    Literal["random", "blocked"], Option(case_sensitive=False, help="The order of the patterns.")
]
Seed = Annotated[int | None, Option(help="The seed.")]
Shapes = Annotated[str | None, Option(help="A file of your own shapes, one on each line.")]
Task = Annotated[Path | None, Option(help="A CSV file of your own pair of tasks.")]
Hidden = Annotated[int | None, Option(help="The basic network's hidden units.")]
Retina = Annotated[int | None, Option(help="Cells along a side of the retina.")]
Years = Annotated[int | None, Option(help="Evolve for exactly this long.")]
Population = Annotated[int | None, Option(help="Individuals in the population.")]
ConfigFile = Annotated[Path | None, Option(help="A settings file, for everything else.")]


def _call(function: str, options: dict[str, Any]) -> Any:
    """A command's options are its function's keywords."""
    from modulab.api import whatwhere

    keywords = {name: value for name, value in options.items() if name != "as_json"}
    return getattr(whatwhere, function)(progress=progress, **keywords)


@app.command()
def train(
    network: Kind = "basic",
    cost: Cost = "ce",
    gating: Gating = None,
    order: Order = "random",
    networks: Annotated[int | None, Option(help="Networks to train.")] = None,
    epochs: Annotated[int | None, Option(help="The most epochs to train for.")] = None,
    stop: Annotated[bool, Option(help="Stop each network once it has mastered the task.")] = True,
    gene: Annotated[
        list[str] | None,
        Option(help="Set a gene, such as what_units=14, g36_what=0.5 or eta_ih_18=0.3."),
    ] = None,
    seed: Seed = None,
    hidden: Hidden = None,
    task: Task = None,
    shapes: Shapes = None,
    retina: Retina = None,
    configfile: ConfigFile = None,
    plot: Plot = None,
    save: Save = None,
    as_json: Json = False,
) -> None:
    """Time networks that share their genes.

    By default a basic network is fully distributed, gates are the paper's modular ones, and
    learning parameters are mid-range.
    """
    trained = _call("train", locals())
    each, totals = trained.table, trained.summary
    summary = (
        f"{each['mastered'].sum()} of {len(each)} mastered the task within {totals['cap']} epochs; "
        f"capped mean {totals['mean_epochs']:.1f}, median {each['epochs'].median():g}"
    )
    result = {"mean_epochs": totals["mean_epochs"], "genes": trained.networks[0].genes}
    show(result | each.drop(columns="network").to_dict("list"), as_json, [summary])


@app.command()
def evolve(
    network: Kind = "basic",
    cost: Cost = "ce",
    gating: Gating = None,
    order: Order = "random",
    seed: Seed = None,
    years: Years = None,
    population: Population = None,
    fitness: Annotated[
        str | None, Option(help="record, wrong, cost or package.module:name.")
    ] = None,
    swap_rate: Annotated[float | None, Option(help="Share of births that swap gates.")] = None,
    connection_cost: Annotated[
        float | None, Option(help="Fitness lost for each connection.")
    ] = None,
    hidden: Hidden = None,
    task: Task = None,
    shapes: Shapes = None,
    retina: Retina = None,
    configfile: ConfigFile = None,
    out: Annotated[
        Path | None, Option(help="Write the yearly gene means to this CSV file.")
    ] = None,
    plot: Plot = None,
    save: Save = None,
    as_json: Json = False,
) -> None:
    """Evolve one population, and print its final means."""
    evolved = _call("evolve", locals())
    run, kind = evolved.summary, evolved.networks.kind
    if hidden_units := {n.removeprefix("hidden_"): run[n] for n in run if n.startswith("hidden_")}:
        shape: dict[str, Any] = {"hidden": hidden_units}
    else:
        shape = {
            "gates": {t: [run[f"g{size}_{t}"] for size in kind.experts] for t in kind.task.names}
        }
    listed = [name for name in run if not name.startswith("damage")]
    show(shape | run, as_json, [f"{name:21} {run[name]:.6g}" for name in listed])


@app.command()
def landscape(
    network: Kind = "basic",
    cost: Cost = "ce",
    gating: Gating = None,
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
    hidden: Hidden = None,
    task: Task = None,
    shapes: Shapes = None,
    retina: Retina = None,
    configfile: ConfigFile = None,
    out: Annotated[Path | None, Option(help="Write every point to this CSV file.")] = None,
    plot: Plot = None,
    as_json: Json = False,
) -> None:
    """Evolve learning parameters in one run, then time every architecture with them."""
    points = _call("landscape", locals()).table
    up, across = points.columns[:2]
    grid_of_means = points.pivot(index=up, columns=across, values="epochs")[::-1]
    lines = ["Capped mean epochs", grid_of_means.to_string(float_format="%.0f", na_rep="")]
    show({"points": points.to_dict("records")}, as_json, lines)
