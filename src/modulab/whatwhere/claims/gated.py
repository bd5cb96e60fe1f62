"""The claims of Bullinaria (2002) about gated networks."""

import math
from typing import Any

import numpy as np
import pandas as pd

from modulab.evidence.claim import SUBSTITUTE, Tables, claim
from modulab.evidence.estimates import (
    Estimate,
    Part,
    difference,
    difference_of_shares,
    equivalent,
    exceeds,
    mean,
    ratio,
    share,
)
from modulab.whatwhere.claims.outcomes import (
    COSTS,
    evolves,
    fastest_near,
    is_modular,
    is_modular_by_lesion_too,
    is_stuck,
    landscape,
    local_minimum,
    runs,
    tuned_epochs,
)
from modulab.whatwhere.tables.gates import (
    LARGE,
    SMALL,
    WHAT,
    WHERE,
    expert_sizes,
    gates,
    using_large_expert,
)

OPEN_GATE, USED_GATE = 0.9, 0.1


@claim("B6", "Bullinaria Fig. 4a", 'Post-sigmoid gates go binary: 36 units "what", 18 "where"')
def gates_go_binary(tables: Tables) -> list[Part]:
    """Over both costs, in most runs and in more than without selection, each task has a mean
    gate of 0.9; and those gates are the paper's."""

    def binary(runs: pd.DataFrame) -> Any:
        return gates(runs).max(axis=2).min(axis=1) >= OPEN_GATE

    def as_in_the_paper(runs: pd.DataFrame) -> Any:
        return gates(runs)[:, [WHAT, WHERE], [LARGE, SMALL]].min(axis=1) >= OPEN_GATE

    return [
        evolves("binary", tables, binary, "post_sse", "post_ce"),
        evolves("the paper's assignment", tables, as_in_the_paper, "post_sse", "post_ce"),
    ]


@claim("B7", "Bullinaria Fig. 4b", "In the 36-unit expert, bias rates < etaIH < etaHO")
def rates_rank(tables: Tables) -> list[Part]:
    """Under each cost, in the runs that use that expert, etaIH over the larger bias rate and
    etaHO over etaIH are above 1. Under 1.25 counts as no difference."""
    parts = []
    for cost, name in COSTS.items():
        using = using_large_expert(runs(tables, f"post_{cost}"))
        size = expert_sizes(using)[LARGE]
        ih, bh, ho, bo = (np.log(using[f"eta_{rate}_{size}"]) for rate in ("ih", "bh", "ho", "bo"))
        for label, gap in [
            ("etaIH over biases", ih - np.maximum(bh, bo)),
            ("etaHO over etaIH", ho - ih),
        ]:
            parts.append(exceeds(f"{name}, {label}", mean(gap, 4).mapped(math.exp), 1, 1.25))
    return parts


@claim("B8", "Bullinaria Fig. 5", "Bottom right is fastest; the left corners are local minima")
def post_sigmoid_landscapes(tables: Tables) -> list[Part]:
    """Under each cost a point within 0.1 of the bottom right ties with the fastest, and each left
    corner is faster than all points 0.25 to 0.5 from it. Under 1.1 times counts as no faster."""
    parts = []
    for cost, name in COSTS.items():
        points = landscape(tables, f"post_{cost}")
        parts += [
            fastest_near(f"{name}, bottom right", points, 1, 0),
            local_minimum(f"{name}, top left", points, 0, 1),
            local_minimum(f"{name}, bottom left", points, 0, 0),
        ]
    return parts


@claim("B9", "Bullinaria 5.2", "Without gate swaps, more populations stick in a local minimum")
def swaps_help(tables: Tables) -> list[Part]:
    """A run is stuck unless "what" is mainly on the large expert and "where" mainly on another.
    The stuck share rises without swaps. Under 0.2 counts as no rise."""
    without, usual = (is_stuck(runs(tables, name)) for name in ("post_ce_no_swaps", "post_ce"))
    return [exceeds("rise in stuck share", difference_of_shares(without, usual), 0, 0.2)]


@claim("B10", "Bullinaria 5.2", "Gates learned by gradient descent tend to stick too", SUBSTITUTE)
def learned_gates_stick(tables: Tables) -> list[Part]:
    """Under each cost, most networks end stuck, in the sense of B9."""
    learned = tables["whatwhere/learned_gates"]
    return [
        exceeds(f"{name}, stuck share", share(is_stuck(learned[learned["cost"] == cost])), 0.5, 0.5)
        for cost, name in COSTS.items()
    ]


