"""Opening a saved model."""

from typing import Any

from modulab.errors import InputError
from modulab.files import archive
from modulab.files.outputs import File
from modulab.jobs import plugins

# Import paths, so that opening one study's model loads nothing of the other's.
KINDS = {
    "maze run": "modulab.api.maze_results:MazeRun",
    "training": "modulab.api.whatwhere_results:Trained",
    "evolution": "modulab.api.whatwhere_results:Evolved",
}


def load(file: File) -> Any:
    """Do the work of `modulab.load`."""
    stored = archive.read(file)
    try:
        result_class = plugins.load(KINDS[stored.about["kind"]])
        return result_class.restored(stored)
    except (LookupError, TypeError, ValueError) as error:
        raise InputError(f"{file} is not a model as modulab saved it ({error})") from error
