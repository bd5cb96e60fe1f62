"""Whether two runs agree about each claim, within sampling error."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy import stats

from modulab.errors import InputError
from modulab.evidence.estimates import ALPHA
from modulab.files.tables import load

COLUMNS = {"claims": ["id", "verdict"], "claim_parts": ["id", "part", "value", "low", "high"]}


def _read(folder: Path, name: str) -> pd.DataFrame:
    path = folder / f"{name}.csv"
    if not path.is_file():
        raise InputError(f"{path} is missing; the workflow's default target makes it")
    try:
        table = load(path)[COLUMNS[name]]
        return table.astype({"id": str} | dict.fromkeys(COLUMNS[name][2:], float))
    except (KeyError, ValueError) as error:
        raise InputError(f"{path} is not as the workflow wrote it: {error}") from error


def agreement(run: Path, published: Path) -> dict[str, dict[str, Any]]:
    """A part differs if the gap exceeds the two intervals combined, widened for their number."""
    both = _read(run, "claim_parts").merge(
        _read(published, "claim_parts"), on=["id", "part"], suffixes=("", "_published")
    )
    gap = both["value"] - both["value_published"]
    facing = np.where(
        gap > 0,
        np.hypot(both["value"] - both["low"], both["high_published"] - both["value_published"]),
        np.hypot(both["high"] - both["value"], both["value_published"] - both["low_published"]),
    )
    widening = stats.norm.isf(ALPHA / 2 / max(1, len(both))) / stats.norm.isf(ALPHA / 2)
    differing = both[gap.abs() > widening * facing + 1e-4]

    verdicts = dict(_read(run, "claims").to_numpy())
    compared = {}
    for id, published_verdict in _read(published, "claims").to_numpy():
        differences = [
            f"{part.part}: {part.value:.3g} here, {part.value_published:.3g} published"
            for part in differing[differing["id"] == id].itertuples()
        ]
        measured = (both["id"] == id).any()
        compared[id] = {
            "agreement": "differs" if differences else "agrees" if measured else "not measured",
            "verdict": verdicts.get(id, ""),
            "published_verdict": published_verdict,
            "differences": differences,
        }
    return compared
