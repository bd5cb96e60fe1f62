"""The claims of Bullinaria (2002) about gates on the experts' outputs: section 5.2."""

from collections import Counter

import numpy as np
import pandas as pd

from modulab.drawing.words import COSTS
from modulab.evidence.claim import REMARK, Claim, Findings, NotMeasured, Tables, if_it_matters
from modulab.evidence.estimates import (
    Estimate,
    average,
    difference_of_shares,
    paired_difference_of_shares,
)
from modulab.evidence.parts import Part, Sample
from modulab.evidence.wording import POINTS, SHARE, amount, count_of
from modulab.plan.claims import LITERAL
from modulab.whatwhere.claims import outcomes
from modulab.whatwhere.claims.landscapes import NEAR, Pools
from modulab.whatwhere.claims.readings import case_of
from modulab.whatwhere.claims.samples import (
    ASSUMED,
    MORE_RUNS,
    MOST,
    above_drift,
    drift,
    of_runs,
    runs,
    share_of,
)
from modulab.whatwhere.tables.gates import (
    LARGE,
    SMALL,
    WHAT,
    WHERE,
    gates,
    large_expert,
    small_expert,
    using_large_expert,
)

OUR_COST = "reading Fig. 4 as cross-entropy"
OUR_DEPARTURES = "our departures from the paper"
OUR_RULE = "our rule for learning the gates"


def _has_the_next_commonest_assignment(evolved: pd.DataFrame) -> np.ndarray:
    """[run]: whether its main experts are the commonest pair other than the paper's."""
    pairs = [(what, where) for what, where in outcomes.main_experts(evolved)]
    others = Counter(pair for pair in pairs if pair != (LARGE, SMALL))
    commonest = max(others, key=lambda pair: others[pair], default=None)
    return np.array([pair == commonest for pair in pairs])


def _gate_parts(tables: Tables, experiment: str) -> list[Part]:
    """B6's two parts. Without selection the cost plays no role, so one control serves both."""
    drifted = drift(tables, "post_ce")
    modular = share_of(
        label="most runs evolve gates that are binary and modular",
        finding="under cross-entropy {} of runs evolve gates that are all-or-none and modular",
        sample=of_runs(tables, experiment, outcomes.is_binary_and_modular),
        bar=above_drift(MOST, outcomes.is_binary_and_modular(drifted)),
    )

    papers = of_runs(tables, experiment, outcomes.has_the_papers_gates)
    next_commonest = of_runs(tables, experiment, _has_the_next_commonest_assignment)
    by_drift = Sample("drift", outcomes.has_the_papers_gates(drifted))
    # The paper's assignment has to beat whichever of these two is the commoner.
    is_drift_the_rival = np.mean(by_drift.values) > np.mean(next_commonest.values)
    rival = "its share without selection" if is_drift_the_rival else "the next commonest"
    commonest = Part(
        label="the paper's assignment of tasks to experts is the commonest",
        finding=f"the paper's assignment of tasks to experts, seen in {count_of(papers.values)} "
        f"runs, leads {rival} by {{}}",
        scale=POINTS,
        rule=MORE_RUNS,
        estimator=difference_of_shares if is_drift_the_rival else paired_difference_of_shares,
        samples=(papers, by_drift if is_drift_the_rival else next_commonest),
    )
    return [modular, commonest]


def _if_any_part_differs(choice: str, ours: list[Part], otherwise: list[Part]) -> list[str]:
    for our_part, other_part in zip(ours, otherwise, strict=True):
        if if_it_matters(choice, our_part, other_part):
            return [choice]
    return []


def _gates_go_binary(tables: Tables) -> Findings:
    """B6: judged under cross-entropy, with SSE's counts as a qualifier."""
    parts = _gate_parts(tables, "post_ce")
    sse = runs(tables, "post_sse")
    qualifier = (
        "the paper names no cost function, and under SSE "
        f"{count_of(outcomes.is_binary_and_modular(sse))} runs are all-or-none and modular, "
        f"{np.count_nonzero(outcomes.has_the_papers_gates(sse))} of them with its assignment"
    )
    turns_on = _if_any_part_differs(OUR_COST, parts, _gate_parts(tables, "post_sse"))
    return Findings(parts, [qualifier], turns_on)