@claim("B11", "Bullinaria Fig. 6a", "Pre-sigmoid under SSE: modular is fastest, and evolves")
def pre_sigmoid_sse_is_modular(tables: Tables) -> list[Part]:
    """A point within 0.1 of the bottom right ties with the fastest; and most runs, more than
    without selection, reach a modularity of 0.8 both by their genes and by lesion."""
    return [
        fastest_near("bottom right", landscape(tables, "pre_sse"), 1, 0),
        evolves("modular", tables, is_modular_by_lesion_too, "pre_sse"),
    ]


@claim("B12", "Bullinaria Fig. 6b", "Under cross-entropy it is fastest near gates of (1, 0.6)")
def pre_sigmoid_ce_optimum(tables: Tables) -> list[Part]:
    """A point within 0.1 of g18(where) = 1, g18(what) = 0.6 ties with the fastest."""
    return [fastest_near("near (1, 0.6)", landscape(tables, "pre_ce"), 1, 0.6)]


@claim("B13", "Bullinaria 5.3", 'There both hidden-layer experts always do "what"; the rest varies')
def what_is_always_shared(tables: Tables) -> list[Part]:
    """A gate is used from 0.1. Both are used for "what" in over 80% of runs (one exception in 24
    fails it), and the runs differ from those without selection. Over 10% of runs depart from the
    commonest use of the other gates; under 20% counts as no variety."""
    used = gates(runs(tables, "pre_ce")) >= USED_GATE
    always = exceeds("both used, share of runs", share(used[:, WHAT, SMALL:].all(axis=1)), 0.8, 1)
    if not tables["whatwhere/controls"].set_index("experiment")["differs_from_drift"]["pre_ce"]:
        always = Part(f"{always.label} (as without selection)", always.estimate, False)
    rest = pd.Series(map(bytes, np.c_[used[:, WHAT, :SMALL], used[:, WHERE]]))
    return [always, exceeds("unusual runs", share(rest != rest.mode()[0]), 0.1, 0.2)]


@claim("B14", "Bullinaria 5.4", "Blocked order slows a distributed network, not a modular one")
def blocked_order_hurts_distributed(tables: Tables) -> list[Part]:
    """Pre-sigmoid cross-entropy, each case tuned. Blocked time over random is above 1.1 for equal
    gates (under 1.25 counts as no slower), and within 1.25 times either way for modular ones."""

    def slowing(architecture: str) -> Any:
        blocked = tuned_epochs(tables, "pre_ce_blocked", architecture)
        return ratio(blocked, tuned_epochs(tables, "pre_ce", architecture), tests=2)

    return [
        exceeds("distributed, blocked over random", slowing("centre"), 1.1, 1.25),
        equivalent("modular, blocked over random", slowing("bottom right"), 1 / 1.25, 1.25),
    ]


@claim("B15", "Bullinaria Fig. 7", "Evolution under blocked order has a less modular optimum")
def blocked_evolution_is_less_modular(tables: Tables) -> list[Part]:
    """The points tied with the fastest are less modular in Fig. 7b than in 7a, by over 0.1; and
    populations evolved blocked are less modular than the others (under 0.1 counts as no less)."""
    before, after = (
        landscape(tables, name).query("tied").eval("abs(where - what)")
        for name in ("pre_ce_then_blocked", "pre_ce_blocked")
    )
    fall = float(before.mean() - after.mean())
    networks = landscape(tables, "pre_ce_blocked")["networks"].iloc[0]
    span = Estimate(fall, before.min() - after.max(), before.max() - after.min(), networks)
    usual, blocked = (runs(tables, name)["modularity"] for name in ("pre_ce", "pre_ce_blocked"))
    return [
        exceeds("fall in evolved modularity", difference(usual, blocked), 0, 0.1),
        Part("fall in the optimum's modularity, and its range over ties", span, fall > 0.1),
    ]


@claim("B16", "Bullinaria 5.5", "Both tasks at once: post-sigmoid is modular; pre depends on cost")
def spatial_cross_talk(tables: Tables) -> list[Part]:
    """Most post-sigmoid runs are modular, more than without selection; and pre-sigmoid runs are
    more modular under SSE than under cross-entropy (under 0.1 counts as no more)."""
    sse, ce = (runs(tables, f"spatial_pre_{cost}")["modularity"] for cost in COSTS)
    return [
        evolves("post-sigmoid modular", tables, is_modular, "spatial_post_ce"),
        exceeds("pre-sigmoid modularity, SSE less cross-entropy", difference(sse, ce), 0, 0.1),
    ]
