"""The claims of Bullinaria (2002) about gated networks."""

from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from modulab.evidence.claim import NotMeasured, Tables, claim
from modulab.evidence.estimates import (
    Estimate,
    difference,
    difference_of_shares,
    mean,
    ratio,
    share,
)
from modulab.evidence.parts import Part, Sample, above
from modulab.whatwhere.claims.landscapes import Pools
from modulab.whatwhere.claims.outcomes import (
    COSTS,
    MODULARITY_MARGIN,
    RATE_MARGIN,
    SHARE_MARGIN,
    USED_GATE,
    by_search,
    evolves,
    has_binary_gates,
    has_the_papers_assignment,
    is_modular,
    is_modular_by_lesion_too,
    is_stuck,
    of_runs,
    rate_steps,
    runs,
    shares_what,
    tuned_epochs,
)
from modulab.whatwhere.tables.gates import SMALL, WHAT, WHERE, gates, using_large_expert
from modulab.whatwhere.tables.landscapes import SAME_TIME

SUBSTITUTE = "a substitute learning rule"


def _less_modular(label: str, more: Sample, less: Sample) -> Part:
    return above(label, MODULARITY_MARGIN, lambda a, b: difference(a, b).within(-1, 1), more, less)


@claim(
    "B6",
    "Bullinaria Fig. 4a",
    'Post-sigmoid gates go binary: 36 units "what", 18 "where"',
    criterion="Over both costs, in most runs and in more than without selection, each task "
    "has a mean gate of 0.9; and each task's largest gate is on the paper's expert.",
)
def gates_go_binary(tables: Tables) -> list[Part]:
    return [
        evolves("binary", tables, has_binary_gates, "post_sse", "post_ce"),
        evolves("the paper's assignment", tables, has_the_papers_assignment, "post_sse", "post_ce"),
    ]


@claim(
    "B7",
    "Bullinaria Fig. 4b",
    "In the 36-unit expert, bias rates < etaIH < etaHO",
    criterion="Under each cost, in the runs that use that expert, etaIH is over 1.2 times the "
    "larger bias rate, and etaHO over 1.2 times etaIH, by geometric means.",
)
def rates_rank(tables: Tables) -> list[Part]:

    def geometric_mean(logarithms: np.ndarray) -> Estimate:
        return mean(logarithms, tests=4).exp()

    parts = []
    for cost, name in COSTS.items():
        if (using := using_large_expert(runs(tables, f"post_{cost}"))).empty:
            raise NotMeasured("no run uses the large expert")
        for label, step in rate_steps(using).items():
            parts.append(above(f"{name}, {label}", RATE_MARGIN, geometric_mean, Sample(cost, step)))
    return parts


@claim(
    "B8",
    "Bullinaria Fig. 5",
    "Bottom right is fastest; the left corners are local minima",
    criterion="A corner is the best point within 0.1 of it. Under each cost the bottom right "
    "is within 1.2 times the fastest time, and every point 0.25 to 0.5 from a left "
    "corner takes over 1.2 times as long as that corner.",
)
def post_sigmoid_landscapes(tables: Tables) -> list[Part]:
    parts = []
    for cost, name in COSTS.items():
        pools = Pools(tables, f"post_{cost}")
        parts += [
            pools.fastest_near(f"{name}, bottom right", 1, 0),
            pools.local_minimum(f"{name}, top left", 0, 1),
            pools.local_minimum(f"{name}, bottom left", 0, 0),
        ]
    return parts


@claim(
    "B9",
    "Bullinaria 5.2",
    "Without gate swaps, more populations stick in a local minimum",
    criterion='A run is stuck unless "what" is mainly on the large expert and "where" mainly '
    "on another. Over both costs, the stuck share rises by over 0.05 without swaps.",
)
def swaps_help(tables: Tables) -> list[Part]:
    without = of_runs(tables, is_stuck, "post_sse_no_swaps", "post_ce_no_swaps")
    usual = of_runs(tables, is_stuck, "post_sse", "post_ce")
    return [above("rise in stuck share", SHARE_MARGIN, difference_of_shares, without, usual)]


@claim(
    "B10",
    "Bullinaria 5.2",
    "Gates learned by gradient descent tend to stick too",
    SUBSTITUTE,
    criterion="Under each cost, over the tuning searches, most networks end stuck, in the "
    "sense of B9.",
)
def learned_gates_stick(tables: Tables) -> list[Part]:
    learned = tables["whatwhere/learned_gates"]
    stuck = by_search(learned, "cost", is_stuck(learned))
    return [
        above(f"{name}, stuck share", 0.5, share, Sample(cost, stuck[cost]))
        for cost, name in COSTS.items()
    ]


