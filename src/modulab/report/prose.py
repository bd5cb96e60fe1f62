"""The words that the page and the docs share, and links from terms to their meanings."""

import re
from functools import cache
from pathlib import Path
from typing import Any

import yaml
from markupsafe import Markup

FOLDER = Path(__file__).parent
# How a run that was stored before today's criteria gets its verdicts, by its manifest's format.
OLDER_FORMATS = {1: "own_criteria", 2: "rejudged"}


@cache
def prose() -> dict[str, Any]:
    """The contents of `prose.yaml`."""
    return yaml.safe_load((FOLDER / "prose.yaml").read_text(encoding="utf-8"))


def blindness(stored_format: int | None) -> str:
    """What was known when the criteria were written, for a run stored in this format or in none."""
    if stored_format is None:
        return prose()["blindness"]["unpublished"]
    return prose()["blindness"][OLDER_FORMATS.get(stored_format, "published")]


def anchor(term: dict[str, Any]) -> str:
    """The id of a term's meaning on the page."""
    return "term-" + re.sub(r"\W+", "-", term["term"].lower())


def with_links(text: str, terms: list[dict[str, Any]]) -> Markup:
    """The text as HTML, with the first mention of each of these terms linked to its meaning."""
    term_of = {}
    for term in terms:
        for spelling in term["spellings"]:
            term_of[spelling.lower()] = term
    alternatives = "|".join(map(re.escape, sorted(term_of, key=len, reverse=True)))
    # The group keeps each mention as a piece of its own.
    pieces = re.split(rf"(?<![\w-])({alternatives})(?![\w-])", text, flags=re.I | re.ASCII)

    link = Markup('<a class="term" href="#{}" title="{}">{}</a>')
    html = Markup()
    linked = []
    for piece in pieces:
        named = term_of.get(piece.lower())
        if named is None or named in linked:
            html += piece
        else:
            html += link.format(anchor(named), named["meaning"], piece)
            linked.append(named)
    return html
