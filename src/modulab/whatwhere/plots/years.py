"""One evolution's genes over the years, from a table that is indexed by year."""

import pandas as pd
from matplotlib.axes import Axes

from modulab.drawing.style import BLUE, COLOURS, GREEN, LINES, VERMILION, log_steps, plain_log
from modulab.whatwhere.plots.labels import gate_label
from modulab.whatwhere.tables.gates import expert_sizes, gate_names

EXPERT_COLOURS = (GREEN, VERMILION, BLUE)  # from the smallest to the largest


def legend_under(axes: Axes) -> None:
    """Label the years, and put the axes' legend below them."""
    axes.set_xlabel("Simulated year")
    axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=2, columnspacing=1)


def draw_gates(axes: Axes, years: pd.DataFrame) -> dict[str, str]:
    """A line for each gate, dashed for the second task. Returns each one's colour, by column."""
    sizes = expert_sizes(years)
    gates = gate_names(years)
    _, first_task = gates[0]
    colours = {}
    for size, task in gates:
        column = f"g{size}_{task}"
        colours[column] = EXPERT_COLOURS[sizes.index(size)]
        line = "-" if task == first_task else "--"
        axes.plot(years[column], line, color=colours[column], label=gate_label(size, task))
    axes.set_ylim(-0.03, 1.03)
    legend_under(axes)
    return colours


def draw_learning_parameters(axes: Axes, years: pd.DataFrame, columns: dict[str, str]) -> None:
    """A line for each parameter. `columns` gives each one's column in `years`, by its label."""
    for place, (label, column) in enumerate(columns.items()):
        axes.plot(years[column], LINES[place % len(LINES)], color=COLOURS[place], label=label)
    axes.set_yscale("log")
    plain_log(axes.yaxis, log_steps(*axes.get_ylim()))
    legend_under(axes)
