"""Plans from a few lines of settings, with no Snakemake."""

from pathlib import Path

from modulab.project.checks import checked
from modulab.settings.files import from_yaml

ROOT = Path(__file__).parents[1]
CONFIG = ROOT / "config"
BEYOND = (
    "ablations causes nearest learners literal phases readings retina sensitivity spatial_costs "
    "wiring"
)


def planned(changes=None, *overlays, keep=None):
    """`changes` is a dict or YAML. With `keep`, only those of `beyond`'s experiments stay."""
    changes = from_yaml(changes, "test") if isinstance(changes, str) else changes or {}
    if keep is not None:
        removed = {name: False for name in BEYOND.split() if name not in keep}
        changes = changes | {"experiments": removed | changes.get("experiments", {})}
    return checked(ROOT, list(overlays), changes)


def own(experiment, study="whatwhere", **settings):
    """The design of one experiment of a user's, given as YAML or a dict."""
    declared = from_yaml(experiment, "test") if isinstance(experiment, str) else experiment
    changes = settings | {"experiments": {"own": {"study": study} | declared}}
    return planned(changes, keep=()).designs["own"]


def seeds(simulations):
    return [seed for simulation in simulations for seed in simulation.seeds]
