"""Fills the docs from the published tables: ./run python docs/templates/render.py"""

import math
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from modulab.drawing import words
from modulab.evidence import estimates
from modulab.evidence.wording import POINTS, SHARE, amount, count_of, format_estimate
from modulab.files.tables import load
from modulab.project.manifest import Manifest
from modulab.report import gallery, prose
from modulab.report.findings import Finding, findings, own_findings
from modulab.report.headline import headline
from modulab.report.stored import declared_claims_afresh, judged_afresh
from modulab.whatwhere.claims import outcomes
from modulab.whatwhere.claims.readings import showing
from modulab.whatwhere.measures.modularity import MODULAR
from modulab.whatwhere.tables.gates import WHAT, WHERE, gates

ROOT = Path(__file__).parents[2]
WHOLE_PAGES = ("results.md", "studies.md")
# Files that are written by hand, apart from the lines between <!-- NAME --> and <!-- /NAME -->.
BLOCKS = {"README.md": "findings", "docs/glossary.md": "terms"}

FILTERS = {
    "interval": lambda estimate: format_estimate(estimate, bars=[0]),
    "thousandths": lambda estimate: "{:z.3f} [{:z.3f}, {:z.3f}]".format(*estimate),
    "points": lambda estimate: format_estimate(estimate, bars=[0], scale=POINTS),
    "percent": lambda share: amount(share, SHARE),
    "whole": "{:,.0f}".format,
    "hundredths": "{:.2f}".format,
    # A firmness just under its bar must not be shown as the bar.
    "rounded_down": lambda share: f"{math.floor(round(100 * share, 6)) / 100:.2f}",
    "of": count_of,
    "sentence_case": words.sentence_case,
    "experiment_words": words.experiment_words,
    "learner_words": words.learner_words,
}


class Tables:
    """A stored run's tables, by their paths without `.csv`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def rows(self, name: str, query: str = "") -> pd.DataFrame:
        """The rows that match a pandas query. None at all would make a sentence meaningless."""
        table = load(self.folder / f"{name}.csv")
        if query:
            table = table.query(query, engine="python")
        if table.empty:
            raise LookupError(f"{name} has no row where {query}")
        return table

    def runs(self, experiment: str) -> pd.DataFrame:
        return self.rows(f"whatwhere/{experiment}/runs")


def require(is_true: bool) -> None:
    if not is_true:
        raise ValueError("the tables do not bear out the template's next sentence; rewrite it")


def mostly_modular(runs: pd.DataFrame) -> bool:
    return outcomes.is_modular(runs).mean() > 0.5


def both_on_one_expert(runs: pd.DataFrame) -> Any:
    """For each run, whether the two tasks' largest gates are on the same expert."""
    main_expert = gates(runs).argmax(axis=2)
    return main_expert[:, WHAT] == main_expert[:, WHERE]


def figures_by_study(claims: dict[str, Finding]) -> dict[str, list[str]]:
    """Each paper's figures in order, and then any other figure that decides one of its claims."""
    found = {}
    for folder, study in gallery.PAPER_FOLDERS.items():
        papers = sorted(name for name in gallery.CAPTIONS if name.startswith(f"{folder}/"))
        deciding = [claim.shown_in for claim in claims.values() if claim.study == study]
        found[study] = list(dict.fromkeys(papers + deciding))
    return found


def variables(root: Path) -> dict[str, Any]:
    """What the templates can use, for the run that is published under `root`."""
    manifest = Manifest.read(root)
    tables = Tables(root / "results/published")
    claims_table, parts = judged_afresh(root)
    claims = findings(claims_table, parts)
    stored_figures = [
        f"{path.parent.name}/{path.stem}" for path in sorted(ROOT.glob("figures/published/*/*.png"))
    ]
    return {
        "prose": prose.prose(),
        "blindness": prose.blindness(manifest.format),
        "commit": manifest.provenance["commit"],
        "headline": headline(claims_table),
        "claims": claims,
        "own_claims": own_findings(*declared_claims_afresh(root)),
        "figures": figures_by_study(claims),
        "stored_figures": stored_figures,
        "caption": lambda name: gallery.caption(name, manifest.settings, replaced={}),
        "paper_number": gallery.paper_number,
        "table": tables.rows,
        "runs": tables.runs,
        "require": require,
        "mostly_modular": mostly_modular,
        "both_on_one_expert": both_on_one_expert,
        "MODULAR": MODULAR,
        "estimates": estimates,
        "outcomes": outcomes,
        "showing": showing,
    }


def with_block(text: str, name: str, block: str) -> str:
    """The text, with `block` in place of what lies between the markers of that name."""
    opening, closing = f"<!-- {name} -->\n", f"<!-- /{name} -->"
    before, rest = text.split(opening)
    _, after = rest.split(closing)
    return before + opening + block + closing + after


def pages(root: Path = ROOT) -> dict[Path, str]:
    """Each file that the templates fill, and the text that it should have."""
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        extensions=["jinja2.ext.do"],
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    environment.filters |= FILTERS
    environment.globals |= variables(root)

    texts = {}
    for name in WHOLE_PAGES:
        texts[ROOT / "docs" / name] = environment.get_template(name).render()
    for file, name in BLOCKS.items():
        block = environment.get_template(f"{name}.md").render()
        texts[ROOT / file] = with_block((ROOT / file).read_text(encoding="utf-8"), name, block)
    return texts


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
