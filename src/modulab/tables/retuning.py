"""Whether the order of a landscape's corners and centre survives retuning at each."""

import pandas as pd

from modulab.tables.gates import SMALL, WHAT, WHERE, gates


def _places(tuned: pd.DataFrame) -> pd.DataFrame:
    """Each tuned network's point on the landscape. Those that use the third expert have none."""
    if "what_units" in tuned:
        return tuned.assign(what=tuned["what_units"], where=tuned["where_units"])
    fixed = gates(tuned)
    placed = tuned.assign(what=fixed[:, WHAT, SMALL], where=fixed[:, WHERE, SMALL])
    return placed[~fixed[:, :, :SMALL].any(axis=(1, 2))]


def retuning(
    points: dict[str, pd.DataFrame], tuned: dict[str, pd.DataFrame], caps: dict[str, int]
) -> pd.DataFrame:
    """Both sides are censored at the landscape's cap."""
    rows = []
    for name, landscape in points.items():
        for architecture, networks in _places(tuned[name]).groupby("architecture", sort=False):
            place = networks[["what", "where"]].iloc[0]
            held = landscape.loc[(landscape[["what", "where"]] - place).abs().sum(axis=1).idxmin()]
            rows.append(
                {
                    "landscape": name,
                    "architecture": architecture,
                    "held_epochs": held["epochs"],
                    "held_mastered": held["mastered"],
                    "retuned_epochs": networks["epochs"].clip(upper=caps[name]).mean(),
                    "retuned_mastered": (
                        networks["mastered"] & networks["epochs"].le(caps[name])
                    ).mean(),
                }
            )
    table = pd.DataFrame(rows)
    for kind in ("held", "retuned"):
        ranks = table.groupby("landscape")[f"{kind}_epochs"].rank(method="min")
        table[f"{kind}_rank"] = ranks.astype(int)
    return table
