"""Probes: small, fixed computations that show whether today's code still gives the same study.

A whole evolution cannot be compared across processors: selection is discrete, so other rounding
parts two runs within a few years. So each piece is probed alone.

A probe is named `study/topic/case`, and is a list of numbers. Published runs store them, so a
probe keeps its name and its inputs for ever. To cover something else, add another.
"""

import importlib
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

# Imported only when asked for, since the maze learners load TensorFlow.
MODULES = {
    "mazes": ["modulab.probes.mazes"],
    "whatwhere": [
        "modulab.probes.learning",
        "modulab.probes.evolution",
        "modulab.probes.measures",
        "modulab.probes.sparse",
    ],
}
STORED_DIGITS = 9


class Tolerance(NamedTuple):
    absolute: float
    relative: float


EXACT = Tolerance(1e-9, 1e-7)  # to the digits that are stored
SINGLE_PRECISION = Tolerance(2e-4, 2e-4)  # after a few epochs, on any processor
COUNT = Tolerance(1.001, 0)  # other rounding can move one output across a threshold

TOLERANCES = {
    "mazes/data": EXACT,
    "mazes/scoring": EXACT,
    "mazes/responses": EXACT,
    "mazes/learning": SINGLE_PRECISION,
    "whatwhere/learning": SINGLE_PRECISION,
    "whatwhere/evolution": EXACT,
    "whatwhere/fitness": EXACT,
    "whatwhere/measures": EXACT,
    "whatwhere/choices": EXACT,
    "whatwhere/counts": COUNT,
    "whatwhere/shares": Tolerance(0.02, 0),  # ratios of counts in the hundreds
    "whatwhere/graphs": Tolerance(0.02, 0),  # another networkx may search in another order
}


def measure(study: str | None = None) -> dict[str, list[float]]:
    """Run the probes of one study, "mazes" or "whatwhere", or of both. Return them by name."""
    studies = list(MODULES) if study is None else [study]
    measured = {}
    for each_study in studies:
        for module in MODULES[each_study]:
            for name, values in importlib.import_module(module).probes():
                measured[f"{each_study}/{name}"] = _as_stored(values)
    return measured


def differences(
    stored: Mapping[str, Sequence[float]], now: Mapping[str, Sequence[float]]
) -> list[str]:
    """The names of the stored probes that are missing now, or differ beyond their tolerance."""
    return [name for name in stored if name not in now or _differs(name, stored[name], now[name])]


def _as_stored(values: ArrayLike) -> list[float]:
    return [float(f"{value:.{STORED_DIGITS}g}") for value in np.ravel(values).astype(float)]


def _differs(name: str, stored: Sequence[float], now: Sequence[float]) -> bool:
    if len(stored) != len(now):
        return True
    study, topic, _ = name.split("/", maxsplit=2)
    tolerance = TOLERANCES[f"{study}/{topic}"]
    return not np.allclose(now, stored, rtol=tolerance.relative, atol=tolerance.absolute)
