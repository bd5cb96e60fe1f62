"""The page of a user's own experiments and claims. It reads nothing of the papers'."""

from pathlib import Path
from typing import Any

import pandas as pd

from modulab.report import gallery, prose
from modulab.report.findings import own_findings
from modulab.report.provenance import provenance
from modulab.report.rendering import render
from modulab.settings.files import to_yaml


def _as_declared(experiment: dict[str, Any]) -> str:
    """An experiment's settings, without those that it leaves at their defaults."""
    return to_yaml({key: value for key, value in experiment.items() if value and key != "under"})


def page(
    settings: dict[str, Any],
    code: str,
    figures: list[Path] | None = None,
    own_claims: dict[str, pd.DataFrame] | None = None,
    own_parts: dict[str, pd.DataFrame] | None = None,
) -> bytes:
    """`experiments.html`, as UTF-8.

    Args:
        settings: the run's, as plain values, with only the experiments and claims to show.
        code: unread. It digests the templates, so that editing one makes the page again.
        figures: the PNG file of each of the user's experiments.
        own_claims, own_parts: by name, each claim's table of one row, and that of its parts.
    """
    experiments = settings["experiments"]
    return render(
        "experiments.html",
        terms=[term for term in prose.prose()["terms"] if term.get("own")],
        run=settings["run"],
        is_published=False,
        origin={"provenance": provenance(), "run_times": {}},
        experiments={name: _as_declared(experiment) for name, experiment in experiments.items()},
        own_claims=own_findings(own_claims or {}, own_parts or {}),
        pictures=gallery.pictures(figures or [], settings, replaced={}),
        explorers={},
        settings=to_yaml(settings),
    )
