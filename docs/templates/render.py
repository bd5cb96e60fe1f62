"""Fills the docs' numbers from the published tables: ./run python docs/templates/render.py"""

import re
from pathlib import Path
from typing import Any

import pandas as pd
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from modulab.evidence import estimates
from modulab.evidence.claim import VERDICTS
from modulab.files.tables import load
from modulab.whatwhere.claims import outcomes

ROOT = Path(__file__).parents[2]
FINDINGS = re.compile(r"(?<=<!-- findings -->\n).*?(?=<!-- /findings -->)", re.DOTALL)


def _interval(estimate: Any, digits: int = 2, scale: int = 1) -> str:
    value, low, high = (f"{scale * x:z.{digits}f}" for x in estimate)
    return f"{value} [{low}, {high}]"


def _environment(results: Path) -> Environment:
    def table(name: str, query: str = "") -> pd.DataFrame:
        rows = load(results / f"{name}.csv")
        rows = rows.query(query, engine="python") if query else rows
        if rows.empty:
            raise LookupError(f"{name} has no row where {query}")
        return rows

    def runs(*experiments: str) -> pd.DataFrame:
        return pd.concat(table(f"whatwhere/{name}/runs") for name in experiments)

    def part(id: str, label: str) -> estimates.Estimate:
        rows = table("claim_parts", f"id == {id!r} and part.str.startswith({label!r})")
        [found] = rows[["value", "low", "high"]].to_numpy()
        return estimates.Estimate(*found)

    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        undefined=StrictUndefined,
        keep_trailing_newline=True,
        trim_blocks=True,
    )
    environment.globals |= {
        "table": table,
        "runs": runs,
        "part": part,
        "claims": table("claims").set_index("id"),
        "VERDICTS": VERDICTS,
        "estimates": estimates,
        "outcomes": outcomes,
    }
    environment.filters |= {
        "interval": _interval,
        "points": lambda estimate: _interval(estimate, 0, 100),
        "percent": "{:.0%}".format,
        "whole": "{:,.0f}".format,
        "tenths": "{:.1f}".format,
        "hundredths": "{:.2f}".format,
        "of": lambda outcomes: f"{outcomes.sum()} of {len(outcomes)}",
    }
    return environment


def pages(results: Path = ROOT / "results/published") -> dict[Path, str]:
    template, readme = _environment(results).get_template, ROOT / "README.md"
    findings = template("findings.md").render()
    return {
        ROOT / "docs" / name: template(name).render() for name in ("results.md", "studies.md")
    } | {readme: FINDINGS.sub(lambda _: findings, readme.read_text(encoding="utf-8"))}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