def _rate_parts(using: pd.DataFrame) -> list[Part]:
    """B7's two parts, from the runs that use the large expert."""
    units = "runs that use the large expert"
    in_order = share_of(
        label="in most runs, the bias rates are lowest and the hidden-to-output rate highest",
        finding="under cross-entropy {} of runs have the large expert's learning rates in the "
        "paper's order",
        sample=Sample("using", outcomes.has_rates_in_order(using), units),
        bar=MOST,
    )
    far_apart = share_of(
        label="in most runs, each rate is several times the one before",
        finding=f"{{}} of runs have each rate at least {outcomes.SEVERAL_TIMES} times the one "
        "before",
        sample=Sample("using", outcomes.has_rates_several_times_apart(using), units),
        bar=MOST,
    )
    return [in_order, far_apart]


def _rates_read_literally(tables: Tables, ours: list[Part]) -> Findings:
    """What B7 gains from the runs in which our departures from the paper are undone."""
    subject = "the paper read literally"
    if tables.why_absent(LITERAL):
        return Findings([], [f"{subject} {tables.why_absent(LITERAL)}"])
    try:
        using = using_large_expert(case_of(tables[LITERAL], "post CE"))
    except NotMeasured:
        return Findings([], [f"{subject} has not been run with post-sigmoid gates"])
    qualifier = (
        f"with {subject}, each rate is at least {outcomes.SEVERAL_TIMES} times the one before in "
        f"{count_of(outcomes.has_rates_several_times_apart(using))} runs"
    )
    return Findings([], [qualifier], _if_any_part_differs(OUR_DEPARTURES, ours, _rate_parts(using)))


def _rates_rank(tables: Tables) -> Findings:
    """B7: judged under cross-entropy, with SSE and the literal reading as qualifiers."""
    cross_entropy = using_large_expert(runs(tables, "post_ce"))
    sse = using_large_expert(runs(tables, "post_sse"))
    qualifiers = []
    if not cross_entropy.empty:
        steps = outcomes.rate_steps(cross_entropy)
        first = np.exp(steps["etaIH over biases"].median())
        second = np.exp(steps["etaHO over etaIH"].median())
        qualifiers.append(
            f"at the median, the input-to-hidden rate is {first:.2f} times the larger bias rate, "
            f"and the hidden-to-output rate {second:.2f} times the input-to-hidden one"
        )
    qualifiers.append(
        "the paper names no cost function, and under SSE the order shows in "
        f"{count_of(outcomes.has_rates_in_order(sse))} runs"
    )
    parts = _rate_parts(cross_entropy)
    turns_on = _if_any_part_differs(OUR_COST, parts, _rate_parts(sse))
    literal = _rates_read_literally(tables, parts)
    return Findings(parts, [*qualifiers, *literal.qualifiers], [*turns_on, *literal.turns_on])


def _corners(tables: Tables) -> Findings:
    """B8: three corners of each map in Fig. 5."""
    parts = []
    for cost, name in COSTS.items():
        pools = Pools(tables, f"post_{cost}")
        reversed_roles = f"under {name}, the top left corner (the experts' roles reversed)"
        one_expert = f"under {name}, the bottom left corner (both tasks on the large expert)"
        parts += [
            pools.fastest_at(name, "the modular corner at the bottom right", where=1, what=0),
            pools.local_minimum(reversed_roles, where=0, what=1),
            pools.local_minimum(one_expert, where=0, what=0),
        ]
    return Findings(parts)


def _rise_over_both_costs(
    sse_without: np.ndarray, sse: np.ndarray, ce_without: np.ndarray, ce: np.ndarray
) -> Estimate:
    """The costs weigh the same, since each may have its own number of runs."""
    return average([difference_of_shares(sse_without, sse), difference_of_shares(ce_without, ce)])


def _swaps_help(tables: Tables) -> Findings:
    """B9: the share of stuck runs without swaps, less that with them."""
    samples = []
    counts = []
    for cost, name in COSTS.items():
        without_swaps = of_runs(tables, f"post_{cost}_no_swaps", outcomes.is_stuck)
        with_swaps = of_runs(tables, f"post_{cost}", outcomes.is_stuck)
        samples += [without_swaps, with_swaps]
        counts.append(
            f"under {name} {count_of(without_swaps.values)} stick without swaps, "
            f"and {count_of(with_swaps.values)} with them"
        )
    part = Part(
        label="without swaps of gates, more populations stick",
        finding="leaving out the mutation that swaps gates raises the percentage of populations "
        "that stick by {}",
        scale=POINTS,
        rule=MORE_RUNS,
        estimator=_rise_over_both_costs,
        samples=tuple(samples),
    )
    return Findings([part], counts)


