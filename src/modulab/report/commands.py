"""The commands that add to a run, which its page gives wherever a section is empty."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from modulab.errors import InputError
from modulab.settings.base import parse
from modulab.settings.files import declared, read_all
from modulab.settings.project import Settings

OVERLAYS = ("quick.yaml", "short.yaml")  # the sizes of run that come with the project
SAVED_SETTINGS = "settings.yaml"  # the name under which the page offers its run's settings


class Remedy(NamedTuple):
    """How to fill a section of a run's page."""

    command: str
    needs_saved_settings: bool  # no settings file of the project's describes this run
    turned_off: list[str]  # experiments whose `null` must first be deleted from those settings


def _gives(files: list[Path], settings: dict[str, Any]) -> bool:
    """Whether these files, each laid over the last, come to exactly these settings."""
    try:
        return parse(Settings, read_all(files)).model_dump(mode="json") == settings
    except InputError:  # a user may have deleted an overlay, or outgrown it
        return False


def settings_file(settings: dict[str, Any]) -> str | None:
    """The `--configfile` that gives a run these settings, or None if they are the defaults."""
    defaults = declared(Path())
    if _gives(defaults, settings):
        return None
    for name in OVERLAYS:
        if _gives([*defaults, defaults[0].with_name(name)], settings):
            return f"config/{name}"
    return SAVED_SETTINGS


def remedy(settings: dict[str, Any], configfile: str | None, *targets: str) -> Remedy:
    """How to run these targets with a run's settings, and then make its page again."""
    words = ["./run", "snakemake", "all", *targets]
    if configfile:
        words += ["--configfile", configfile]
    experiments = settings["experiments"]
    turned_off = [name for name in targets if name in experiments and not experiments[name]]
    return Remedy(" ".join(words), configfile == SAVED_SETTINGS, turned_off)


def targets_not_run(settings: dict[str, Any], figures: Iterable[str]) -> list[str]:
    """Which of `beyond` and `experiments` would add an experiment's figure to those named."""
    drawn = set()
    for figure in figures:
        folder, name = figure.split("/")
        if folder in ("experiments", "beyond"):
            drawn.add("ablations" if figure == "beyond/maze_ablations" else name)
    targets = set()
    for name, experiment in settings["experiments"].items():
        if experiment and experiment["under"] != "papers" and name not in drawn:
            targets.add(experiment["under"])
    return sorted(targets)
