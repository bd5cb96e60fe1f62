"""Whether the order of a landscape's corners and centre survives retuning at each."""

from typing import Any

import pandas as pd

from modulab.settings.whatwhere import GenomeSettings
from modulab.whatwhere.networks.architectures import architecture_of


def retuning(
    points: dict[str, pd.DataFrame],
    tuned: dict[str, pd.DataFrame],
    caps: dict[str, int],
    genome_settings: dict[str, GenomeSettings],
) -> pd.DataFrame:
    """A row for each tuned architecture that lies on a landscape. All arguments are by landscape.

    `held_` columns are the landscape's own, with evolved parameters, and `retuned_` those with
    parameters tuned for that point. Both are censored at the landscape's cap.
    """
    rows = []
    for name, landscape in points.items():
        for row in _compare(landscape, tuned[name], caps[name], genome_settings[name]):
            rows.append({"landscape": name} | row)
    table = pd.DataFrame(rows)
    for parameters in ("held", "retuned"):
        ranks = table.groupby("landscape")[f"{parameters}_epochs"].rank(method="min")
        table[f"{parameters}_rank"] = ranks.astype(int)
    return table


def _compare(
    landscape: pd.DataFrame, tuned: pd.DataFrame, cap: int, genome_settings: GenomeSettings
) -> list[dict[str, Any]]:
    """Each tuned architecture beside the landscape's nearest point."""
    rows = []
    for name, networks in tuned.groupby("architecture", sort=False):
        places, share_off_the_plane = architecture_of(genome_settings).places(networks)
        if share_off_the_plane.any():  # it uses the expert that landscapes leave out
            continue
        place = places[0]  # the same for all these networks
        distances = (landscape[list(genome_settings.tasks)] - place).abs().sum(axis=1)
        nearest = landscape.loc[distances.idxmin()]
        mastered_in_time = networks["mastered"] & (networks["epochs"] <= cap)
        rows.append(
            {
                "architecture": name,
                "held_epochs": nearest["epochs"],
                "held_mastered": nearest["mastered"],
                "retuned_epochs": networks["epochs"].clip(upper=cap).mean(),
                "retuned_mastered": mastered_in_time.mean(),
            }
        )
    return rows