@claim(
    "B11",
    "Bullinaria Fig. 6a",
    "Pre-sigmoid under SSE: modular is fastest, and evolves",
    criterion="The best point within 0.1 of the bottom right is within 1.2 times the fastest "
    "time; and most runs, more than without selection, reach a modularity of 0.8 "
    "both by genes and by lesion.",
)
def pre_sigmoid_sse_is_modular(tables: Tables) -> list[Part]:
    return [
        Pools(tables, "pre_sse").fastest_near("bottom right", 1, 0),
        evolves("modular", tables, is_modular_by_lesion_too, "pre_sse"),
    ]


@claim(
    "B12",
    "Bullinaria Fig. 6b",
    "Under cross-entropy it is fastest near gates of (1, 0.6)",
    criterion="The best point within 0.1 of g18(where) = 1, g18(what) = 0.6 is within 1.2 "
    "times the fastest time.",
)
def pre_sigmoid_ce_optimum(tables: Tables) -> list[Part]:
    return [Pools(tables, "pre_ce").fastest_near("near (1, 0.6)", 1, 0.6)]


@claim(
    "B13",
    "Bullinaria 5.3",
    'There both hidden-layer experts always do "what"; the rest varies',
    criterion='A gate is used from 0.1. Both are used for "what" in over 80% of runs. Over '
    "10% of runs depart from the commonest use of the other gates. (Gates that "
    "merely drift would do both; the control shows whether these differ from them.)",
)
def what_is_always_shared(tables: Tables) -> list[Part]:

    def is_unusual(runs: pd.DataFrame) -> Any:
        used = gates(runs) >= USED_GATE
        rest = pd.Series(map(bytes, np.c_[used[:, WHAT, :SMALL], used[:, WHERE]]))
        return rest != rest.mode()[0]

    return [
        above("both used, share of runs", 0.8, share, of_runs(tables, shares_what, "pre_ce")),
        above("unusual runs", 0.1, share, of_runs(tables, is_unusual, "pre_ce")),
    ]


@claim(
    "B14",
    "Bullinaria 5.4",
    "Blocked order slows a distributed network, not a modular one",
    criterion="Pre-sigmoid cross-entropy, each case tuned. With equal gates, blocked order "
    "takes over 1.2 times as long as random order. With modular gates, it is within "
    "1.2 times either way.",
)
def blocked_order_hurts_distributed(tables: Tables) -> list[Part]:

    def times(architecture: str) -> tuple[Sample, ...]:
        return tuple(
            Sample(n, tuned_epochs(tables, n)[architecture]) for n in ("pre_ce_blocked", "pre_ce")
        )

    slowing = partial(ratio, tests=2)
    return [
        above("distributed, blocked over random", SAME_TIME, slowing, *times("centre")),
        Part(
            "modular, blocked over random", 1 / SAME_TIME, SAME_TIME, slowing, times("bottom right")
        ),
    ]


@claim(
    "B15",
    "Bullinaria Fig. 7",
    "Evolution under blocked order has a less modular optimum",
    criterion="The fastest 5% of points are less modular in Fig. 7b than in 7a, and "
    "populations evolved blocked are less modular than the others, each by over "
    "0.1.",
)
def blocked_evolution_is_less_modular(tables: Tables) -> list[Part]:
    evolved = (of_runs(tables, "modularity", name) for name in ("pre_ce", "pre_ce_blocked"))
    optima = (
        Pools(tables, n).optimum_modularity() for n in ("pre_ce_then_blocked", "pre_ce_blocked")
    )
    return [
        _less_modular("fall in evolved modularity", *evolved),
        _less_modular("fall in the optimum's modularity", *optima),
    ]


@claim(
    "B16",
    "Bullinaria 5.5",
    "Both tasks at once: post-sigmoid is modular; pre depends on cost",
    criterion="Most post-sigmoid runs are modular, more than without selection; and pre- "
    "sigmoid runs are more modular under SSE than under cross-entropy, by over 0.1.",
)
def spatial_cross_talk(tables: Tables) -> list[Part]:
    by_cost = (of_runs(tables, "modularity", f"spatial_pre_{cost}") for cost in COSTS)
    return [
        evolves("post-sigmoid modular", tables, is_modular, "spatial_post_ce"),
        _less_modular("pre-sigmoid modularity, SSE less cross-entropy", *by_cost),
    ]
