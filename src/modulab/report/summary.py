"""One claim's verdict, as the terminal shows it."""

import textwrap
from pathlib import Path

from modulab.files import tables

WIDTH = 100


def verdict_text(path: Path) -> str:
    """From a table that holds one row of `claims.csv`."""
    (claim,) = tables.load(path).astype(object).fillna("").to_dict("records")
    paragraphs = [
        f"{claim['id']} ({claim['figure']}): {claim['statement']}",
        f"Verdict: {claim['verdict'] or 'none'}",
        claim["reason"] or claim["measured"],
    ]
    if claim["changed"]:
        paragraphs.append(f"Changed assumptions: {claim['changed']}")
    if claim["note"]:
        paragraphs.append(f"Note: {claim['note']}")
    return "\n".join(textwrap.fill(paragraph, WIDTH) for paragraph in paragraphs)
