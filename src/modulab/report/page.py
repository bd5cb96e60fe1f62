"""A run's report: one HTML file that needs nothing else."""

import base64
from graphlib import TopologicalSorter
from pathlib import Path
from typing import Any

import jinja2
import pandas as pd
import yaml
from markdown_it import MarkdownIt

from modulab.claims.claim import VERDICTS
from modulab.report.provenance import provenance, run_times

PARTS = ("portegys", "bullinaria", "supplementary")


def _layers(edges: list[tuple[str, str]]) -> dict[str, tuple[float, int]]:
    """Each rule's place in the drawing of the DAG: across from 0 to 1, and its layer down."""
    order: TopologicalSorter[str] = TopologicalSorter()
    for before, after in edges:
        order.add(after, before)
    order.prepare()
    places: dict[str, tuple[float, int]] = {}
    depth = 0
    while order.is_active():
        layer = sorted(order.get_ready())
        places |= {rule: ((k + 0.5) / len(layer), depth) for k, rule in enumerate(layer)}
        order.done(*layer)
        depth += 1
    return places


def page(
    settings: dict[str, Any],
    captions: dict[str, str],
    edges: list[tuple[str, str]],
    timings: dict[str, str],
    claims: pd.DataFrame,
    figures: dict[str, Path],
    assumptions: Path,
    template: Path,
) -> str:
    names = sorted(figures, key=lambda name: PARTS.index(name.partition("/")[0]))
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table").disable("link")
    return (
        jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined)
        .from_string(template.read_text(encoding="utf-8"))
        .render(
            run=settings["run"],
            tally={verdict: (claims["verdict"] == verdict).sum() for verdict in VERDICTS},
            claims=claims.to_dict("records"),
            figures=[
                (name, base64.b64encode(figures[name].read_bytes()).decode(), captions[name])
                for name in names
            ],
            assumptions=markdown.render(assumptions.read_text(encoding="utf-8")),
            places=_layers(edges),
            edges=edges,
            times=run_times(timings),
            provenance=provenance(),
            settings=yaml.safe_dump(settings, sort_keys=False, allow_unicode=True),
        )
    )


def save(html: str, path: Path) -> None:
    path.write_text(html, encoding="utf-8")
