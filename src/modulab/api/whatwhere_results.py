"""What `train`, `evolve` and `landscape` return."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, ClassVar, Self

import pandas as pd

from modulab.api.result import Model, Result
from modulab.files import archive
from modulab.settings.base import parse
from modulab.settings.whatwhere import GenomeSettings, NetworkSettings
from modulab.whatwhere.networks.trained import Networks

if TYPE_CHECKING:
    from matplotlib.figure import Figure


@dataclass(repr=False, eq=False)
class _WithNetworks(Model):
    KIND: ClassVar[str]  # its name in a saved file
    networks: Networks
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
        networks = Networks.from_arrays(network, stored.arrays)
        return cls(networks=networks, summary=stored.about["summary"], **stored.tables)


@dataclass(repr=False, eq=False)
class Trained(_WithNetworks):
    """`table` has a row for each network, and `curves` its wrong outputs every few epochs."""

    KIND = "training"
    curves: pd.DataFrame

    def _draw(self) -> "Figure":
        from modulab.whatwhere.plots.one_run import training

        return training(self.curves, self.table)


@dataclass(repr=False, eq=False)
class Evolved(_WithNetworks):
    """`table` has a row for each year, and `population` one for each of the final `networks`."""

    KIND = "evolution"
    population: pd.DataFrame

    def _draw(self) -> "Figure":
        from modulab.whatwhere.plots.one_run import evolution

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

    def _draw(self) -> "Figure":
        from modulab.whatwhere.plots.landscapes import landscapes

        runs = {} if self.evolved is None else {"": self.evolved}
        return landscapes(
            {"": self.table}, runs, ["With one set of learning parameters"], self._genome_settings
        )
