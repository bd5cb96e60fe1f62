"""The one style, and the one way that a figure is drawn and saved."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib as mpl
import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, NullFormatter, StrMethodFormatter

from modulab.files.outputs import MAKER

# Okabe and Ito's colours, which colour-blind readers can tell apart.
COLOURS = ("#0072B2", "#D55E00", "#009E73", "#CC79A7", "#E69F00", "#56B4E9", "#000000")
BLUE, VERMILION, GREEN, PURPLE, ORANGE, SKY, BLACK = COLOURS
GREY = "#777777"
MARKERS = "os^DvPX<"
LINES = ("-", "--", "-.", ":")
WIDTH = 7.0  # inches: a page's full width

STYLE: Any = {
    "font.size": 9,
    "axes.titlesize": 9,
    "legend.fontsize": 8,
    "legend.frameon": False,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "lines.linewidth": 1.3,
    "lines.markersize": 5,
    "hatch.linewidth": 0.5,
    "figure.constrained_layout.use": True,
    "savefig.dpi": 160,
    "pdf.fonttype": 42,
    "svg.hashsalt": "modulab",
    "text.parse_math": False,  # a learner's name stays text
}
DOT: dict[str, Any] = {"marker": "o", "ls": "", "ms": 2.5, "mew": 0}
WORDS = {"sse": "SSE", "ce": "CE", "post": "post-sigmoid", "pre": "pre-sigmoid"}


def learner_title(name: str) -> str:
    return {
        "morphognosis": "Morphognosis",
        "lstm": "LSTM",
        "gru": "GRU",
        "tcn": "TCN",
        "transformer": "Transformer",
    }.get(name, name)


def experiment_title(name: str) -> str:
    return " ".join(WORDS.get(word, word) for word in name.split("_"))


class Picture(Figure):
    def _repr_png_(self) -> bytes:
        """A notebook shows it, with no need for pyplot."""
        with styled():
            self.savefig(png := io.BytesIO(), format="png", dpi=110)
        return png.getvalue()


def panels(rows: int, columns: int, height: float, width: float = WIDTH, **sharing: Any) -> Any:
    """A figure and its axes, row by row."""
    figure = Picture((width, height))
    return figure, figure.subplots(rows, columns, squeeze=False, **sharing).ravel()


def panel_for_each(count: int, columns: int, height: float, width: float, **sharing: Any) -> Any:
    """As many rows as `count` panels need, each of this height."""
    rows = -(-count // columns)
    figure, all_axes = panels(rows, min(count, columns), 0.5 + height * rows, width, **sharing)
    for axes in all_axes[count:]:
        axes.remove()
    for axes in all_axes[max(0, count - columns) : count]:
        axes.tick_params(labelbottom=True)
    return figure, all_axes[:count]


def plain_log(axis: Axis, steps: tuple[float, ...] = (1, 3)) -> None:
    """Ticks of a logarithmic axis as ordinary numbers."""
    axis.set_major_locator(LogLocator(subs=steps))
    axis.set_major_formatter(StrMethodFormatter("{x:g}"))
    axis.set_minor_formatter(NullFormatter())


@contextmanager
def styled() -> Iterator[None]:
    """The user's matplotlibrc must not change a result, nor we their later figures."""
    with mpl.rc_context():
        mpl.rcdefaults()
        mpl.rcParams.update(STYLE)
        yield


def mark(figure: Figure, notice: str) -> None:
    figure.suptitle(notice, color=VERMILION, fontsize=7.5, fontweight="bold", wrap=True)


def save(figure: Figure, path: Path) -> None:
    """With no date or random id, so that equal figures are equal files."""
    undated = {".pdf": {"CreationDate": None}, ".svg": {"Date": None}}.get(path.suffix, {})
    if engine := figure.get_layout_engine():  # once, where each file would take it twice over
        engine.execute(figure)
        figure.set_layout_engine("none")
    figure.savefig(path, metadata={"Creator": MAKER} | undated)


def dots(axes: Axes, row: float, values: Any, height: float = 0.5, **look: Any) -> None:
    """Spread evenly over the row's height, so that equal values stay visible."""
    offsets = ((np.arange(len(values)) + 0.5) / len(values) - 0.5) * height
    axes.plot(values, row + offsets, **(DOT | look))
