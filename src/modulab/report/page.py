"""A run's report: one HTML file that needs nothing else."""

import base64
from importlib import metadata
from pathlib import Path
from typing import Any

import jinja2
import numpy as np
import pandas as pd
from markdown_it import MarkdownIt

from modulab.jobs import records
from modulab.mazes.plots.captions import CAPTIONS as MAZE_CAPTIONS
from modulab.report import explorer
from modulab.report.provenance import provenance
from modulab.settings.files import project_file, to_yaml
from modulab.whatwhere.plots.captions import CAPTIONS as WHATWHERE_CAPTIONS

FIGURE_OF = {
    id: figure
    for figure, ids in {
        "portegys/fig4": "P3",
        "portegys/fig6": "P4",
        "portegys/fig7": "P1",
        "portegys/fig3": "P2",
        "portegys/fig8": "P5 P6",
        "beyond/maze_ablations": "P7",
        "supplementary/basic_runs": "B1 B2 B4",
        "supplementary/tuned": "B3 B14 B17",
        "bullinaria/fig3": "B5",
        "bullinaria/fig4": "B6",
        "supplementary/rates": "B7",
        "bullinaria/fig5": "B8",
        "supplementary/final_gates": "B9 B13",
        "supplementary/learned_gates": "B10",
        "bullinaria/fig6": "B11 B12",
        "bullinaria/fig7": "B15",
        "supplementary/modularity": "B16",
    }.items()
    for id in ids.split()
}


def _evidence(parts: pd.DataFrame) -> list[dict[Any, Any]]:
    """Each part, with its places `at` along one scale for the claim, in per cent."""
    numbers = parts[["value", "low", "high", "must_exceed", "must_stay_below"]].astype(float)
    is_ratio = bool((numbers["value"] > 1).any() and (numbers["low"] > 0).all())
    scaled = np.log(numbers.where(numbers > 0)) if is_ratio else numbers
    scaled = scaled.where(np.isfinite(scaled))
    places = 4 + 92 * (scaled - scaled.min(axis=None)) / (
        scaled.max(axis=None) - scaled.min(axis=None) or 1
    )
    rows = zip(parts.to_dict("records"), places.round(1).iterrows(), strict=True)
    return [part | {"at": at.dropna().to_dict()} for part, (_, at) in rows]


def _experiment_caption(experiment: dict[str, Any]) -> str:
    over = "maze trials" if experiment["study"] == "mazes" else "evolutions"
    by = [*experiment["vary"], *experiment["each"], *(["case"] if experiment["cases"] else [])]
    return f"Means over {over}" + (f", by {', '.join(by)}." if by else ".")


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
) -> bytes:
    """`published` has the provenance and run times of the run that was redrawn, if one was."""
    folder, optional = Path("results", run), optional or {}
    files = [project_file("docs/assumptions.md"), *Path(__file__).parent.glob("page.*")]
    texts = {file.name: file.read_text(encoding="utf-8") for file in files}
    usual = {name: each.text for name, each in (MAZE_CAPTIONS | WHATWHERE_CAPTIONS).items()}
    captions = usual | captions
    drawn = {
        f"{path.parent.name}/{path.stem}": base64.b64encode(path.read_bytes()).decode()
        for path in figures
    }
    captions = captions | {
        f"experiments/{name}": _experiment_caption(experiment)
        for name, experiment in settings["experiments"].items()
        if experiment
    }
    rows = [
        claim
        | {
            "parts": _evidence(parts[parts["id"] == claim["id"]]),
            "shown_in": FIGURE_OF.get(claim["id"]),
        }
        for claim in claims.astype(object).where(claims.notna(), None).to_dict("records")
    ]
    jobs = [job for job in records.of_run(folder) if job["rule"] != "html_report"]
    data = {
        "walks": explorer.walks(optional["walks"]) if "walks" in optional else None,
        "evolutions": explorer.evolutions(histories or {}),
        "readings": explorer.readings(optional["readings"]) if "readings" in optional else None,
        "rules": explorer.rule_graph(records.with_shards(jobs)),
    }
    markdown = MarkdownIt("commonmark", {"html": False}).enable("table")
    markdown.add_render_rule("link_open", lambda *_: "")  # the docs are not beside the page
    markdown.add_render_rule("link_close", lambda *_: "")
    plotly = Path(
        str(metadata.distribution("plotly").locate_file("plotly/package_data/plotly.min.js"))
    )
    template = jinja2.Environment(autoescape=True, undefined=jinja2.StrictUndefined).from_string(
        texts["page.html"]
    )
    notes = {
        row["figure"].split()[0]: row["note"].partition("no holds_in")[0].strip("; ")
        for row in rows
    }
    return template.render(
        run="published" if published else settings["run"],
        notes={paper: note for paper, note in notes.items() if note},
        notice=notice,
        claims=rows,
        figures=drawn,
        captions=captions,
        data=data,
        style=texts["page.css"],
        scripts=[plotly.read_text(encoding="utf-8"), texts["page.js"]],
        assumptions=markdown.render(texts["assumptions.md"]),
        settings=to_yaml(settings),
        **published or {"provenance": provenance(), "run_times": records.run_times(folder)},
    ).encode()
