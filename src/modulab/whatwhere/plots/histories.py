"""Population means over the years: Bullinaria Fig. 4, and the runs of every experiment."""

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure

from modulab.drawing.style import BLUE, panels
from modulab.whatwhere.claims.outcomes import has_the_papers_gates, rate_steps
from modulab.whatwhere.plots.labels import (
    LEARNING_PARAMETERS,
    experiment_title,
    expert_label,
    gate_label,
)
from modulab.whatwhere.plots.years import draw_gates, draw_learning_parameters
from modulab.whatwhere.tables.gates import expert_sizes, gate_names

BAND_SPACING = 1.3  # between the feet of bands that are 1 high


def typical_seed(history: pd.DataFrame, runs: pd.DataFrame) -> int:
    """The seed of the run that Fig. 4 shows.

    Of the runs with the paper's gates that are in `history`, it is the one nearest the medians of
    all runs with those gates, in the logarithms of three numbers: the two steps between its rates,
    and its length. If `history` has no such run, the same rule chooses among all runs.
    """
    peers = runs[has_the_papers_gates(runs)]
    if not peers["seed"].isin(history["seed"]).any():
        peers = runs
    # A run is longer than the rest if its genes were still moving, as they do after a late swap.
    logarithms = pd.DataFrame(rate_steps(peers)).assign(length=np.log(peers["years"]))
    logarithms = logarithms.set_axis(peers["seed"])
    squared_distances = ((logarithms - logarithms.median()) ** 2).sum(axis=1)
    has_history = squared_distances.index.isin(history["seed"])
    return int(squared_distances[has_history].idxmin())


def typical_run(history: pd.DataFrame, runs: pd.DataFrame) -> Figure:
    """Fig. 4: the gates, and the large expert's rates, in the run that `typical_seed` chooses."""
    seed = typical_seed(history, runs)
    years = history[history["seed"] == seed].set_index("year")
    final = runs[runs["seed"] == seed]
    figure, (left, right) = panels(1, 2, 4.1, 8)

    draw_gates(left, years)
    count = has_the_papers_gates(runs).sum()
    title = f"(a) Gates, seed {seed}\n{count} of {len(runs)} runs end with the paper's gates"
    if not has_the_papers_gates(final).all():
        title += ".\nThis one does not"
    left.set_title(title)
    left.set_ylabel("Mean gate")

    large = expert_sizes(runs)[-1]
    columns = {label: f"{gene}_{large}" for gene, label in LEARNING_PARAMETERS.items()}
    draw_learning_parameters(right, years, columns)
    over_biases, over_input = np.exp(pd.DataFrame(rate_steps(final)).iloc[0])
    right.set_title(
        f"(b) Rates and momentum of the {expert_label(large)}\n"
        f"etaIH ends at {over_biases:.3g} times the larger bias rate,\n"
        f"and etaHO at {over_input:.3g} times etaIH"
    )
    right.set_ylabel("Population mean")
    return figure


def _line_for_each_run(axes: Axes, history: pd.DataFrame, values: pd.Series) -> None:
    """`values` has one for each row of `history`, in which a run's rows are together."""
    points = np.column_stack([history["year"], values])
    first_rows = np.flatnonzero(np.diff(history["seed"])) + 1
    axes.add_collection(LineCollection(np.split(points, first_rows), color=BLUE, lw=0.6, alpha=0.6))
    axes.autoscale_view()
    axes.locator_params(nbins=3)


def _units_by_kind(history: pd.DataFrame) -> dict[str, pd.Series]:
    """The basic network's three blocks of hidden units, by their titles."""
    tasks = [name.removesuffix("_units") for name in history.columns if name.endswith("_units")]
    first, second = tasks
    feeding_first = history[f"{first}_units"]
    feeding_second = history[f"{second}_units"]
    shared = feeding_first + feeding_second - history["hidden"]
    return {
        f'"{first}" only': feeding_first - shared,
        "Shared": shared,
        f'"{second}" only': feeding_second - shared,
    }


def hidden_units(histories: dict[str, pd.DataFrame]) -> Figure:
    """A row for each basic experiment in `histories`, and a column for each kind of unit."""
    rows = len(histories)
    figure, all_axes = panels(rows, 3, 0.6 + 1.8 * rows, sharex=True, sharey="row")
    for row, (name, history) in zip(all_axes.reshape(rows, 3), histories.items(), strict=True):
        kinds = _units_by_kind(history)
        for axes, units in zip(row, kinds.values(), strict=True):
            _line_for_each_run(axes, history, units)
        row[0].set_ylabel(experiment_title(name, width=20))
        row[0].locator_params(axis="y", integer=True, nbins=4)
    for axes, title in zip(all_axes[:3], kinds, strict=True):
        axes.set_title(title)
    figure.supxlabel("Simulated year", size=9)
    figure.supylabel("Mean number of hidden units", size=9)
    return figure


def gates_by_run(histories: dict[str, pd.DataFrame]) -> Figure:
    """A column for each gate, and in it a band for each gated experiment in `histories`."""
    # Bands, because a panel for each would be slow to lay out.
    figure, all_axes = panels(1, 6, 1 + 0.8 * len(histories), 9, sharex=True, sharey=True)
    feet = -BAND_SPACING * np.arange(len(histories))
    for foot, history in zip(feet, histories.values(), strict=True):
        for axes, (size, task) in zip(all_axes, gate_names(history), strict=True):
            axes.axhspan(foot, foot + 1, color="0.94", zorder=0)
            _line_for_each_run(axes, history, foot + history[f"g{size}_{task}"])
            axes.set_title(gate_label(size, task).replace(", ", "\n"))
    for axes in all_axes[1:]:
        axes.yaxis.set_visible(False)
    first = all_axes[0]
    first.set_yticks(feet + 0.5, [experiment_title(name, width=20) for name in histories])
    first.tick_params(left=False)
    first.set_ylim(feet[-1] - 0.1, 1.1)
    figure.supxlabel("Simulated year", size=9)
    figure.supylabel("Mean gate, from 0 at the foot of a grey band to 1 at its top", size=9)
    return figure
