"""Whether each reading of the paper shows what a claim says. A reading has one run of each case."""

import numpy as np
import pandas as pd

from modulab.evidence.claim import NotMeasured
from modulab.whatwhere.claims import outcomes
from modulab.whatwhere.claims.outcomes import RATE_MARGIN
from modulab.whatwhere.tables.gates import using_large_expert
from modulab.whatwhere.tables.landscapes import SAME_TIME

# What one run must show. Where both costs count, the claim holds in half a reading for each.
SHOWS = {
    "B1": "the basic network is modular under SSE",
    "B2": "80% of its units are shared under cross-entropy",
    "B3": "it takes over 1.2 times as long under SSE",
    "B6": "post-sigmoid gates are binary, and the paper's",
    "B7": "the large expert is used, and its rates rank as reported",
    "B11": "pre-sigmoid gates are modular under SSE",
    "B13": 'under cross-entropy both hidden-layer experts do "what"',
}


def _ranks_its_rates(runs: pd.DataFrame) -> np.ndarray:
    steps = np.min(list(outcomes.rate_steps(runs).values()), axis=0)
    return (steps > np.log(RATE_MARGIN)) & runs.index.isin(using_large_expert(runs).index)


def by_reading(table: pd.DataFrame) -> pd.DataFrame:
    """A row for each reading and claim, and cost if both count: its settings, and `holds`."""
    if "case" not in table:
        raise NotMeasured("`readings` has no cases")
    keys = list(table.columns[: table.columns.get_loc("case")])

    def case(name: str) -> pd.DataFrame:
        if (runs := table[table["case"] == name]).empty:
            raise NotMeasured(f"`readings` has no case named {name}")
        return runs.reset_index(drop=True)

    sse, ce = case("basic SSE"), case("basic CE")
    post = pd.concat([case("post SSE"), case("post CE")], ignore_index=True)
    found = {
        "B1": (sse, outcomes.is_modular),
        "B2": (ce, lambda runs: outcomes.shared_units(runs) >= 0.8),
        "B3": (sse, lambda runs: runs["epochs"] > SAME_TIME * ce["epochs"]),
        "B6": (
            post,
            lambda runs: outcomes.has_binary_gates(runs) & outcomes.has_the_papers_assignment(runs),
        ),
        "B7": (post, _ranks_its_rates),
        "B11": (case("pre SSE"), outcomes.is_modular_by_lesion_too),
        "B13": (case("pre CE"), outcomes.shares_what),
    }
    rows = [
        runs[keys].assign(
            cost=runs["case"].str.split().str[1] if runs is post else "", id=id, holds=shows(runs)
        )
        for id, (runs, shows) in found.items()
    ]
    return pd.concat(rows, ignore_index=True)
