"""Portegys Figs 1 and 2: a generated maze, and the sequences that train and test on it."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch, Rectangle

from modulab.drawing.style import BLUE, GREEN, GREY, VERMILION, panels

SIDE = 0.7  # of a room; rooms are 1 apart


def draw_walk(axes: Axes, rooms: pd.DataFrame, colour: str) -> None:
    """Rooms from left to right, each with its doors on the right and the correct one filled."""
    doors, size = rooms["doors"].iloc[0], min(8, 64 / len(rooms))
    names = [*(f"door {door}" for door in range(doors)), "wait"]
    for x, room in enumerate(rooms.itertuples()):
        ink = {"begin": BLUE, "end": BLUE, "blank": GREY}.get(room.room, colour)
        axes.add_patch(Rectangle((x, 0), SIDE, 1, facecolor=(ink, 0.12), edgecolor=ink))
        mark = room.marks.find("1") if "marks" in rooms else room.mark
        label = {"blank": "", "end": "\nall doors"}.get(room.room, f"\nmark {mark}")
        axes.text(
            x + SIDE / 2 - 0.03, 0.5, room.room + label, ha="center", va="center", size=size - 1
        )
        for door in range(doors):
            y, taken = 1 - (door + 0.5) / doors, door == room.response
            corner, fill = (x + SIDE - 0.03, y - 0.3 / doors), ink if taken else "white"
            axes.add_patch(Rectangle(corner, 0.06, 0.6 / doors, facecolor=fill, edgecolor=ink))
            if taken:
                arrow = {"arrowstyle": "->", "color": ink, "shrinkA": 0, "shrinkB": 0}
                axes.annotate("", (x + 1, y), (x + SIDE, y), arrowprops=arrow)
        below: Any = {"ha": "center", "va": "top", "size": size}
        axes.text(x + SIDE / 2, -0.08, names[room.response], **below)
        if getattr(room, "given", room.response) != room.response:
            axes.text(x + SIDE / 2, -0.3, f"gave {names[room.given]}", color=VERMILION, **below)
    axes.set(xlim=(-0.1, len(rooms) + 0.1), ylim=(-0.4, 1.1))
    axes.axis("off")


def one_maze(example: pd.DataFrame) -> Figure:
    figure, (axes,) = panels(1, 1, 2.3)
    rooms = example[example["sequence"] == "context"]
    draw_walk(axes, rooms, GREEN)
    first, last = SIDE / 2, len(rooms) - 1 + SIDE / 2
    bridge = {"connectionstyle": "bar,fraction=-0.04", "arrowstyle": "->", "mutation_scale": 10}
    axes.add_patch(FancyArrowPatch((first, 1.02), (last, 1.02), color=BLUE, **bridge))  # type: ignore[arg-type]
    middle = (first + last) / 2
    axes.text(middle, 1.5, "the context: the same door again at the end", ha="center", color=BLUE)
    axes.text(middle, -0.55, "the maze: its entry mark tells the doors", ha="center", color=GREEN)
    axes.set_ylim(-0.7, 1.8)
    return figure


def training_and_testing(example: pd.DataFrame) -> Figure:
    rows = {
        "door": ("(a) Training: a door association", GREEN),
        "context": ("(b) Training: a context maze, within every association", GREEN),
        "independent": ("(c) Training: an independent maze, on its own", VERMILION),
        "test": ("(d) Testing: an independent maze within an association", VERMILION),
    }
    figure, all_axes = panels(len(rows), 1, 5.4)
    for axes, (sequence, (title, colour)) in zip(all_axes, rows.items(), strict=True):
        draw_walk(axes, example[example["sequence"] == sequence], colour)
        axes.set_title(title, loc="left")
    return figure
