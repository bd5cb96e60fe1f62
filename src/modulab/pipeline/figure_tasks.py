"""Every figure: the function that draws it, the tables that it reads, and its caption."""

from collections.abc import Callable
from typing import Any, NamedTuple

from modulab.pipeline.task import File, Task
from modulab.pipeline.whatwhere_tasks import experiments
from modulab.settings.project import Settings


class Figure(NamedTuple):
    name: str
    function: str  # within modulab.plots
    tables: dict[str, Any]  # argument -> a table's name, or a dict of them
    options: dict[str, Any]
    caption: str

    @property
    def study(self) -> str:
        return "mazes" if self.function.startswith("maze") else "whatwhere"

    @property
    def is_beyond(self) -> bool:
        return self.name.startswith("beyond/")

    @property
    def is_in_a_paper(self) -> bool:
        return self.name.startswith(("portegys/", "bullinaria/"))


def _maze_figures() -> list[Figure]:
    example, trials = {"example": "mazes/example"}, {"trials": "mazes/trials"}
    figures = [
        Figure(
            "portegys/fig1",
            "maze_diagrams:one_maze",
            example,
            {},
            "A generated maze. The door taken in the begin room must be taken again at the end.",
        ),
        Figure(
            "portegys/fig2",
            "maze_diagrams:training_and_testing",
            example,
            {},
            "The three kinds of training sequence, and the test that combines two of them.",
        ),
    ]
    for number, sweep in [(3, "doors"), (5, "mazes"), (7, "length")]:
        for offset, split, noun in [(0, "train", "Training"), (1, "test", "Test")]:
            caption = (
                f"{noun} sequences wholly correct, by {sweep}: means over trials with 95% "
                "intervals. Hollow points lie beyond the author's range."
            )
            name, options = f"portegys/fig{number + offset}", {"sweep": sweep, "split": split}
            figures.append(Figure(name, "maze_sweeps:sweep", trials, options, caption))
    return [
        *figures,
        Figure(
            "supplementary/maze_errors",
            "maze_errors:errors_by_room",
            trials,
            {},
            "Wrong responses by type of room, over all trials at the sweeps' common centre.",
        ),
        Figure(
            "beyond/maze_ablations",
            "maze_ablations:ablations",
            {"trials": "mazes/ablations"},
            {},
            "What earns Morphognosis its lead: one change at a time, on the same mazes.",
        ),
        Figure(
            "beyond/nearest",
            "maze_sweeps:all_sweeps",
            trials | {"nearest": "mazes/nearest"},
            {},
            "The program's default learner, nearest, beside the paper's two.",
        ),
    ]


def _landscape_figures() -> list[Figure]:
    costs = ["SSE", "Cross-entropy"]
    orders = ["Parameters evolved in random order", "Parameters evolved in blocked order"]
    figures = []
    for number, subject, titles, names, evolved in [
        (3, "the basic network", costs, ["basic_sse", "basic_ce"], None),
        (5, "post-sigmoid gating", costs, ["post_sse", "post_ce"], None),
        (6, "pre-sigmoid gating", costs, ["pre_sse", "pre_ce"], None),
        (
            7,
            "pre-sigmoid cross-entropy under blocked order",
            orders,
            ["pre_ce_then_blocked", "pre_ce_blocked"],
            ["pre_ce", "pre_ce_blocked"],
        ),
    ]:
        tables = {
            "points": {t: f"whatwhere/landscapes/{n}" for t, n in zip(titles, names, strict=True)},
            "runs": {
                t: f"whatwhere/{n}/runs" for t, n in zip(titles, evolved or names, strict=True)
            },
        }
        caption = (
            f"Mean learning time by architecture for {subject}, with the learning parameters of "
            "the fastest evolved population. Darker is faster."
        )
        figures.append(
            Figure(f"bullinaria/fig{number}", "landscapes:landscapes", tables, {}, caption)
        )
    return figures


