"""How each keyword of the public functions is typed on a command line, and its help."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal

from typer import Option

type Command = Callable[..., None]


def _option(kind: Any, help: str, *names: str) -> Any:
    return Annotated[kind, Option(*names, help=help)]


def _choice(words: Any, help: str) -> Any:
    return Annotated[words | None, Option(case_sensitive=False, help=help)]


OUTPUTS = {
    "plot": _option(Path, "Draw a picture in this .png, .pdf or .svg file."),
    "save": _option(Path, "Save what was trained, for modulab.load."),
}
MAKING_MAZES = {
    "doors": _option(int, "Doors in each room."),
    "length": _option(int, "Interior rooms in each maze."),
    "context_mazes": _option(int, "Mazes trained within contexts."),
    "independent_mazes": _option(int, "Mazes trained on their own."),
    "seed": _option(int, "Seed of the mazes."),
    "force": _option(bool, "Replace a file that is no data set.", "--force"),
}
RUNNING_MAZES = OUTPUTS | {
    "learner": _option(
        str, "morphognosis, lstm, nearest, gru, tcn, transformer, or package.module:Name."
    ),
    "epochs": _option(int, "Epochs of training."),
    "seed": _option(int, "The learner's seed, by default 0."),
    "hidden": _option(str, "Hidden layers, such as 50 or 30,20."),
    "learning_rate": _option(float, "The learning rate."),
    "momentum": _option(float, "Morphognosis's momentum."),
    "durations": _option(str, "The window's spans, such as 2,1,3."),
    "classifier": _option(str, "A scikit-learn classifier for Morphognosis: package.module:Name."),
    "precision": _option(str, "Morphognosis's: float64 like Weka, or float32 like the workflow."),
    "option": _option(list[str], "Any other option of the learner, as NAME=VALUE."),
    "walk": _option(int, "Show this test sequence, right or wrong."),
}
WHATWHERE = OUTPUTS | {
    "network": _choice(
        Literal["basic", "gated", "spatial", "sparse"],
        "The network, by default basic. Sparse only evolves.",
    ),
    "cost": _choice(Literal["sse", "ce"], "Squared error or, by default, cross-entropy."),
    "gating": _choice(
        Literal["post", "pre"], "Gate after the sigmoid, as by default, or before it."
    ),
    "order": _choice(Literal["random", "blocked"], "The patterns' order, by default random."),
    "grid": _option(int, "Points along each gate."),
    "networks": _option(int, "Networks to time; in a landscape, at each point."),
    "epochs": _option(int, "The most epochs to train for."),
    "stop": _option(bool, "Stop each network once it has mastered the task."),
    "gene": _option(list[str], "Set a gene, such as eta_ih=0.3, what_units=14 or g36_what=0.5."),
    "seed": _option(int, "The seed."),
    "years": _option(int, "Evolve for exactly this long."),
    "population": _option(int, "Individuals in the population."),
    "fitness": _option(str, "record, wrong, cost, none or package.module:name."),
    "swap_rate": _option(float, "Share of births that swap gates."),
    "connection_cost": _option(float, "Fitness lost for each connection."),
    "hidden": _option(int, "The basic or sparse network's hidden units."),
    "task": _option(list[Path], "A CSV file of your own tasks. In evolving, several take turns."),
    "switch_every": _option(int, "Years for which each --task lasts."),
    "held_out": _option(float, "Share of the patterns that is tested, and never trained on."),
    "resume": _option(Path, "Go on from the evolution in this --save file, for --years more."),
    "shapes": _option(Path, "A file of your own shapes, one on each line."),
    "retina": _option(int, "Cells along a side of the retina."),
    "configfile": _option(Path, "A settings file, for everything else."),
    "out": _option(Path, "Write the table, of years or of points, to this CSV file."),
}
ONLY_IN_PYTHON = ("progress", "settings")


def keywords_of(function: Callable[..., Any], options: dict[str, Any]) -> Callable[[Command], Any]:
    """Give a command an option for each keyword of `function`, which reach it as `**keywords`.

    `options` has their types and help. The command's own parameters follow, and take the place of
    any of the same name.
    """

    def decorate(command: Any) -> Command:
        own = dict(inspect.signature(command).parameters)
        del own["keywords"]
        shared = []
        for name, parameter in inspect.signature(function).parameters.items():
            if name not in own and name not in ONLY_IN_PYTHON:
                shared.append(parameter.replace(annotation=options[name]))
        parameters = [each.replace(kind=each.KEYWORD_ONLY) for each in [*shared, *own.values()]]
        command.__signature__ = inspect.Signature(parameters)  # which is all that typer reads
        return command

    return decorate
