"""A claim, as the settings declare it: a measure is higher at some points than at others."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from modulab.settings.base import Real, Section, within
from modulab.settings.experiments import dotted


def _target_name(value: Any) -> str:
    if isinstance(value, bool) or not re.fullmatch(r"\w[\w-]{0,59}", str(value)):
        raise ValueError("must be a name of letters, digits, '_' and '-'")
    return str(value)


def _on_one_line(text: str) -> str:
    if not text.strip():
        raise ValueError("must not be empty")
    return " ".join(text.split())


def _names_a_label(selection: Any) -> Any:
    labels = dotted(selection)
    if not (isinstance(labels, dict) and labels):
        raise ValueError(f"must give a varied key with one of its levels, not {selection!r:.60}")
    return labels


TargetName = Annotated[str, BeforeValidator(_target_name)]  # of an experiment or a claim
Text = Annotated[str, Field(max_length=500), AfterValidator(_on_one_line)]
Selection = Annotated[dict[str, Any], BeforeValidator(_names_a_label)]  # a level for each label


class DeclaredClaim(Section):
    statement: Text
    experiment: TargetName
    measure: Text  # a column of the experiment's table
    higher: Selection
    than: Selection
    least: Annotated[Real, within(0.000001, 1_000_000)]  # the least difference that counts
