"""A run's report: one HTML file that needs nothing else."""

import base64
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import yaml
from markdown_it import MarkdownIt

from modulab.evidence.claim import VERDICTS
from modulab.jobs import records
from modulab.report.provenance import provenance
from modulab.settings.files import project_file

PARTS = ("portegys", "bullinaria", "supplementary")


def page(
    settings: dict[str, Any],
    captions: dict[str, str],
    claims: pd.DataFrame,
    figures: list[Path],
) -> bytes:
    run = Path("results", figures[0].parts[1])
    drawn = {f"{path.parent.name}/{path.stem}": path for path in figures}
    template, assumptions = (
        Path(__file__).with_name("page.html"),
        project_file("docs/assumptions.md"),
    )
    names = sorted(drawn, key=lambda name: (PARTS.index(name.partition("/")[0]), name))
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("link")
    return (
        jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
        .from_string(template.read_text(encoding="utf-8"))
        .render(
            run=settings["run"],
            tally={verdict: (claims["verdict"] == verdict).sum() for verdict in VERDICTS},
            claims=claims.to_dict("records"),
            figures=[
                (name, base64.b64encode(drawn[name].read_bytes()).decode(), captions[name])
                for name in names
            ],
            assumptions=markdown.render(assumptions.read_text(encoding="utf-8")),
            times=records.run_times(run),
            provenance=provenance(),
            settings=yaml.safe_dump(settings, sort_keys=False, allow_unicode=True),
        )
        .encode()
    )
