"""Whether two runs agree about each claim. Agreement has to be shown, so noise never counts."""

from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd
from scipy.special import ndtri

from modulab.errors import InputError
from modulab.evidence.estimates import ALPHA
from modulab.files.tables import load

MARGIN = 0.25  # of a share or a difference; of a ratio above 1, this share of it
ESTIMATE = ["value", "low", "high"]
COLUMNS = {
    "claims": ["id", "verdict", "criterion"],
    "claim_parts": ["id", "part", "result", *ESTIMATE],
}


def _read(folder: Path, name: str) -> pd.DataFrame:
    path = folder / f"{name}.csv"
    if not path.is_file():
        raise InputError(f"{path} is missing; the workflow's default target makes it")
    table = load(path)
    try:
        return table.astype({key: float if key in ESTIMATE else str for key in COLUMNS[name]})
    except (KeyError, ValueError) as error:
        raise InputError(f"{path} is not as the workflow wrote it: {error}") from error


def _paired_parts(run: Path, published: Path) -> pd.DataFrame:
    """The interval of each gap combines the two runs' own."""
    both = _read(run, "claim_parts").merge(
        _read(published, "claim_parts"), on=["id", "part"], suffixes=("", "_then")
    )
    now, then = both[ESTIMATE].to_numpy().T, both[[f"{key}_then" for key in ESTIMATE]].to_numpy().T
    gap, margin = now[0] - then[0], MARGIN * np.maximum(1, abs(then[0]))
    down, up = (
        np.hypot(now[0] - now[1], then[2] - then[0]),
        np.hypot(now[2] - now[0], then[0] - then[1]),
    )
    widening = ndtri(ALPHA / 2 / max(1, len(both))) / ndtri(ALPHA / 2)
    is_close = (
        (gap - down > -margin) & (gap + up < margin) & (both["result"] == both["result_then"])
    )
    return both.assign(
        differs=abs(gap) > widening * np.where(gap > 0, down, up) + 1e-4,
        agrees=is_close | (now == then).all(axis=0),  # the second is the very same sample
    )


def _obstacle(now: dict[Any, Any], then: dict[Any, Any]) -> str:
    if not (now.get("verdict") and then["verdict"]):
        return now.get("note") or "a run has no verdict"
    if now.get("changed", "") != then.get("changed", ""):
        return f"the assumptions differ: {now.get('changed') or then['changed']}"
    return "the criteria differ" if now["criterion"] != then["criterion"] else ""


def agreement(run: Path, published: Path) -> dict[str, dict[str, Any]]:
    parts, compared = _paired_parts(run, published), {}
    claims = {row["id"]: row for row in _read(run, "claims").to_dict("records")}
    for then in _read(published, "claims").to_dict("records"):
        now, own = claims.get(then["id"], {}), parts[parts["id"] == then["id"]]
        obstacle = _obstacle(now, then)
        differences = [
            f"{part.part}: {part.value:.3g} here, {part.value_then:.3g} published"
            for part in own[own["differs"]].itertuples()
            if not obstacle
        ]
        is_shown = len(own) and own["agrees"].all()
        found = "differs" if differences else "agrees" if is_shown else "too noisy"
        compared[then["id"]] = {
            "agreement": "not comparable" if obstacle else found,
            "verdict": now.get("verdict", ""),
            "published_verdict": then["verdict"],
            "differences": differences,
            "reason": obstacle,
        }
    return compared
