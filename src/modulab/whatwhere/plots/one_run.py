"""The pictures of one training, and of one evolution."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from modulab.drawing.style import BLUE, COLOURS, VERMILION, panels
from modulab.settings.whatwhere import GenomeSettings
from modulab.whatwhere.plots.labels import LEARNING_PARAMETERS, expert_label
from modulab.whatwhere.plots.years import draw_gates, draw_learning_parameters, legend_under
from modulab.whatwhere.tables.gates import gates

MOST_CURVES = 32

# The rates of an expert with no hidden layer, by gene.
WITH_NO_HIDDEN_LAYER = {"eta_ho": "weights", "eta_bo": "biases", "momentum": "momentum"}


def _learning_curves(axes: Axes, curves: pd.DataFrame) -> None:
    """Draw each task's wrong outputs by epoch: the first networks thinly, and the mean of all."""
    tasks = [name.removeprefix("wrong_") for name in curves.columns if name.startswith("wrong_")]
    for task, colour in zip(tasks, COLOURS, strict=False):
        by_network = curves.pivot(index="epoch", columns="network", values=f"wrong_{task}")
        by_network = by_network.ffill()  # a network stops once it has mastered the task
        axes.plot(by_network.iloc[:, :MOST_CURVES], color=colour, lw=0.5, alpha=0.3)
        axes.plot(by_network.mean(axis=1), color=colour, lw=1.8, label=f'"{task}"')
    axes.set_yscale("symlog", linthresh=1)
    axes.yaxis.set_major_formatter("{x:g}")
    axes.set(title="Learning curves, and their mean", xlabel="Epoch", ylabel="Wrong outputs")
    axes.set_ylim(bottom=-0.05)
    axes.legend(loc="upper right")


def _learning_times(axes: Axes, networks: pd.DataFrame, last_epoch: int) -> None:
    """The share of networks that have mastered the task, which steps up at each one's time."""
    times = [0, *sorted(networks.loc[networks["mastered"], "epochs"])]
    percentages = 100 * np.arange(len(times)) / len(networks)
    axes.step([*times, last_epoch], [*percentages, percentages[-1]], where="post", color=BLUE)
    axes.set(title=f"Learning times of {len(networks)} networks", xlabel="Epoch", ylim=(-2, 102))
    axes.set_ylabel("Have mastered both tasks (%)")


def training(curves: pd.DataFrame, networks: pd.DataFrame) -> Figure:
    """Each task's wrong outputs by epoch, from `curves`, and when the `networks` had none."""
    figure, (left, right) = panels(1, 2, 3.3, sharex=True)
    _learning_curves(left, curves)
    _learning_times(right, networks, curves["epoch"].max())
    return figure


def _draw_units(axes: Axes, years: pd.DataFrame, genome_settings: GenomeSettings) -> dict[str, str]:
    """A line for the hidden units that feed each task. Returns each line's colour, by column."""
    colours = {}
    for task, colour in zip(genome_settings.tasks, (BLUE, VERMILION), strict=True):
        axes.plot(years[f"{task}_units"], color=colour, label=f'feed "{task}"')
        colours[f"{task}_units"] = colour
    (hidden,) = genome_settings.experts
    axes.set_ylim(-0.03 * hidden, 1.03 * hidden)
    legend_under(axes)
    return colours


def evolution(years: pd.DataFrame, genome_settings: GenomeSettings) -> Figure:
    """The architecture and the learning parameters, from a table with a row for each year.

    With gates, the learning parameters are those of the expert that ends with the largest.
    """
    years = years.set_index("year")
    figure, (left, right) = panels(1, 2, 3.8, 8)
    if genome_settings.has_gates:
        colours = draw_gates(left, years)
        left.set_title("Gates")
        final_gates = gates(years)[-1]  # [task, expert]
        busiest = genome_settings.experts[final_gates.sum(axis=0).argmax()]
        labels = LEARNING_PARAMETERS if busiest else WITH_NO_HIDDEN_LAYER
        columns = {label: f"{gene}_{busiest}" for gene, label in labels.items()}
        right.set_title(f"Learning rates and momentum\nof the {expert_label(busiest)}")
    else:
        colours = _draw_units(left, years, genome_settings)
        left.set_title("Hidden units")
        columns = {label: gene for gene, label in LEARNING_PARAMETERS.items()}
        right.set_title("Learning rates and momentum")

    for column, colour in colours.items():
        mean, spread = years[column], years[f"{column}_sd"]
        left.fill_between(years.index, mean - spread, mean + spread, fc=colour, alpha=0.12)
    left.set_ylabel("Mean and standard deviation")
    draw_learning_parameters(right, years, columns)
    right.set_ylabel("Population mean")
    return figure
