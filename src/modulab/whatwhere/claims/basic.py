"""The claims of Bullinaria (2002) about the basic network."""

from modulab.evidence.claim import Tables, claim
from modulab.evidence.estimates import difference_of_shares, paired_ratio, ratio
from modulab.evidence.parts import Part, Sample, above, below
from modulab.whatwhere.claims.landscapes import Pools, least_by_the_others
from modulab.whatwhere.claims.outcomes import (
    COSTS,
    SHARE_MARGIN,
    evolves,
    is_modular,
    of_runs,
    runs,
    shared_units,
    tuned_epochs,
)
from modulab.whatwhere.tables.landscapes import SAME_TIME

FIT = (
    "a fit, not a test: the default SSE targets of 0.05 and 0.95, and the 72 units, were chosen "
    "because the network then behaves as reported; targets of 0.1 and 0.9 give the opposite"
)


@claim(
    "B1",
    "Bullinaria 5.1",
    "Under SSE, the basic network evolves hardly any shared units",
    FIT,
    criterion="Mean modularity reaches 0.8 in most runs, and in more than without selection.",
)
def sse_is_modular(tables: Tables) -> list[Part]:
    return [evolves("modular", tables, is_modular, "basic_sse")]


@claim(
    "B2",
    "Bullinaria 5.1",
    "Under cross-entropy, nearly all its units evolve to be shared",
    criterion="In most runs, and in more than without selection, half the units are shared; "
    "and so are 80% of them.",
)
def cross_entropy_is_shared(tables: Tables) -> list[Part]:
    return [
        evolves("half shared", tables, lambda runs: shared_units(runs) >= 0.5, "basic_ce"),
        evolves("80% shared", tables, lambda runs: shared_units(runs) >= 0.8, "basic_ce"),
    ]


@claim(
    "B3",
    "Bullinaria 5.1",
    "Populations evolved under cross-entropy learn faster",
    criterion="Mean learning time under SSE is over 1.2 times that under cross-entropy, both "
    "with each cost's usual targets and with SSE's targets for both.",
)
def cross_entropy_is_faster(tables: Tables) -> list[Part]:
    sse = of_runs(tables, "epochs", "basic_sse")
    return [
        above(
            f"{targets}, SSE time over cross-entropy",
            SAME_TIME,
            ratio,
            sse,
            of_runs(tables, "epochs", name),
        )
        for targets, name in [
            ("usual targets", "basic_ce"),
            ("equal targets", "basic_ce_equal_targets"),
        ]
    ]


@claim(
    "B4",
    "Bullinaria 5.1",
    "More hidden units make modularity under SSE less sure",
    FIT,
    criterion="With more units, the share of modular runs falls by over 0.05.",
)
def more_units_less_modular(tables: Tables) -> list[Part]:
    usual, more = (of_runs(tables, is_modular, n) for n in ("basic_sse", "basic_sse_more_hidden"))
    return [above("fall in modular share", SHARE_MARGIN, difference_of_shares, usual, more)]


@claim(
    "B5",
    "Bullinaria Fig. 3",
    "What evolves is the landscape's fastest architecture",
    criterion="Under each cost, the landscape's mean time at the evolved architectures is "
    "within 1.2 times that at its fastest point.",
)
def evolution_finds_the_fastest(tables: Tables) -> list[Part]:
    parts = []
    for cost, name in COSTS.items():
        pools, final = Pools(tables, f"basic_{cost}"), runs(tables, f"basic_{cost}")
        evolved = pools.at(*final[["where_units", "what_units"]].to_numpy(float).T)
        label = f"{name}, evolved time over the fastest"
        parts.append(below(label, SAME_TIME, paired_ratio, evolved, pools.fastest()))
    return parts


@claim(
    "B17",
    "Bullinaria section 3",
    "Under SSE, the best split beats full distribution",
    FIT,
    criterion="With each tuned, the distributed network's mean time is over 1.2 times the "
    "best split's.",
)
def split_beats_distributed(tables: Tables) -> list[Part]:
    times = tuned_epochs(tables, "basic_sse")
    best = Sample("searches", least_by_the_others(times.filter(like="split").to_numpy()))
    distributed = Sample("searches", times["distributed"])
    return [
        above("distributed time over the best split", SAME_TIME, paired_ratio, distributed, best)
    ]
