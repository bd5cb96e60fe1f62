"""Walks through one data set, with a learner's responses beside the right ones."""

import pandas as pd
from matplotlib.colors import ListedColormap
from matplotlib.figure import Figure

from modulab.drawing.style import GREEN, SKY, VERMILION, panels
from modulab.mazes.plots.diagrams import draw_walk
from modulab.mazes.plots.sweeps import SPLITS


def _draw(all_axes: list, steps: pd.DataFrame, chosen: list[tuple[str, int]]) -> None:
    for axes, (split, number) in zip(all_axes, chosen, strict=True):
        rooms = steps[(steps["split"] == split) & (steps["sequence"] == number)]
        draw_walk(axes, rooms, GREEN)
        verdict = (
            "" if "given" not in rooms else ": correct" if rooms["correct"].all() else ": wrong"
        )
        axes.set_title(f"{SPLITS[split]} sequence {number}{verdict}", loc="left")


def walks(steps: pd.DataFrame, chosen: list[tuple[str, int]]) -> Figure:
    figure, all_axes = panels(len(chosen), 1, 1.4 * len(chosen))
    _draw(all_axes, steps, chosen)
    return figure


def outcome(steps: pd.DataFrame, walk: int | None) -> Figure:
    """Every response, then that test walk, or else the first correct and the first wrong one."""
    solved = steps[steps["split"] == "test"].groupby("sequence")["correct"].all()
    shown = [walk] if walk else solved.drop_duplicates().sort_values(ascending=False).index.tolist()
    figure, all_axes = panels(2 + len(shown), 1, 2.8 + 1.5 * len(shown))
    for axes, (split, title) in zip(all_axes, SPLITS.items(), strict=False):
        right = steps[steps["split"] == split].pivot(
            index="step", columns="sequence", values="correct"
        )
        edges = (0.5, right.shape[1] + 0.5, right.shape[0] + 0.5, 0.5)
        axes.imshow(
            right,
            ListedColormap([VERMILION, (SKY, 0.3)]),
            vmin=0,
            vmax=1,
            aspect="auto",
            extent=edges,
            interpolation="nearest",
        )
        count = f"{right.all().sum()} of {right.shape[1]} sequences correct"
        axes.set_title(f"{title}: {count}; red is a wrong response", loc="left")
        axes.set(xlabel="Sequence", ylabel="Step")
        axes.locator_params(integer=True)
    _draw(all_axes[2:], steps, [("test", number) for number in shown])
    return figure
