"""Which of the settings that the paper leaves open decide which claims."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.patches import Rectangle

from modulab.drawing.style import VERMILION, panels
from modulab.evidence.choices import deciding
from modulab.whatwhere.claims.readings import by_reading


def readings(runs: pd.DataFrame) -> Figure:
    table = by_reading(runs)
    claims = dict(list(table.groupby("id", sort=False)))
    keys = [key for key in table.columns[:-2] if table[key].nunique() > 1]
    rows = [("", "all readings")]
    rows += [(key, level) for key in keys for level in sorted(set(table[key]) - {""})]
    shares = np.array(
        [
            [(t[t[key] == level] if key else t)["holds"].mean() for t in claims.values()]
            for key, level in rows
        ]
    )
    figure, (axes,) = panels(1, 1, 1.3 + 0.22 * len(rows), 7.5)
    image = axes.imshow(100 * shares, "Blues", vmin=0, vmax=100, aspect="auto")
    for (y, x), value in np.ndenumerate(shares):
        if not np.isnan(value):
            ink = "white" if value > 0.6 else "black"
            axes.text(x, y, f"{100 * value:.0f}", ha="center", va="center", size=7.5, color=ink)
    spans = {key: [y for y, row in enumerate(rows) if row[0] == key] for key in keys}
    for span in spans.values():
        axes.axhline(span[0] - 0.5, color="black", lw=0.6)
    for x, own in enumerate(claims.values()):
        for span in map(spans.__getitem__, deciding(own[keys], own["holds"])):
            axes.add_patch(
                Rectangle(
                    (x - 0.46, span[0] - 0.42),
                    0.92,
                    len(span) - 0.16,
                    fc="none",
                    ec=VERMILION,
                    lw=1.8,
                    zorder=3,
                )
            )
    axes.set_yticks(
        range(len(rows)), [f"{key}: {level}".lstrip(": ") for key, level in rows], size=8
    )
    axes.set_xticks(range(len(claims)), claims)
    axes.xaxis.tick_top()
    axes.set_xlabel("A frame marks a setting that decides the claim")
    figure.colorbar(image, label="Runs that show what the claim says (%)", shrink=0.5)
    return figure
