"""Reading a run that was stored in format 1. What it never measured stays empty."""

from typing import Any

import numpy as np
import pandas as pd

# Its settings declared no experiments. These are the ones that it ran.
EXPERIMENTS = (
    "trials",
    "history_alone",
    "ablations",
    "nearest",
    "sensitivity",
    "basic_sse",
    "basic_ce",
    "basic_sse_more_hidden",
    "post_sse",
    "post_ce",
    "post_ce_no_swaps",
    "pre_sse",
    "pre_ce",
    "pre_ce_blocked",
    "spatial_post_ce",
    "spatial_pre_sse",
    "spatial_pre_ce",
)
NOTE = "stored in format 1 and judged by its own criteria; firmness was never measured"
CAPTIONS = {
    f"bullinaria/fig{number}": "Mean learning time by architecture, with the learning parameters "
    "of the population that learns fastest. Darker is faster, and contours interpolate between "
    "grid points. Hatching marks where most networks reach the cap. Wrong outputs were never "
    "measured."
    for number in (3, 5, 6, 7)
}


def settings(stored: dict[str, Any], declared: dict[str, Any]) -> dict[str, Any]:
    """Its stored settings, with those of the `declared` experiments that it ran."""
    return stored | {"experiments": {name: declared[name] for name in EXPERIMENTS}}


def notice(stored: dict[str, Any]) -> str:
    """What its what/where figures must say."""
    offset = stored["whatwhere"]["target_offsets"]["sse"]
    targets = f"SSE targets of {offset:g} and {1 - offset:g}"
    return f"FROM A FORMAT 1 RUN: {targets}, and each landscape from one run"


def table(name: str, stored: pd.DataFrame) -> pd.DataFrame:
    """One of its tables, with today's columns."""
    if name == "claims.csv":
        return stored.assign(firmness=np.nan, holds_in=np.nan, depends_on="", changed="", note=NOTE)
    if name == "claim_parts.csv":
        return stored.assign(must_exceed=np.nan, must_stay_below=np.nan)
    if name.startswith("whatwhere/landscapes/"):  # its ties were only differences not shown
        return stored.rename(columns={"tied": "not_shown_slower"}).assign(wrong=np.nan, tied=False)
    if name == "whatwhere/controls.csv":  # its ratio was of medians
        return stored.rename(columns={"ratio": "ratio_of_medians"}).assign(ratio=np.nan)
    return stored
