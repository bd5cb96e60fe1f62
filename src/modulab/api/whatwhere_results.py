"""What `train`, `evolve` and `landscape` return."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self

import numpy as np
import pandas as pd

from modulab.api.result import Model, Result
from modulab.api.whatwhere_work import Evolving
from modulab.files import archive
from modulab.files.columns import part_of, within
from modulab.settings.base import parse
from modulab.settings.whatwhere import Evolution, GenomeSettings, NetworkSettings
from modulab.whatwhere.evolution.years import State
from modulab.whatwhere.kinds import AnyNetworks, networks_from_arrays
from modulab.whatwhere.sparse.inputs import input_values
from modulab.whatwhere.sparse.trained import SparseNetworks

if TYPE_CHECKING:
    from matplotlib.figure import Figure

UNSAVED_FITNESS = "unsaved:fitness"  # stands in a file for a fitness of the user's


class Paused(NamedTuple):
    """An evolution at the end of its last year, ready to be resumed."""

    work: Evolving
    state: State

    def description(self) -> dict[str, Any]:
        """All but the state's arrays, as JSON can hold it. It names no code that would be run."""
        work = self.work
        evolution = work.evolution.model_dump()
        if work.has_own_fitness:
            evolution["fitness"] = UNSAVED_FITNESS
        return {
            "network": work.network.model_dump(),
            "evolution": evolution,
            "cap": work.cap,
            "seed": work.seed,
            "held_out": work.held_out,
            "earlier_sides": work.earlier_sides,
            "state": self.state.numbers,
        }

    @classmethod
    def described(cls, description: dict[str, Any], arrays: dict[str, np.ndarray]) -> Paused:
        """The one that gave this `description`, and whose state had these arrays."""
        work = Evolving(
            network=parse(NetworkSettings, description["network"]),
            evolution=parse(Evolution, description["evolution"]),
            fitness=None,
            cap=description["cap"],
            seed=description["seed"],
            held_out=description["held_out"],
            earlier_sides=tuple(map(tuple, description["earlier_sides"])),
        )
        return cls(work, State(description["state"], arrays))


@dataclass(repr=False, eq=False)
class _WithNetworks(Model):
    KIND: ClassVar[str]  # its name in a saved file
    networks: AnyNetworks
    summary: dict[str, Any]

    def _archived(self) -> archive.Archive:
        about = {
            "kind": self.KIND,
            "network": self.networks.kind.model_dump(),
            "summary": self.summary,
        }
        tables = {name: each for name, each in vars(self).items() if isinstance(each, pd.DataFrame)}
        return archive.Archive(about, tables, self.networks.arrays())

    @classmethod
    def restored(cls, stored: archive.Archive) -> Self:
        network = parse(NetworkSettings, stored.about["network"])
        networks = networks_from_arrays(network, stored.arrays)
        return cls(networks=networks, summary=stored.about["summary"], **stored.tables)


@dataclass(repr=False, eq=False)
class Trained(_WithNetworks):
    """`table` has a row for each network, and `curves` its wrong outputs every few epochs."""

    KIND = "training"
    curves: pd.DataFrame

    def _draw(self) -> Figure:
        from modulab.whatwhere.plots.one_run import training

        return training(self.curves, self.table)


@dataclass(repr=False, eq=False)
class Evolved(_WithNetworks):
    """`table` has a row for each year, and `population` one for each of the final `networks`."""

    KIND = "evolution"
    population: pd.DataFrame
    _paused: Paused | None = None  # a file of format 1 has none

    @property
    def held_out_inputs(self) -> np.ndarray:
        """[pattern, input]: those of the last year's task that were never trained on."""
        kind = self.networks.kind
        if not kind.held_out:
            return np.zeros((0, kind.task.input_count))
        return input_values(kind.held_out[0])

    def _archived(self) -> archive.Archive:
        about, tables, arrays = super()._archived()
        if self._paused is not None:
            about["paused"] = self._paused.description()
            arrays |= within("paused", self._paused.state.arrays)
        return archive.Archive(about, tables, arrays)

    @classmethod
    def restored(cls, stored: archive.Archive) -> Self:
        result = super().restored(stored)
        if "paused" in stored.about:
            arrays = part_of("paused", stored.arrays)
            result._paused = Paused.described(stored.about["paused"], arrays)
        return result

    def _draw(self) -> Figure:
        """Plot the years. A sparse network's plot also has its best individual's wiring."""
        from modulab.whatwhere.plots.one_run import evolution
        from modulab.whatwhere.plots.wiring import Wired, sparse_evolution

        if isinstance(self.networks, SparseNetworks):
            best_first = self.population.sort_values(["wrong", "epochs"])
            best = self.networks[best_first.index[0]]
            wired = Wired(best.wiring_in_use, *best.modules())
            return sparse_evolution(self.table, wired, self.networks.kind.task)
        return evolution(self.table, self.networks.kind.genome_settings)


@dataclass(repr=False, eq=False)
class Landscape(Result):
    """`table` has a row for each architecture. `evolved` has the run that gave the parameters."""

    evolved: pd.DataFrame | None
    _genome_settings: GenomeSettings

    @property
    def tasks(self) -> tuple[str, str]:
        """The columns of `table` that place an architecture: one for each task."""
        return self._genome_settings.tasks

    def _draw(self) -> Figure:
        from modulab.whatwhere.plots.landscapes import landscapes

        runs = {} if self.evolved is None else {"": self.evolved}
        return landscapes(
            {"": self.table}, runs, ["With one set of learning parameters"], self._genome_settings
        )
