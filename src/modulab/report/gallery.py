"""A run's figures, ready to be put in a page."""

import base64
import struct
from pathlib import Path
from typing import Any, NamedTuple

from modulab.drawing.caption import Caption, experiment_caption
from modulab.mazes.plots.captions import CAPTIONS as MAZE_CAPTIONS
from modulab.whatwhere.plots.captions import CAPTIONS as WHATWHERE_CAPTIONS

CAPTIONS = MAZE_CAPTIONS | WHATWHERE_CAPTIONS
PAPER_FOLDERS = {"portegys": "mazes", "bullinaria": "whatwhere"}  # and the study of each
PNG_SIZE = slice(16, 24)  # the bytes of a PNG file that hold its width and height


class Picture(NamedTuple):
    name: str  # such as "bullinaria/fig4"
    study: str  # whose paper has this figure; empty for a figure of our own
    number: str  # the paper's, such as "Fig. 4"; likewise
    caption: Caption
    source: str  # a data URL
    width: int
    height: int

    @property
    def anchor(self) -> str:
        return "figure-" + self.name.replace("/", "-")

    @property
    def title(self) -> str:
        return f"{self.number}. {self.caption.title}" if self.number else self.caption.title


def paper_number(name: str) -> str:
    """The paper's own number: "bullinaria/fig4" gives "Fig. 4". Our own figures have none."""
    folder, stem = name.split("/")
    return stem.replace("fig", "Fig. ") if folder in PAPER_FOLDERS else ""


def caption(name: str, settings: dict[str, Any], replaced: dict[str, str]) -> Caption:
    """A figure's caption. `replaced` has the texts for a stored run whose method differed."""
    folder, stem = name.split("/")
    if folder == "experiments":
        experiment = settings["experiments"][stem]
        crossed, singly = list(experiment["vary"]), list(experiment["each"])
        usual = experiment_caption(stem, experiment["study"], crossed, singly)
    else:
        usual = CAPTIONS.get(name, Caption(stem, ""))  # a user's new figure may have none yet
    return Caption(usual.title, replaced.get(name, usual.text))


def pictures(
    paths: list[Path], settings: dict[str, Any], replaced: dict[str, str]
) -> dict[str, Picture]:
    """These PNG files by name, each paper's figures in their own order."""
    found = {}
    for path in paths:
        name = f"{path.parent.name}/{path.stem}"
        png = path.read_bytes()
        width, height = struct.unpack(">II", png[PNG_SIZE])
        found[name] = Picture(
            name=name,
            study=PAPER_FOLDERS.get(path.parent.name, ""),
            number=paper_number(name),
            caption=caption(name, settings, replaced),
            source="data:image/png;base64," + base64.b64encode(png).decode(),
            width=width,
            height=height,
        )
    return dict(sorted(found.items()))
