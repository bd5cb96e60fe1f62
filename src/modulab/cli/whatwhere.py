"""`modulab whatwhere`"""

import math
from typing import TYPE_CHECKING, Any

import typer

from modulab.api import functions
from modulab.cli.options import WHATWHERE, keywords_of
from modulab.cli.output import Json, progress, show

if TYPE_CHECKING:
    from modulab.api.whatwhere_results import Evolved

app = typer.Typer(
    help="Bullinaria's what/where study. Options left out take their paper-scale values.",
    no_args_is_help=True,
)


@app.command()
@keywords_of(functions.train, WHATWHERE)
def train(as_json: Json = False, **keywords: Any) -> None:
    """Time networks that share their genes.

    By default a basic network is fully distributed, gates are the paper's modular ones, and
    learning parameters are mid-range.
    """
    trained = functions.train(progress=progress, **keywords)
    table = trained.table
    mean, cap = trained.summary["mean_epochs"], trained.summary["cap"]
    line = (
        f"{table['mastered'].sum()} of {len(table)} mastered the task within {cap} epochs; "
        f"capped mean {mean:.1f}, median {table['epochs'].median():g}"
    )
    result = {"mean_epochs": mean, "genes": trained.networks[0].genes}
    result |= table.drop(columns="network").to_dict("list")
    show(result, as_json, [line])


def _architecture(evolved: Evolved) -> dict[str, Any]:
    """The final means: each task's gates, or how many hidden units serve each task and both."""
    means, network = evolved.summary, evolved.networks.kind
    if network.evolves_wiring:  # which has no summary but its count of connections
        return {}
    if network.genome_settings.has_gates:
        gates = {}
        for task in network.task.names:
            gates[task] = [means[f"g{size}_{task}"] for size in network.experts]
        return {"gates": gates}
    first, second = network.task.names
    return {"hidden": {module: means[f"hidden_{module}"] for module in (first, "shared", second)}}


@app.command()
@keywords_of(functions.evolve, WHATWHERE)
def evolve(as_json: Json = False, **keywords: Any) -> None:
    """Evolve one population, and print its final means."""
    evolved = functions.evolve(progress=progress, **keywords)
    means = evolved.summary
    lines = [f"{name:21} {means[name]:.6g}" for name in means if not name.startswith("damage")]
    known = {name: None if math.isnan(value) else value for name, value in means.items()}
    show(_architecture(evolved) | known, as_json, lines)


@app.command()
@keywords_of(functions.landscape, WHATWHERE)
def landscape(as_json: Json = False, **keywords: Any) -> None:
    """Evolve learning parameters in one run, then time every architecture with them.

    With --gene, the learning parameters are set by hand, and nothing evolves.
    """
    surveyed = functions.landscape(progress=progress, **keywords)
    first, second = surveyed.tasks
    means = surveyed.table.pivot(index=first, columns=second, values="epochs")
    means = means.sort_index(ascending=False)  # so that it rises up the page, as in the figures
    lines = ["Capped mean epochs", means.to_string(float_format="%.0f", na_rep="")]
    show({"points": surveyed.table.to_dict("records")}, as_json, lines)
