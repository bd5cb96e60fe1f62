"""Portegys Figs 1 and 2: a generated maze, and the sequences that train and test on it."""

from typing import Any

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from modulab.drawing.style import BLUE, GREEN, GREY, VERMILION, panels

ROOM_WIDTH = 0.7  # rooms are 1 high, and start 1 apart
DOOR_WIDTH = 0.06
OUTSIDE_THE_MAZE = {"begin": BLUE, "end": BLUE, "blank": GREY}  # these rooms' colours


def _room_label(kind: str, mark: int) -> str:
    if kind == "blank":
        return kind
    if kind == "end":
        return "end\nall doors"
    return f"{kind}\nmark {mark}"


def _response_label(response: int, doors: int) -> str:
    return "wait" if response == doors else f"door {response}"


def _draw_doors(axes: Axes, x: int, doors: int, right_door: int, colour: str) -> None:
    """The doors of the room at `x`. The right one is filled, and leads to the next room."""
    wall = x + ROOM_WIDTH
    height = 0.6 / doors
    for door in range(doors):
        y = 1 - (door + 0.5) / doors
        corner = (wall - DOOR_WIDTH / 2, y - height / 2)
        fill = colour if door == right_door else "white"
        axes.add_patch(Rectangle(corner, DOOR_WIDTH, height, facecolor=fill, edgecolor=colour))
        if door == right_door:
            arrow = {"arrowstyle": "->", "color": colour, "shrinkA": 0, "shrinkB": 0}
            axes.annotate("", (x + 1, y), (wall, y), arrowprops=arrow)


def draw_walk(axes: Axes, rooms: pd.DataFrame, maze_colour: str) -> None:
    """Draw one sequence's rooms from left to right, with the right response under each.

    `rooms` has the columns room, mark, response and doors. If it also has the responses that a
    learner has `given`, the wrong ones are written in red.
    """
    text_size = min(8, 64 / len(rooms))
    below: dict[str, Any] = {"ha": "center", "va": "top", "size": text_size}
    for x, room in enumerate(rooms.to_dict("records")):
        colour = OUTSIDE_THE_MAZE.get(room["room"], maze_colour)
        middle = x + ROOM_WIDTH / 2
        axes.add_patch(Rectangle((x, 0), ROOM_WIDTH, 1, facecolor=(colour, 0.12), edgecolor=colour))
        label = _room_label(room["room"], room["mark"])
        axes.text(middle - DOOR_WIDTH / 2, 0.5, label, ha="center", va="center", size=text_size - 1)
        _draw_doors(axes, x, room["doors"], room["response"], colour)
        axes.text(middle, -0.08, _response_label(room["response"], room["doors"]), **below)
        if "given" in room and room["given"] != room["response"]:
            given = _response_label(room["given"], room["doors"])
            axes.text(middle, -0.3, f"gave {given}", color=VERMILION, **below)
    axes.set(xlim=(-0.1, len(rooms) + 0.1), ylim=(-0.4, 1.1))
    axes.axis("off")


def _sequence(example: pd.DataFrame, name: str) -> pd.DataFrame:
    """One sequence's rooms, each with the number of its first mark that is on."""
    rooms = example[example["sequence"] == name]
    return rooms.assign(mark=rooms["marks"].str.find("1"))


def one_maze(example: pd.DataFrame) -> Figure:
    """Fig. 1: the example's context maze, within its door association."""
    figure, (axes,) = panels(1, 1, 2.3)
    rooms = _sequence(example, "context")
    draw_walk(axes, rooms, GREEN)
    begin = ROOM_WIDTH / 2
    end = begin + len(rooms) - 1
    bridge = {"connectionstyle": "bar,fraction=-0.04", "arrowstyle": "->", "color": BLUE}
    axes.annotate("", (end, 1.02), (begin, 1.02), arrowprops=bridge)
    middle = (begin + end) / 2
    axes.text(middle, 1.5, "the context: the same door again at the end", ha="center", color=BLUE)
    axes.text(middle, -0.55, "the maze: its entry mark tells the doors", ha="center", color=GREEN)
    axes.set_ylim(-0.7, 1.8)
    return figure


def training_and_testing(example: pd.DataFrame) -> Figure:
    """Fig. 2: the example's three training sequences, and its test."""
    sequences = [
        ("door", "(a) Training: a door association", GREEN),
        ("context", "(b) Training: a context maze, within every association", GREEN),
        ("independent", "(c) Training: an independent maze, on its own", VERMILION),
        ("test", "(d) Testing: an independent maze within an association", VERMILION),
    ]
    figure, all_axes = panels(len(sequences), 1, 5.4)
    for axes, (name, title, colour) in zip(all_axes, sequences, strict=True):
        draw_walk(axes, _sequence(example, name), colour)
        axes.set_title(title, loc="left")
    return figure
