"""What all results share."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, fields
from typing import TYPE_CHECKING, Any

import pandas as pd

from modulab.files import outputs
from modulab.files.outputs import File

if TYPE_CHECKING:
    from matplotlib.figure import Figure

# Called with a stage's name and its number of steps. It yields a function to call at each.
Progress = Callable[[str, int | None], AbstractContextManager[Callable[..., object]]]


@contextmanager
def silent(stage: str, steps: int | None) -> Iterator[Callable[..., object]]:
    yield lambda *_: None


def given(**options: Any) -> dict[str, Any]:
    """The options that were not left out. The rest take their defaults from the settings."""
    return {name: value for name, value in options.items() if value is not None}


def check_outputs(plot: File | None, save: File | None = None, out: File | None = None) -> None:
    outputs.distinct(plot, save, out)
    outputs.PICTURE.check(plot)
    outputs.MODEL.check(save)


@dataclass(repr=False, eq=False)
class Result(ABC):
    table: pd.DataFrame

    @abstractmethod
    def _draw(self) -> "Figure": ...

    def plot(self, file: File | None = None) -> "Figure":
        """A Matplotlib figure. Given a .png, .pdf or .svg file, it is saved there too."""
        from modulab.drawing import style

        with style.styled():
            figure = self._draw()
            if file is not None:
                with outputs.PICTURE.writing(file) as temporary:
                    style.save(figure, temporary)
        return figure

    def deliver(self, plot: File | None, save: File | None = None) -> None:
        """Write the files that were asked for."""
        if save is not None:
            self.save(save)  # type: ignore[attr-defined]
        if plot is not None:
            self.plot(plot)

    def __repr__(self) -> str:
        names = ", ".join(f".{field.name}" for field in fields(self) if field.name[0] != "_")
        return f"{type(self).__name__} with {names} and .plot()\n{self.table}"
