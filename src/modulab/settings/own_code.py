"""`reads`: what a user's learner, classifier or fitness takes from outside its own source."""

import re
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


def _path_or_variable(entry: str) -> str:
    if not entry.strip():
        raise ValueError("must name a file, a folder or a $VARIABLE")
    if "$" in entry and not re.fullmatch(r"\$\w+", entry, re.ASCII):
        raise ValueError(f"{entry!r} is not a plain $VARIABLE; list a variable and a path apart")
    return entry


_Entries = Annotated[
    list[Annotated[str, AfterValidator(_path_or_variable)]], Field(max_length=1000)
]
# None means that nothing is declared, so the code is run again on every call.
Reads = Annotated[_Entries | None, BeforeValidator(_as_list)]
