"""Walks through one data set, with a learner's responses beside the right ones.

`steps` has a row for each room of each sequence. With a learner, it has `given` and `correct`.
"""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from modulab.drawing.style import GREEN, SKY, VERMILION, panels
from modulab.mazes.plots.diagrams import draw_walk
from modulab.mazes.plots.scores import SPLITS

WRONG_AND_RIGHT = ListedColormap([VERMILION, (SKY, 0.3)])


def _one_walk(axes: Axes, steps: pd.DataFrame, split: str, number: int) -> None:
    rooms = steps[(steps["split"] == split) & (steps["sequence"] == number)]
    draw_walk(axes, rooms, GREEN)
    title = f"{SPLITS[split]} sequence {number}"
    if "given" in rooms:
        title += ": correct" if rooms["correct"].all() else ": wrong"
    axes.set_title(title, loc="left")


def walks(steps: pd.DataFrame, chosen: list[tuple[str, int]]) -> Figure:
    """A row for each `chosen` sequence, which is given by its split and its number."""
    figure, all_axes = panels(len(chosen), 1, 1.4 * len(chosen))
    for axes, (split, number) in zip(all_axes, chosen, strict=True):
        _one_walk(axes, steps, split, number)
    return figure


def _every_response(axes: Axes, steps: pd.DataFrame, split: str) -> None:
    """A cell for each step of each sequence, red where the response was wrong."""
    own = steps[steps["split"] == split]
    is_right = own.pivot(index="step", columns="sequence", values="correct")
    step_count, sequence_count = is_right.shape
    axes.imshow(
        is_right,
        WRONG_AND_RIGHT,
        vmin=0,
        vmax=1,
        aspect="auto",
        extent=(0.5, sequence_count + 0.5, step_count + 0.5, 0.5),  # both count from 1
        interpolation="nearest",
    )
    score = f"{is_right.all().sum()} of {sequence_count} sequences correct"
    axes.set_title(f"{SPLITS[split]}: {score}; red is a wrong response", loc="left")
    axes.set(xlabel="Sequence", ylabel="Step")
    axes.locator_params(integer=True)


def _first_correct_and_first_wrong(steps: pd.DataFrame) -> list[int]:
    """The numbers of those test sequences. One of the two may not exist."""
    solved = steps[steps["split"] == "test"].groupby("sequence")["correct"].all()
    return [*solved.index[solved][:1], *solved.index[~solved][:1]]


def outcome(steps: pd.DataFrame, walk: int | None) -> Figure:
    """Every response, then test sequence `walk`, or else the first correct and first wrong one."""
    shown = [walk] if walk else _first_correct_and_first_wrong(steps)
    figure, (training, testing, *rest) = panels(2 + len(shown), 1, 2.8 + 1.5 * len(shown))
    _every_response(training, steps, "train")
    _every_response(testing, steps, "test")
    for axes, number in zip(rest, shown, strict=True):
        _one_walk(axes, steps, "test", number)
    return figure
