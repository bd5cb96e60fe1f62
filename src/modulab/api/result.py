"""What all results share."""

from __future__ import annotations  # so that `inspect.signature` needs no Matplotlib

from abc import ABC, abstractmethod
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Self

import pandas as pd

from modulab.files import archive, outputs
from modulab.files.outputs import File

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def check_outputs(plot: File | None, save: File | None = None, out: File | None = None) -> None:
    """Refuse, before any work, a picture or model that could not be written, or a shared name."""
    outputs.check_distinct(plot, save, out)
    outputs.PICTURE.check(plot)
    outputs.MODEL.check(save)


@dataclass(repr=False, eq=False)
class Result(ABC):
    """A table, and a picture of it."""

    table: pd.DataFrame

    @abstractmethod
    def _draw(self) -> Figure: ...

    def plot(self, file: File | None = None) -> Figure:
        """A Matplotlib figure. Given a .png, .pdf or .svg file, it is saved there too."""
        from modulab.drawing import style

        with style.styled():
            figure = self._draw()
            if file is not None:
                with outputs.PICTURE.writing(file) as temporary:
                    style.save(figure, temporary)
        return figure

    def __repr__(self) -> str:
        names = [f".{field.name}" for field in fields(self) if not field.name.startswith("_")]
        return f"{type(self).__name__} with {', '.join(names)} and .plot()\n{self.table}"


class Model(Result):
    """A result that holds something trained, and can be saved."""

    @abstractmethod
    def _archived(self) -> archive.Archive: ...

    @classmethod
    @abstractmethod
    def restored(cls, stored: archive.Archive) -> Self:
        """The result that `save` stored."""

    def save(self, file: File) -> None:
        """Write the tables and what was trained to a .npz file, for `modulab.load`."""
        archive.write(self._archived(), file)

    def deliver(self, plot: File | None, save: File | None) -> None:
        """Write the files that were asked for."""
        if save is not None:
            self.save(save)
        if plot is not None:
            self.plot(plot)
