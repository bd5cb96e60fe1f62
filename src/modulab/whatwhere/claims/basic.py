"""The claims of Bullinaria (2002) about the basic network."""

import pandas as pd

from modulab.evidence.claim import Tables, claim
from modulab.evidence.estimates import Part, difference_of_shares, exceeds, ratio, share
from modulab.whatwhere.claims.outcomes import (
    COSTS,
    evolves,
    is_modular,
    landscape,
    runs,
    tuned_epochs,
)


def _shared(runs: pd.DataFrame) -> pd.Series:
    return runs["hidden_shared"] / runs.filter(regex="^hidden_").sum(axis=1)


@claim("B1", "Bullinaria 5.1", "Under SSE, the basic network evolves hardly any shared units")
def sse_is_modular(tables: Tables) -> list[Part]:
    """Mean modularity reaches 0.8 in most runs, and in more than without selection."""
    return [evolves("modular", tables, is_modular, "basic_sse")]


@claim("B2", "Bullinaria 5.1", "Under cross-entropy, nearly all its units evolve to be shared")
def cross_entropy_is_shared(tables: Tables) -> list[Part]:
    """In most runs, and in more than without selection, half the units are shared; and so are
    80% of them."""
    return [
        evolves("half shared", tables, lambda runs: _shared(runs) >= 0.5, "basic_ce"),
        evolves("80% shared", tables, lambda runs: _shared(runs) >= 0.8, "basic_ce"),
    ]


@claim("B3", "Bullinaria 5.1", "Populations evolved under cross-entropy learn faster")
def cross_entropy_is_faster(tables: Tables) -> list[Part]:
    """The runs' median learning time under SSE, over that under cross-entropy, is above 1. Under
    1.1 counts as no difference."""
    sse, ce = (runs(tables, f"basic_{cost}")["median_epochs"] for cost in COSTS)
    return [exceeds("SSE time over cross-entropy", ratio(sse, ce), 1, 1.1)]


@claim("B4", "Bullinaria 5.1", "More hidden units make modularity under SSE less sure")
def more_units_less_modular(tables: Tables) -> list[Part]:
    """The share of modular runs falls when the units are doubled. Under 0.2 counts as no fall."""
    usual, more = (is_modular(runs(tables, n)) for n in ("basic_sse", "basic_sse_more_hidden"))
    return [exceeds("fall in modular share", difference_of_shares(usual, more), 0, 0.2)]


@claim("B5", "Bullinaria Fig. 3", "What evolves is the landscape's fastest architecture")
def evolution_finds_the_fastest(tables: Tables) -> list[Part]:
    """Under each cost, most runs end within one unit of a point tied with the fastest."""
    parts = []
    for cost, name in COSTS.items():
        tied = landscape(tables, f"basic_{cost}").query("tied and mastered > 0")
        near = [
            tied["what"].sub(what).abs().le(1).mul(tied["where"].sub(where).abs().le(1)).any()
            for what, where in runs(tables, f"basic_{cost}")[["what_units", "where_units"]].values
        ]
        parts.append(exceeds(f"{name}, share of runs", share(near), 0.5, 0.5))
    return parts


@claim("B17", "Bullinaria section 3", "Under SSE, the best split beats full distribution")
def split_beats_distributed(tables: Tables) -> list[Part]:
    """With each tuned, the distributed network's time over the best split's is above 1.1. Under
    1.25 counts as no difference, since tuning is itself noisy."""
    names = tables["whatwhere/basic_sse/tuned"]["architecture"].unique()
    splits = [name for name in names if name.startswith("split")]
    distributed = tuned_epochs(tables, "basic_sse", "distributed")
    best = max(
        ratio(distributed, tuned_epochs(tables, "basic_sse", name), len(splits)) for name in splits
    )
    return [exceeds("distributed time over the best split", best, 1.1, 1.25)]
