"""Whether the order of a landscape's corners and centre survives retuning at each."""

import pandas as pd

from modulab.settings.whatwhere import GenomeSettings
from modulab.whatwhere.networks.architectures import architecture_of


def _places(tuned: pd.DataFrame, genome_settings: GenomeSettings) -> pd.DataFrame:
    """Each tuned network's point on the landscape. Those that use the third expert have none."""
    places, off_the_plane = architecture_of(genome_settings).places(tuned)
    return tuned.assign(up=places[:, 0], across=places[:, 1])[off_the_plane == 0]


def retuning(
    points: dict[str, pd.DataFrame],
    tuned: dict[str, pd.DataFrame],
    caps: dict[str, int],
    genome_settings: dict[str, GenomeSettings],
) -> pd.DataFrame:
    """Both sides are censored at the landscape's cap."""
    rows = []
    for name, landscape in points.items():
        for architecture, networks in _places(tuned[name], genome_settings[name]).groupby(
            "architecture", sort=False
        ):
            place = networks[["up", "across"]].iloc[0].to_numpy()
            held = landscape.loc[(landscape.iloc[:, :2] - place).abs().sum(axis=1).idxmin()]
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