def _ends_in_a_left_corner(networks: pd.DataFrame) -> np.ndarray:
    """[network]: "where" is on the large expert, and "what" on one expert with hidden units."""
    small = gates(networks)[:, :, small_expert(networks)]
    large = gates(networks)[:, :, large_expert(networks)]
    is_left = large[:, WHERE] >= 1 - NEAR
    is_top_or_bottom = np.maximum(small[:, WHAT], large[:, WHAT]) >= 1 - NEAR
    return is_left & is_top_or_bottom


def _learned_gates_stick(tables: Tables) -> Findings:
    """B10: where learned gates end, with the tuning search as the unit."""
    networks = tables["whatwhere/learned_gates"]
    networks = networks.assign(
        in_corner=_ends_in_a_left_corner(networks),
        leans_left=gates(networks)[:, WHERE, large_expert(networks)] > 0.5,
    )
    parts = []
    qualifiers = ["the paper gives no rule for learning the gates, so ours is a substitute"]
    for cost, name in COSTS.items():
        own = networks[networks["cost"] == cost]
        part = share_of(
            label=f"under {name}, most networks that learn their gates end in a left corner",
            finding=f"under {name} {{}} of networks that learn their gates end in one of the "
            'paper\'s two local minima, with "where" on the large expert',
            sample=Sample(cost, own.groupby("search")["in_corner"].mean(), "tuning searches"),
            bar=MOST,
        )
        parts.append(part)
        only_leaning = (own["leans_left"] & ~own["in_corner"]).mean()
        if only_leaning >= MORE_RUNS.least_effect:
            qualifiers.append(
                f"under {name} another {amount(only_leaning, SHARE)} lean that way, "
                'with "where" mainly on the large expert'
            )
    return Findings(parts, qualifiers, [OUR_RULE])


CLAIMS = [
    Claim(
        id="B6",
        figure="Bullinaria Fig. 4a",
        topic="the evolved post-sigmoid gates",
        statement='Post-sigmoid gates evolve to give "what" to the 36-unit expert and "where" to '
        "the 18-unit one, with the other gates near zero",
        criterion="Under cross-entropy, most runs are modular with a mean gate of 0.9 for each "
        "task; and such gates with the paper's assignment are commoner than any other assignment. "
        "Both are commoner than without selection. The least effect that counts is 5 points.",
        rests_on=ASSUMED,
        shown_in="supplementary/final_gates",
        judge=_gates_go_binary,
    ),
    Claim(
        id="B7",
        figure="Bullinaria Fig. 4b",
        topic="the evolved learning rates",
        statement="In the 36-unit expert the biases evolve the lowest learning rates, the "
        "input-to-hidden rate is several times those, and the hidden-to-output rate several times "
        "that",
        criterion="Under cross-entropy, in most of the runs that use that expert, the larger bias "
        "rate < etaIH < etaHO; and in most of them each step is 3 times or more.",
        rests_on=ASSUMED,
        shown_in="supplementary/rates",
        judge=_rates_rank,
    ),
    Claim(
        id="B8",
        figure="Bullinaria Fig. 5",
        topic="the map of post-sigmoid gates",
        statement="Under either cost, post-sigmoid gates learn fastest in the modular corner at "
        "the bottom right, and both left corners are local minima",
        criterion="Under each cost, the map's fastest point is within 0.25 of the bottom right in "
        "95% of resamples of the pools; and the best point within 0.1 of each left corner is "
        "faster than the best that is 0.25 to 0.5 from it. The least effect that counts is "
        "1.2 times.",
        rests_on=ASSUMED,
        shown_in="bullinaria/fig5",
        judge=_corners,
    ),
    Claim(
        id="B9",
        figure="Bullinaria 5.2",
        topic="the need for swaps of gates",
        statement="Without a mutation that swaps gates, populations stick in a local minimum more "
        "easily",
        criterion='A run is stuck unless "what" is mainly on the large expert and "where" mainly '
        "on another. Averaged over both costs, more runs are stuck without swaps. The least effect "
        "that counts is 5 points.",
        rests_on=ASSUMED,
        shown_in="supplementary/final_gates",
        judge=_swaps_help,
    ),
    Claim(
        id="B10",
        kind=REMARK,
        figure="Bullinaria 5.2",
        topic="gates learned by gradient descent",
        statement="Gates that are learned by gradient descent tend to end in Fig. 5's local minima",
        criterion="Under each cost, over the tuning searches, most networks end within 0.25 of a "
        "left corner on each gate.",
        rests_on="a substitute learning rule",
        shown_in="supplementary/learned_gates",
        judge=_learned_gates_stick,
    ),
]
