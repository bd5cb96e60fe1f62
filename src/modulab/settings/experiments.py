"""An experiment, as the settings declare it: changes to one study's keys."""

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from modulab.settings.base import ANY_CASE, Section, Whole, within

MAX_POINTS = 2000

type Changes = dict[str, Any]  # values by dotted key


def dotted(values: Any) -> Any:
    """Nested keys as dotted ones: {"a": {"b": 1}} gives {"a.b": 1}."""
    if not isinstance(values, dict):
        return values
    flat: Changes = {}
    for key, value in values.items():
        if isinstance(value, dict):
            for inner_key, inner_value in dotted(value).items():
                flat[f"{key}.{inner_key}"] = inner_value
        else:
            flat[str(key)] = value
    return flat


Levels = Annotated[dict[str, Any], BeforeValidator(dotted)]


class Experiment(Section):
    study: Annotated[Literal["mazes", "whatwhere"], ANY_CASE]
    under: Annotated[Literal["experiments", "papers", "beyond"], ANY_CASE] = "experiments"
    set: Changes = {}
    cases: Annotated[list[Changes], Field(max_length=MAX_POINTS)] = []
    vary: Levels = {}
    each: Levels = {}
    sample: Annotated[Whole, within(1, MAX_POINTS)] | None = None
