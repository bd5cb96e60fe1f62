"""The claims of Bullinaria (2002) about interference between the tasks: sections 5.4 and 5.5."""

from modulab.evidence import reasons
from modulab.evidence.claim import CITED, REMARK, Claim, Findings, Tables, if_it_matters
from modulab.evidence.estimates import paired_ratio
from modulab.evidence.parts import Part, Rule, Sample, between
from modulab.evidence.wording import RATIO, count_of
from modulab.plan.claims import SPATIAL_COSTS
from modulab.whatwhere.claims.landscapes import Pools
from modulab.whatwhere.claims.outcomes import acts_modular, is_modular
from modulab.whatwhere.claims.samples import (
    ALWAYS,
    ASSUMED,
    SLOWER,
    above_drift,
    column_of_runs,
    drift,
    less_modular,
    of_runs,
    runs,
    share_of,
)
from modulab.whatwhere.tables.landscapes import SAME_TIME

NO_SLOWER_OR_FASTER = between(1 / SAME_TIME, SAME_TIME)


def _blocking_slows_one_expert(tables: Tables) -> Findings:
    """B14: Fig. 7a's learning times over Fig. 6b's, in two corners."""
    # Both maps take their parameters from the same pools of runs, so their times are paired.
    random_order = Pools(tables, "pre_ce")
    blocked = Pools(tables, "pre_ce_then_blocked")

    def slowing(label: str, network: str, rule: Rule, where: float, what: float) -> Part:
        return Part(
            label=label,
            finding=f"{network} takes {{}} as long when the tasks come in blocks",
            scale=RATIO,
            rule=rule,
            estimator=paired_ratio,
            samples=(
                Sample("pools", blocked.time_at(where, what), "pools"),
                Sample("pools", random_order.time_at(where, what), "pools"),
            ),
        )

    slower = "blocked order slows the large expert when it does both tasks"
    distributed = "the distributed network, in which one expert does both tasks,"
    mixed = "a network that is distributed in another way, by equal gates,"
    one_expert = slowing(slower, distributed, SLOWER, where=0, what=0)
    equal_gates = slowing(slower, mixed, SLOWER, where=0.5, what=0.5)
    modular = slowing(
        "the modular network takes the same time in either order",
        "the modular network",
        NO_SLOWER_OR_FASTER,
        where=1,
        what=0,
    )
    choice = "taking one expert on both tasks for the distributed network"
    return Findings(
        [one_expert, modular],
        [reasons.finding(equal_gates)],
        if_it_matters(choice, one_expert, equal_gates),
    )


def _blocked_evolution_is_less_modular(tables: Tables) -> Findings:
    """B15: the gates of evolved runs, and those of each map's fastest region."""
    evolved = less_modular(
        label="gates evolved under blocked order are less modular",
        finding="evolving with the tasks in blocks lowers the gates' modularity by {}",
        more=column_of_runs(tables, "pre_ce", "modularity"),
        less=column_of_runs(tables, "pre_ce_blocked", "modularity"),
    )
    fastest = less_modular(
        label="with parameters evolved under blocked order, the fastest gates are less modular",
        finding="for the gates that learn fastest, the fall in modularity is {}",
        more=Pools(tables, "pre_ce_then_blocked").modularity_of_fastest_region(),
        less=Pools(tables, "pre_ce_blocked").modularity_of_fastest_region(),
    )
    return Findings([evolved, fastest])


def _both_tasks_at_once(tables: Tables) -> Findings:
    """B16: the spatial network's gates, after the sigmoid and before it."""

    def inevitable(sample: Sample) -> Part:
        return share_of(
            label="post-sigmoid gates nearly always evolve to be modular",
            finding="under cross-entropy {} of runs with post-sigmoid gates evolve to be modular",
            sample=sample,
            bar=above_drift(ALWAYS, is_modular(drift(tables, "spatial_post_ce"))),
        )

    post_sigmoid = inevitable(of_runs(tables, "spatial_post_ce", acts_modular))
    pre_sigmoid = less_modular(
        label="pre-sigmoid gates evolve to be more modular under SSE than under cross-entropy",
        finding="the modularity of pre-sigmoid gates is {} higher under SSE than under "
        "cross-entropy",
        more=column_of_runs(tables, "spatial_pre_sse", "modularity"),
        less=column_of_runs(tables, "spatial_pre_ce", "modularity"),
    )

    pre_sse = runs(tables, "spatial_pre_sse")
    how_modular = (
        f"with pre-sigmoid gates under SSE, {count_of(is_modular(pre_sse))} runs are modular by "
        f"their gates, and {count_of(acts_modular(pre_sse))} by the damage that removing an expert "
        "does"
    )
    parts = [post_sigmoid, pre_sigmoid]
    if tables.why_absent(SPATIAL_COSTS):
        under_sse = f"the study of post-sigmoid gates under SSE {tables.why_absent(SPATIAL_COSTS)}"
        return Findings(parts, [under_sse, how_modular])

    by_cost = tables[SPATIAL_COSTS]
    post_sse = Sample("spatial_costs", acts_modular(by_cost[by_cost["cost"] == "sse"]))
    under_sse = f"under SSE {count_of(post_sse.values)} runs with post-sigmoid gates are modular"
    choice = "testing post-sigmoid gates under cross-entropy"
    turns_on = if_it_matters(choice, post_sigmoid, inevitable(post_sse))
    return Findings(parts, [under_sse, how_modular], turns_on)


CLAIMS = [
    Claim(
        id="B14",
        kind=CITED,
        figure="Bullinaria 5.4",
        topic="the cost of blocked order",
        statement="Presenting the tasks in blocks slows a fully distributed network, but not a "
        "modular one (Jacobs, Jordan and Barto)",
        criterion="With Fig. 6b's parameters, the large expert doing both tasks is slower in "
        "blocked than in random order, where the least effect that counts is 1.2 times; and the "
        "bottom right corner's times are within 1.2 times of each other.",
        rests_on=ASSUMED,
        shown_in="bullinaria/fig7",
        judge=_blocking_slows_one_expert,
    ),
    Claim(
        id="B15",
        figure="Bullinaria Fig. 7",
        topic="evolution under blocked order",
        statement="Evolving with the tasks in blocks ends in a less modular architecture",
        criterion="Populations evolved under blocked order have less modular gates than those "
        "under random order; and the fastest 5% of points are less modular in Fig. 7b than in 7a. "
        "The least effect that counts is 0.1.",
        rests_on=ASSUMED,
        shown_in="bullinaria/fig7",
        judge=_blocked_evolution_is_less_modular,
    ),
    Claim(
        id="B16",
        kind=REMARK,
        figure="Bullinaria 5.5",
        topic="both tasks at once",
        statement="With both tasks done at once, post-sigmoid gates are bound to become modular, "
        "while pre-sigmoid gates depend on the cost as the basic network does",
        criterion="Under cross-entropy, 80% of post-sigmoid runs are modular, and more than "
        "without selection; and pre-sigmoid gates are more modular under SSE than under "
        "cross-entropy, where the least effect that counts is 0.1.",
        rests_on=ASSUMED,
        shown_in="supplementary/modularity",
        judge=_both_tasks_at_once,
    ),
]
