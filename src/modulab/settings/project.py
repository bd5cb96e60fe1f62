"""All the settings of one run of the workflow."""

import re
from typing import Annotated, Any

from pydantic import BeforeValidator

from modulab.settings.base import Section
from modulab.settings.mazes import MazeStudy
from modulab.settings.whatwhere import WhatWhereStudy

PUBLISHED, REDRAWN = "published", "redrawn"


def _folder_name(value: Any) -> str:
    if isinstance(value, bool | float) or not re.fullmatch(r"\w([\w .-]{0,98}\w)?", str(value)):
        raise ValueError(f"must be a name of letters, digits, spaces, '.' and '-', not {value!r}")
    if str(value).lower() in (PUBLISHED, REDRAWN, "shards", "none"):
        raise ValueError(f"{value!r} is reserved; choose another name")
    return str(value)


class Settings(Section):
    run: Annotated[str, BeforeValidator(_folder_name)] = "full"
    mazes: MazeStudy = MazeStudy()
    whatwhere: WhatWhereStudy = WhatWhereStudy()
