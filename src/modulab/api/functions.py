"""The public functions. Their signatures are the one list of what each function and command takes.

Each imports its libraries only when it is called, so that `--help` can read the signatures quickly.
A keyword left at None takes its value from the settings.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from modulab.api.progress import Progress, silent

if TYPE_CHECKING:
    from collections.abc import Callable, Sequence

    from modulab.api.keywords import NamedValues
    from modulab.api.maze_results import MazeRun, Mazes
    from modulab.api.tasks import TaskSource
    from modulab.api.whatwhere_results import Evolved, Landscape, Trained
    from modulab.files.outputs import File
    from modulab.mazes.learner import Learner


def _given(arguments: dict[str, Any]) -> dict[str, Any]:
    """A call's arguments and its further `settings` as one dict, less those left at None."""
    named = dict(arguments)
    further = named.pop("settings")
    return {name: value for name, value in (named | further).items() if value is not None}


def make_mazes(
    *,
    doors: int | None = None,
    length: int | None = None,
    context_mazes: int | None = None,
    independent_mazes: int | None = None,
    seed: int | None = None,
    out: File | None = None,
    force: bool = False,
    **settings: Any,
) -> Mazes:
    """Make a data set, by default the paper's central one. `out` gets it in the author's format.

    Further keywords are the variants `wait_in_blank_rooms` and `shift_independent_mazes`.
    """
    keywords = _given(locals())
    from modulab.api import mazes

    return mazes.make(**keywords)


def run_mazes(
    mazes: Mazes | File | None = None,
    *,
    learner: str | Callable[..., Learner] = "morphognosis",
    epochs: int | None = None,
    seed: int | None = None,
    hidden: int | Sequence[int] | None = None,
    learning_rate: float | None = None,
    momentum: float | None = None,
    durations: Sequence[int] | None = None,
    classifier: str | None = None,
    precision: str | None = None,
    option: NamedValues | None = None,
    walk: int | None = None,
    plot: File | None = None,
    save: File | None = None,
    progress: Progress = silent,
    **settings: Any,
) -> MazeRun:
    """Train a learner on a data set or its file, by default the paper's central one, and score it.

    `learner` is a built-in name, an import path or a class, and its `seed` is 0 unless given. Its
    options are `epochs`, `hidden` and the like, any further keywords, and those in `option`.
    `walk` is the test sequence to plot.
    """
    keywords = _given(locals())
    from modulab.api.mazes import run

    return run(**keywords)


def train(
    *,
    network: str | None = None,
    cost: str | None = None,
    gating: str | None = None,
    order: str | None = None,
    networks: int | None = None,
    epochs: int | None = None,
    stop: bool = True,
    gene: NamedValues | None = None,
    seed: int | None = None,
    hidden: int | None = None,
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

    By default the `network` is "basic", the `cost` is "ce" and the `order` is "random". `gene` sets
    genes by name, such as {"what_units": 14, "eta_ih": 0.3}. The rest are mid-range, on a fully
    distributed basic network or the paper's modular gates. `task` is a task file, a DataFrame like
    one, or a dict of arrays named `input` and for the two tasks. Further keywords are keys of the
    `whatwhere` settings, such as `tolerance`.
    """
    keywords = _given(locals())
    from modulab.api import whatwhere

    return whatwhere.train(**keywords)


def evolve(
    *,
    network: str | None = None,
    cost: str | None = None,
    gating: str | None = None,
    order: str | None = None,
    seed: int | None = None,
    years: int | None = None,
    population: int | None = None,
    fitness: str | Callable[..., Any] | None = None,
    swap_rate: float | None = None,
    connection_cost: float | None = None,
    hidden: int | None = None,
    task: TaskSource | Sequence[TaskSource] | None = None,
    switch_every: int | None = None,
    held_out: float | None = None,
    resume: Evolved | File | None = None,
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

    `fitness` is a built-in name, an import path or a function. The network and `task` are as in
    `train`. Further keywords are keys of the `whatwhere` settings or of their `evolution`, such as
    `tolerance` or `fittest`. `out` gets the table as CSV.

    The `network` "sparse" evolves every connection, and takes one to eight tasks, real inputs and
    labels. A list of tasks take turns, each for `switch_every` years. `held_out` is a share of the
    patterns that is only tested. `resume` is an earlier result or its saved file, which goes on for
    `years` more, with its own task or another of the same shape.
    """
    keywords = _given(locals())
    from modulab.api import whatwhere

    return whatwhere.evolve(**keywords)


def landscape(
    *,
    network: str | None = None,
    cost: str | None = None,
    gating: str | None = None,
    order: str | None = None,
    grid: int | None = None,
    networks: int | None = None,
    epochs: int | None = None,
    gene: NamedValues | None = None,
    seed: int | None = None,
    years: int | None = None,
    population: int | None = None,
    hidden: int | None = None,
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
    keywords = _given(locals())
    from modulab.api import whatwhere

    return whatwhere.landscape(**keywords)


def load(file: File) -> MazeRun | Trained | Evolved:
    """The result that `--save` or `.save()` wrote, with its tables and what it trained."""
    from modulab.api import saved

    return saved.load(file)
