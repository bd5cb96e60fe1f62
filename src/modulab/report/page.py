"""A run's report: one HTML file that needs nothing else."""

from functools import partial
from pathlib import Path
from typing import Any

import pandas as pd
import yaml
from markdown_it import MarkdownIt
from markupsafe import Markup

from modulab.jobs import records
from modulab.report import commands, explorer, gallery, prose
from modulab.report.findings import findings, own_findings
from modulab.report.headline import headline
from modulab.report.provenance import provenance
from modulab.report.rendering import render
from modulab.settings.files import project_file, to_yaml

FOLDER = Path(__file__).parent


def _assumptions() -> Markup:
    """docs/assumptions.md as HTML, with no title and its headings a level down."""
    text = project_file("docs/assumptions.md").read_text(encoding="utf-8")
    _title, body = text.split("\n", 1)
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    # The other docs are not beside the page, so links to them are left as text.
    markdown.add_render_rule("link_open", lambda *_: "")
    markdown.add_render_rule("link_close", lambda *_: "")
    return Markup(markdown.render(body.replace("\n## ", "\n### ")))


def page(
    run: str,
    settings: dict[str, Any],
    published: dict[str, Any] | None,
    notice: str,
    captions: dict[str, str],
    code: str,
    claims: pd.DataFrame,
    parts: pd.DataFrame,
    figures: list[Path],
    histories: dict[str, pd.DataFrame] | None = None,
    runs: dict[str, pd.DataFrame] | None = None,
    optional: dict[str, pd.DataFrame] | None = None,
    own_claims: dict[str, pd.DataFrame] | None = None,
    own_parts: dict[str, pd.DataFrame] | None = None,
) -> bytes:
    """The page of one run, as UTF-8.

    Args:
        run: the run's folder under `results`, whose logs say what each rule cost.
        settings: its settings, as plain values.
        published: for a redraw, the stored run's `provenance`, `run_times` and `format`.
        notice: a warning about the whole run, or nothing.
        captions: texts that replace today's, by figure, where a stored run's method differed.
        code: unread. It digests the templates, so that editing one makes the page again.
        claims, parts: claims.csv and claim_parts.csv.
        figures: PNG files, each as FOLDER/NAME.png.
        histories, runs: history.csv and runs.csv of each gated experiment.
        optional: whichever it has of `walks` (mazes/walks.csv) and `readings` (that experiment's).
        own_claims, own_parts: by name, the two tables of each claim that the settings declare.
    """
    optional = optional or {}
    explorers = {
        "walks": explorer.walks(optional["walks"]) if "walks" in optional else None,
        "evolutions": explorer.evolutions(histories or {}, runs or {}),
        "readings": explorer.readings(optional["readings"]) if "readings" in optional else None,
    }
    origin = published or {
        "provenance": provenance(),
        "run_times": records.run_times(Path("results", run)),
        "format": None,
    }
    pictures = gallery.pictures(figures, settings, captions)
    return render(
        "page.html",
        terms=prose.prose()["terms"],
        run=run,
        is_published=published is not None,
        origin=origin,
        notice=notice,
        blindness=prose.blindness(origin["format"]),
        is_older=origin["format"] in prose.OLDER_FORMATS,
        headline=headline(claims),
        claims=findings(claims, parts),
        own_claims=own_findings(own_claims or {}, own_parts or {}),
        pictures=pictures,
        targets_not_run=commands.targets_not_run(settings, pictures),
        explorers=explorers,
        remedy=partial(commands.remedy, settings, commands.settings_file(settings)),
        settings=to_yaml(settings),
        assumptions=_assumptions(),
        stages=yaml.safe_load((FOLDER / "workflow.yaml").read_text(encoding="utf-8")),
    )
