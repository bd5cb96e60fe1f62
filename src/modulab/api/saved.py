"""Opening a saved model."""

from typing import TYPE_CHECKING

from modulab.errors import InputError
from modulab.files import archive
from modulab.files.outputs import File
from modulab.jobs import plugins

if TYPE_CHECKING:
    from modulab.api.mazes import MazeRun
    from modulab.api.whatwhere_results import Evolved, Trained

KINDS = {
    "maze run": "modulab.api.mazes:MazeRun",
    "training": "modulab.api.whatwhere_results:Trained",
    "evolution": "modulab.api.whatwhere_results:Evolved",
}


def load(file: File) -> "MazeRun | Trained | Evolved":
    """The result that `--save` or `.save()` wrote, with its tables and what it trained."""
    stored = archive.read(file)
    try:
        return plugins.load(KINDS[stored.about["kind"]]).restored(stored)
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(f"{file} is not a model as modulab saved it ({error})") from error
