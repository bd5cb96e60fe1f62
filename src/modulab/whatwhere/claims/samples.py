"""Samples of evolutions and of tuning searches, and the parts that several claims make of them."""

from collections.abc import Callable
from typing import Any

import pandas as pd

from modulab.evidence.claim import Tables
from modulab.evidence.estimates import Estimate, difference, share
from modulab.evidence.parts import Part, Sample, at_least, direction
from modulab.evidence.wording import PLAIN, SHARE
from modulab.whatwhere.tables.landscapes import SAME_TIME

MOST, ALWAYS = 0.5, 0.8  # as shares of runs

# Directions, each with its least effect that counts.
MORE_RUNS = direction(0, 0.05)
MORE_MODULAR = direction(0, 0.1)
SLOWER = direction(1, SAME_TIME)

ASSUMED = "assumed settings"
SSE_TARGETS = "the target offset under SSE"

type Outcome = Callable[[pd.DataFrame], Any]  # runs -> a value for each


def runs(tables: Tables, experiment: str) -> pd.DataFrame:
    """A row for each evolution."""
    return tables[f"whatwhere/{experiment}/runs"]


def drift(tables: Tables, experiment: str) -> pd.DataFrame:
    """A row for each evolution without selection. These train nothing, so have only genes."""
    return tables[f"whatwhere/{experiment}/drift"]


def of_runs(tables: Tables, experiment: str, outcome: Outcome) -> Sample:
    """An outcome of each of the experiment's runs."""
    return Sample(experiment, outcome(runs(tables, experiment)))


def column_of_runs(tables: Tables, experiment: str, column: str) -> Sample:
    """A column's value in each of the experiment's runs."""
    return Sample(experiment, runs(tables, experiment)[column])


def share_of(label: str, finding: str, sample: Sample, bar: float) -> Part:
    """The part that says that an outcome is seen in at least this share of the units."""
    return Part(label, finding, SHARE, at_least(bar), share, (sample,))


def above_drift(bar: float, without_selection: Any) -> float:
    """The bar for a share of runs, raised if need be to the most that drift could give."""
    return max(bar, float(share(without_selection).high))


def _fall_in_modularity(more: Any, less: Any) -> Estimate:
    return difference(more, less).within(-1, 1)


def less_modular(label: str, finding: str, more: Sample, less: Sample) -> Part:
    """The part that says that the mean modularity of `less` is below that of `more`."""
    return Part(label, finding, PLAIN, MORE_MODULAR, _fall_in_modularity, (more, less))
