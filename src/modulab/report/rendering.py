"""Filling the templates that the report and the page of a user's experiments share."""

from functools import partial
from pathlib import Path
from typing import Any

import jinja2

from modulab.drawing.words import sentence_case
from modulab.report import commands, prose

TEMPLATES = Path(__file__).parent / "templates"


def render(template: str, terms: list[dict[str, Any]], **variables: Any) -> bytes:
    """A page as UTF-8, with every variable escaped. It explains and links these `terms`."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(TEMPLATES),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "linked": partial(prose.with_links, terms=terms),
        "anchor": prose.anchor,
        "sentence_case": sentence_case,
    }
    shared = {"terms": terms, "prose": prose.prose(), "saved_settings": commands.SAVED_SETTINGS}
    return environment.get_template(template).render(shared | variables).encode()
