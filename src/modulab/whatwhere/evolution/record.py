"""What a run notes of its population every year, besides its genes."""

import math

import numpy as np

from modulab.files.columns import Columns
from modulab.whatwhere.kinds import AnyGenome
from modulab.whatwhere.measures.modularity import modularity


class YearlyRecord:
    """The population's means, from the founders in year 0, who have taken no test.

    Measuring each year's few children would slow a short year. So they wait, and are measured
    together when there are as many as in the population.
    """

    def __init__(self, genome: AnyGenome, genes: np.ndarray, earlier: Columns | None = None):
        """`genes` are those of the living. `earlier` are the `columns` of a run that is resumed."""
        self._genome = genome
        self._modularity = modularity(genome.reliance(genes))  # [individual]
        self._waiting: list[tuple[np.ndarray, np.ndarray]] = []  # each year's places and children
        self._children_waiting = 0
        self._columns: dict[str, list[float]] = {
            "fitness": [math.nan],
            "wrong": [math.nan],
            "modularity": [self._modularity.mean()],
        }
        if earlier is not None:
            self._columns = {name: column.tolist() for name, column in earlier.items()}

    def note_tests(
        self, fitness: np.ndarray, wrong: np.ndarray, held_out: np.ndarray | None
    ) -> None:
        """Add a year's fitness[individual], and wrong and held-out accuracy [individual, task]."""
        usable = fitness[np.isfinite(fitness)]
        self._columns["fitness"].append(usable.sum() / len(usable) if len(usable) else math.nan)
        self._columns["wrong"].append(wrong.sum() / len(wrong))
        if held_out is not None:
            self._columns.setdefault("held_out_accuracy", [math.nan]).append(held_out.mean())

    def note_births(self, places: np.ndarray, children: np.ndarray) -> None:
        """Add a year's children[child, gene], who took these places[child]."""
        self._waiting.append((places, children))
        self._children_waiting += len(places)
        if self._children_waiting >= len(self._modularity):
            self._measure_children()

    def columns(self) -> Columns:
        """Return each measure, [year]."""
        if self._waiting:
            self._measure_children()
        return {name: np.array(column) for name, column in self._columns.items()}

    def _measure_children(self) -> None:
        """Measure all the waiting children at once, then replay their births year by year.

        Each year's children take the places of its dead, and the mean then is that year's.
        """
        all_children = np.concatenate([children for _, children in self._waiting])
        measured = modularity(self._genome.reliance(all_children))
        start = 0
        for places, _ in self._waiting:
            self._modularity[places] = measured[start : start + len(places)]
            self._columns["modularity"].append(self._modularity.sum() / len(self._modularity))
            start += len(places)
        self._waiting = []
        self._children_waiting = 0
