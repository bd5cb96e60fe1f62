"""What all settings share: strict keys, and errors that name the key and its range."""

import difflib
import re
from typing import Annotated, Any, TypeVar

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    ValidationError,
    model_validator,
)

from modulab.errors import InputError


def within(low: float, high: float) -> AfterValidator:
    def check(value: float) -> float:
        if not low <= value <= high:
            raise ValueError(f"must be from {low:,} to {high:,}, not {value}")
        return value

    return AfterValidator(check)


def _not_a_flag(value: Any) -> Any:
    if isinstance(value, bool):
        raise ValueError(f"must be a number, not {str(value).lower()}")
    return value


def _import_path(value: str) -> str:
    if not re.fullmatch(r"\w+(\.\w+)*:\w+", value):
        raise ValueError(f"must be an import path such as package.module:Name, not {value!r}")
    return value


def did_you_mean(name: str, known: list[str]) -> str:
    return f"did you mean {difflib.get_close_matches(name.lower(), known, 1, 0)[0]!r}?"


def is_name_or_import_path(value: str, names: list[str]) -> str:
    """Check a setting that takes one of our names or the user's own code."""
    if ":" in value:
        return _import_path(value)
    if value.lower() not in names:
        hint = did_you_mean(value, names)
        raise ValueError(f"{value!r} is not built in or a package.module:Name path; {hint}")
    return value.lower()


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Real = Annotated[float, BeforeValidator(_not_a_flag)]
Share = Annotated[Real, within(0, 1)]
Seed = Annotated[Whole, within(0, 2**31 - 1)]
ImportPath = Annotated[str, AfterValidator(_import_path)]
ANY_CASE = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys(cls, values: Any) -> Any:
        known = list(cls.model_fields)
        for key in values if isinstance(values, dict) else ():
            if key not in known:
                raise ValueError(f"unknown key {key!r}; {did_you_mean(str(key), known)}")
        return values


SectionT = TypeVar("SectionT", bound=Section)


def parse(section: type[SectionT], values: Any) -> SectionT:
    """Validate values, reporting each fault on one line that starts with its key."""
    try:
        return section.model_validate(values)
    except ValidationError as error:
        lines = []
        for fault in error.errors():
            key = ".".join(map(str, fault["loc"]))
            message = fault["msg"].removeprefix("Value error, ")
            if fault["type"] not in ("value_error", "missing"):
                message += f", not {fault['input']!r:.60}"
            lines.append(f"{key}: {message}" if key else message)
        raise InputError("\n".join(lines)) from None


def changed(section: SectionT, **values: Any) -> SectionT:
    """A validated copy with some values replaced."""
    return parse(type(section), dict(section) | values)


def blocks(first: int, count: int, size: int) -> list[list[int]]:
    """Consecutive seeds in fixed blocks, so that asking for more changes only the last block."""
    seeds = range(first, first + count)
    return [list(seeds[start : start + size]) for start in range(0, count, size)]
