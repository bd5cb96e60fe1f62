"""What all settings share: strict keys, and errors that name the key and its range."""

import difflib
import os
import re
from collections.abc import Mapping
from itertools import batched
from typing import Annotated, Any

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
    """A check that a number lies from `low` to `high`, both included."""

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
    """A question that offers the known name most like `name`."""
    (closest,) = difflib.get_close_matches(name.lower(), known, n=1, cutoff=0)
    return f"did you mean {closest!r}?"


def is_name_or_import_path(value: str, names: list[str]) -> str:
    """Return one of our `names` in lower case, or an import path as it is. Refuse all else."""
    if ":" in value:
        return _import_path(value)
    if value.lower() not in names:
        hint = did_you_mean(value, names)
        raise ValueError(f"{value!r} is not built in or a package.module:Name path; {hint}")
    return value.lower()


def plain(value: Any) -> Any:
    """The same value in Python's own types, if it is a path or comes from NumPy or pandas."""
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist") and not isinstance(value, type):  # an array, or one number of it
        value = value.tolist()
    if isinstance(value, list):
        return [plain(item) for item in value]
    if type(value) is tuple:
        return tuple(plain(item) for item in value)
    return value


Whole = Annotated[int, BeforeValidator(_not_a_flag)]
Real = Annotated[float, BeforeValidator(_not_a_flag)]
Share = Annotated[Real, within(0, 1)]
Seed = Annotated[Whole, within(0, 2**31 - 1)]
ImportPath = Annotated[str, AfterValidator(_import_path)]
ANY_CASE = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


class Section(BaseModel):
    """A group of settings, which cannot be changed once it has been checked."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _known_keys_and_plain_values(cls, values: Any) -> Any:
        if not isinstance(values, Mapping):
            return values
        known = list(cls.model_fields)
        for key in values:
            if key not in known:
                raise ValueError(f"unknown key {key!r}; {did_you_mean(str(key), known)}")
        return {key: plain(value) for key, value in values.items()}


def parse[SectionT: Section](section: type[SectionT], values: Any) -> SectionT:
    """Build `section` from a dict. Each fault is reported on one line that starts with its key."""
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


def changed[SectionT: Section](section: SectionT, **values: Any) -> SectionT:
    """A validated copy with some values replaced."""
    return parse(type(section), dict(section) | values)


def blocks(first: int, count: int, size: int) -> list[list[int]]:
    """`count` seeds from `first`, in blocks of `size`. Asking for more changes only the last."""
    seeds = range(first, first + count)
    return [list(block) for block in batched(seeds, size, strict=False)]
