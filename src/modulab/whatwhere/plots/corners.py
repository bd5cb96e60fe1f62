"""What the corners of a map stand for, and whether the paper's local minima are there."""

from typing import Any, NamedTuple

import pandas as pd
from matplotlib.axes import Axes

from modulab.evidence.claim import NotMeasured
from modulab.evidence.parts import FAILS, HOLDS, OPEN
from modulab.settings.whatwhere import GenomeSettings
from modulab.whatwhere.claims.landscapes import Pools

type Corner = tuple[int, int]  # across and up, each 0 or 1
BOTTOM_LEFT, BOTTOM_RIGHT, TOP_LEFT, TOP_RIGHT = (0, 0), (1, 0), (0, 1), (1, 1)

WITH_LOCAL_MINIMA = ("post_sse", "post_ce")  # in the paper, at both left corners
FINDINGS = {
    HOLDS: "a local minimum here",
    FAILS: "no local minimum here",
    OPEN: "local minimum: inconclusive",
}

# In points.
TEXT_SIZE = 7.5
LINE_HEIGHT = 9
TICK_LABELS_HEIGHT = 19


class Room(NamedTuple):
    """What the title and the label of the horizontal axis must leave free, in points."""

    above: float
    below: float


def corner_labels(genome_settings: GenomeSettings) -> dict[Corner, str]:
    """The architecture at each corner of a map, in words."""
    up, across = genome_settings.tasks
    if not genome_settings.has_gates:
        return {
            TOP_LEFT: f'all for "{up}"',
            TOP_RIGHT: "all shared",
            BOTTOM_RIGHT: f'all for "{across}"',
        }
    return {
        TOP_LEFT: f'modular: the small\nexpert does "{up}"',
        TOP_RIGHT: "not modular: the small\nexpert does both",
        BOTTOM_LEFT: "not modular: the large\nexpert does both",
        BOTTOM_RIGHT: f'modular: the large\nexpert does "{up}"',
    }


def local_minima(name: str, pools: pd.DataFrame) -> dict[Corner, str]:
    """For each local minimum that the paper names in this map, what claim B8's test finds."""
    if name not in WITH_LOCAL_MINIMA:
        return {}
    findings = {}
    for corner in (TOP_LEFT, BOTTOM_LEFT):
        try:
            part = Pools({f"whatwhere/pools/{name}": pools}, name).local_minimum("", *corner)
            findings[corner] = FINDINGS[part.outcome]
        except NotMeasured:
            findings[corner] = FINDINGS[OPEN]
    return findings


def label_corners(axes: Axes, labels: dict[Corner, str], genome_settings: GenomeSettings) -> Room:
    """Write the labels above and below the map, where they hide none of it."""
    for (across, up), label in labels.items():
        axes.annotate(
            label,
            (across, up),
            (0, 3 if up else -TICK_LABELS_HEIGHT),
            xycoords="axes fraction",
            textcoords="offset points",
            ha="right" if across else "left",
            va="bottom" if up else "top",
            size=TEXT_SIZE,
            style="italic",
        )
    if not genome_settings.has_gates:
        edge = "modular: none shared"
        along_the_edge: dict[str, Any] = {"rotation": -45, "transform_rotates_text": True}
        axes.text(
            0.46,
            0.46,
            edge,
            transform=axes.transAxes,
            size=TEXT_SIZE,
            style="italic",
            ha="center",
            va="center",
            **along_the_edge,
        )
    above = max(label.count("\n") + 1 for (_, up), label in labels.items() if up)
    below = max(label.count("\n") + 1 for (_, up), label in labels.items() if not up)
    return Room(above * LINE_HEIGHT + 9, below * LINE_HEIGHT + 7)
