"""How a run's settings depart from the papers', and so whether its claims get verdicts."""

from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from modulab.settings.base import parse
from modulab.settings.experiments import dotted
from modulab.settings.files import project_file, read_settings
from modulab.settings.mazes import PAPER_LEARNERS
from modulab.settings.project import Settings

# Each is a key, or the section that holds it.
NO_MATTER = (
    "seed",
    "trials_per_job",
    "runs_per_job",
    "ablations",
    "sensitivity",
    "shapes_file",
    "task_file",
    "retina",
    "learners.morphognosis.network_seed",
)
COUNTS = (
    "trials",
    "runs",
    "frequency_runs",
    "cap",
    "tuning",
    "landscapes",
    "evolution.years",
    "evolution.extra_years",
)
# What the papers leave open. All other keys are stated by a paper or by the author's program.
ASSUMED = (
    "more_hidden",
    "target_offsets",
    "target_offset",
    "tolerance",
    "weight_range",
    "sigmoid_prime_offset",
    "learners.morphognosis.precision",
    *(
        f"evolution.{key}"
        for key in ("fitness", "fittest", "tournament", "reach", "swap_rate", "stop_at_mastery")
    ),
    *(f"evolution.{key}_noise" for key in ("rate", "momentum", "architecture")),
    "evolution.architecture_mutations",
)


class Departures(NamedTuple):
    """Each is a list of keys with their values."""

    smaller: list[str]
    contrary: list[str]
    assumed: list[str]

    @property
    def withheld(self) -> str:
        """Why there is no verdict, if there is none."""
        reasons = {"not the paper's settings": self.contrary, "a reduced run": self.smaller}
        return "; ".join(f"{why} ({', '.join(keys)})" for why, keys in reasons.items() if keys)

    @property
    def notice(self) -> str:
        """What a figure must say."""
        if self.smaller:
            return "REDUCED RUN: smaller than the paper's scale, and no basis for conclusions"
        heading = "NOT THE PAPER'S SETTINGS" if self.contrary else "CHANGED ASSUMPTIONS"
        keys = self.contrary or self.assumed
        return f"{heading}: {', '.join(keys)}"[:160] if keys else ""


@cache
def _papers() -> Settings:
    return parse(Settings, read_settings(project_file("config/papers.yaml")))


def _among(key: str, keys: tuple[str, ...]) -> bool:
    return f"{key}.".startswith(tuple(f"{each}." for each in keys))


def _differences(given: Any, paper: Any) -> Iterator[tuple[str, str, Any]]:
    """Each one's kind, key and value."""
    ours, theirs = dotted(given.model_dump()), dotted(paper.model_dump())
    if getattr(given, "task", None) != getattr(paper, "task", None):
        yield "contrary", "task", given.task_file or given.shapes_file or f"retina {given.retina}"
    for key in ours | theirs:
        value, usual = ours.get(key), theirs.get(key)
        is_added_learner = key.startswith("learners.") and not _among(
            key.removeprefix("learners."), PAPER_LEARNERS
        )
        if value == usual or key not in ours or is_added_learner or _among(key, NO_MATTER):
            continue
        if key.startswith("sweeps."):
            if not set(ours[key]) >= set(theirs[key]) & set(paper.in_range(key)):
                yield "contrary", key, value
        elif _among(key, COUNTS):
            if ours[key] < theirs[key]:
                yield "smaller", key, value
        else:
            yield "assumed" if _among(key, ASSUMED) else "contrary", key, value


def departures(settings: Settings, study: Any) -> Departures:
    """In the study's settings, and in the papers' experiments as they are declared."""
    papers = _papers()
    found = list(_differences(getattr(settings, study), getattr(papers, study)))
    for name, experiment in papers.named("papers", study).items():
        if settings.experiments.get(name) not in (experiment, None):
            if study == "mazes":
                found.append(("contrary", f"experiments.{name}", "changed"))
                continue
            usual = settings.model_copy(update={"experiments": {name: experiment}})
            vars(usual).pop("points", None)
            changes = _differences(settings.point(name), usual.point(name))
            found += [(kind, f"experiments.{name}.{key}", value) for kind, key, value in changes]
    return Departures(
        *(
            [f"{key}: {value}" for kind, key, value in found if kind == k]
            for k in Departures._fields
        )
    )
