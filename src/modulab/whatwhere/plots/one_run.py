"""The pictures of one training, and of one evolution."""

import pandas as pd
from matplotlib.figure import Figure

from modulab.drawing.style import BLUE, COLOURS, LINES, panels, plain_log
from modulab.settings.whatwhere import GenomeSettings
from modulab.whatwhere.networks.genes import RATES, Genome

MOST_CURVES = 32


def training(curves: pd.DataFrame, networks: pd.DataFrame) -> Figure:
    figure, (left, right) = panels(1, 2, 3.3, sharex=True)
    for column, colour in zip(curves.columns[2:], COLOURS, strict=False):
        each = curves.pivot(index="epoch", columns="network", values=column).ffill()
        left.plot(each.iloc[:, :MOST_CURVES], color=colour, lw=0.5, alpha=0.3)
        left.plot(each.mean(axis=1), color=colour, lw=1.8, label=column.removeprefix("wrong_"))
    left.set_yscale("symlog", linthresh=1)
    left.yaxis.set_major_formatter("{x:g}")
    left.set(
        title="Learning curves, and their mean", xlabel="Epoch", ylabel="Wrong outputs", ylim=-0.05
    )
    left.legend(loc="upper right")
    times = [0, *sorted(networks.loc[networks["mastered"], "epochs"])]
    shares = [100 * k / len(networks) for k in range(len(times))]
    right.step([*times, curves["epoch"].max()], [*shares, shares[-1]], where="post", color=BLUE)
    right.set(title=f"Learning times of {len(networks)} networks", xlabel="Epoch", ylim=(-2, 102))
    right.set_ylabel("Have mastered both tasks (%)")
    return figure


def evolution(years: pd.DataFrame, genome_settings: GenomeSettings) -> Figure:
    """The rates are those of the expert that ends with the largest gates."""
    genome, years = Genome(genome_settings), years.set_index("year")
    architecture, count = genome.architecture, len(genome_settings.experts)
    figure, (left, right) = panels(1, 2, 3.8)
    for k, name in enumerate(architecture.names):
        colour = COLOURS[k % count if count > 1 else k]
        left.plot(years[name], LINES[k // count], color=colour, label=name)
        spread = years[f"{name}_sd"]
        left.fill_between(
            years.index, years[name] - spread, years[name] + spread, fc=colour, alpha=0.12
        )
    left.set(title="Architecture", ylabel="Mean and standard deviation")
    left.set_ylim(-0.03 * architecture.span, 1.03 * architecture.span)
    busiest = architecture.gates(years[architecture.names].to_numpy()[-1:])[0].sum(axis=0).argmax()
    for k, gene in enumerate(dict.fromkeys(genome.of_experts(*RATES, "momentum")[busiest])):
        right.plot(
            years[genome.names[gene]], LINES[k % 4], color=COLOURS[k], label=genome.names[gene]
        )
    right.set(title="Learning parameters", ylabel="Mean", yscale="log")
    plain_log(right.yaxis)
    for axes in (left, right):
        axes.set_xlabel("Simulated year")
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.2), ncols=3, columnspacing=1)
    return figure