def _whatwhere_figures(settings: Settings) -> list[Figure]:
    study, names = settings.whatwhere, list(experiments(settings.whatwhere))
    task = {"task": "whatwhere/task"}
    controls = {"controls": "whatwhere/controls"}

    def each(table: str, starts: tuple[str, ...] = ("",)) -> dict[str, str]:
        return {name: f"whatwhere/{name}/{table}" for name in names if name.startswith(starts)}

    return [
        Figure(
            "bullinaria/fig1",
            "architectures:basic",
            task,
            {"hidden": study.hidden},
            "The basic network. Two genes set how many hidden units feed each task.",
        ),
        Figure(
            "bullinaria/fig2",
            "architectures:gated",
            task,
            {"experts": [0, study.small_expert, study.large_expert]},
            "The gated network. The task input sets a gate on each of three experts.",
        ),
        Figure(
            "bullinaria/fig4",
            "histories:fastest_run",
            {"history": "whatwhere/post_ce/history", "runs": "whatwhere/post_ce/runs"},
            {},
            "Population means in the post-sigmoid cross-entropy run that learns fastest.",
        ),
        *_landscape_figures(),
        Figure(
            "supplementary/basic_runs",
            "histories:hidden_units",
            {"histories": each("history", ("basic",))},
            {},
            "Hidden units of each kind over the years, a line for each run.",
        ),
        Figure(
            "supplementary/gated_runs",
            "histories:gates_of_every_run",
            {"histories": each("history", ("post", "pre", "spatial"))},
            {},
            "Each gate over the years, a line for each run.",
        ),
        Figure(
            "supplementary/final_gates",
            "outcomes:final_gates",
            {"runs": each("runs", ("post", "pre", "spatial"))},
            {},
            "Where each run's gates ended, a column for each run.",
        ),
        Figure(
            "supplementary/modularity",
            "outcomes:modularity",
            {"runs": each("runs"), "drifts": each("drift")},
            {},
            "Each run's final modularity by its genes and by lesion, and without selection.",
        ),
        Figure(
            "supplementary/rates",
            "outcomes:rates",
            {"runs": each("runs", ("post_sse", "post_ce"))},
            {},
            "The large expert's evolved rates, a line for each run that uses it.",
        ),
        Figure(
            "supplementary/tuned",
            "comparisons:tuned_and_evolved",
            {"tuned": each("tuned"), "runs": each("runs")} | controls,
            {},
            "Learning times with parameters tuned for each architecture, beside the evolved "
            "populations. It covers split against distributed, and blocked against random order.",
        ),
        Figure(
            "supplementary/retuned",
            "comparisons:retuned",
            {"retuning": "whatwhere/retuning"},
            {},
            "Whether a landscape's order of corners and centre survives retuning at each.",
        ),
        Figure(
            "supplementary/learned_gates",
            "outcomes:learned_gates",
            {"networks": "whatwhere/learned_gates"},
            {},
            "Where gates learned by gradient descent ended, a column for each network.",
        ),
        Figure(
            "beyond/sensitivity",
            "sensitivity:sensitivity",
            {"runs": "whatwhere/sensitivity"},
            {},
            "The basic network's modular outcomes as each assumed setting changes.",
        ),
    ]


def figures(settings: Settings) -> list[Figure]:
    return sorted(_maze_figures() + _whatwhere_figures(settings), key=lambda figure: figure.name)


def figure_task(
    figure: Figure, settings: Settings, folder: str, source: Callable[[str], File]
) -> Task:
    function = f"modulab.plots.{figure.function}"
    params = {"function": function, "options": figure.options}
    tables: Any = {
        argument: source(names)
        if isinstance(names, str)
        else {k: source(n) for k, n in names.items()}
        for argument, names in figure.tables.items()
    }
    return Task(
        "figure",
        "modulab.plots.style:draw",
        params | {"reduced": getattr(settings, figure.study).is_reduced},
        {"tables": tables},
        plugins=(function,),
        outputs=(f"{folder}/{figure.name}.png", f"{folder}/{figure.name}.pdf"),
        label=figure.name,
        save="modulab.plots.style:save",
    )
