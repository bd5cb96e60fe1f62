"""The claims of Bullinaria (2002) about the basic network."""

import numpy as np

from modulab.drawing.words import COSTS
from modulab.evidence import reasons
from modulab.evidence.claim import CITED, Claim, Findings, NotMeasured, Tables, if_it_matters
from modulab.evidence.estimates import difference_of_shares, ratio
from modulab.evidence.parts import Part, Sample, in_resamples
from modulab.evidence.wording import PLAIN, POINTS, RATIO, SHARE, amount, count_of
from modulab.plan.claims import LITERAL
from modulab.whatwhere.claims.best_of import slower_at_best
from modulab.whatwhere.claims.landscapes import Pools
from modulab.whatwhere.claims.outcomes import NEARLY_ALL, is_modular, shares_nearly_all_units
from modulab.whatwhere.claims.readings import case_of
from modulab.whatwhere.claims.samples import (
    ASSUMED,
    MORE_RUNS,
    MOST,
    SLOWER,
    SSE_TARGETS,
    above_drift,
    column_of_runs,
    drift,
    of_runs,
    runs,
    share_of,
)
from modulab.whatwhere.measures.modularity import MODULAR

FIT = (
    "a fit, not a test: the default SSE targets of 0.05 and 0.95, and the 72 units, were chosen "
    "because the network then behaves as reported; targets of 0.1 and 0.9 give the opposite"
)


def _literal_reading(tables: Tables) -> str:
    """A qualifier on what evolves with our departures from the paper undone."""
    subject = "the paper read literally, with nothing fitted,"
    if tables.why_absent(LITERAL):
        return f"{subject} {tables.why_absent(LITERAL)}"
    try:
        sse = case_of(tables[LITERAL], "basic SSE")
        cross_entropy = case_of(tables[LITERAL], "basic CE")
    except NotMeasured:
        return f"{subject} has not been run for the basic network"
    return (
        f"{subject} gives {count_of(is_modular(sse))} modular runs under SSE, with a mean "
        f"modularity of {sse['modularity'].mean():.2f} against "
        f"{cross_entropy['modularity'].mean():.2f} under cross-entropy"
    )


def _sse_is_modular(tables: Tables) -> Findings:
    part = share_of(
        label="under SSE, most runs evolve to be modular",
        finding="under SSE {} of runs evolve to be modular",
        sample=of_runs(tables, "basic_sse", is_modular),
        bar=above_drift(MOST, is_modular(drift(tables, "basic_sse"))),
    )
    return Findings([part], [_literal_reading(tables)])


def _cross_entropy_is_shared(tables: Tables) -> Findings:
    """B2: the share of runs whose hidden units nearly all feed both tasks."""
    part = share_of(
        label="under cross-entropy, most runs share nearly all their hidden units",
        finding=f"under cross-entropy {{}} of runs share at least {NEARLY_ALL:.0%} of their hidden "
        "units between the tasks",
        sample=of_runs(tables, "basic_ce", shares_nearly_all_units),
        bar=above_drift(MOST, shares_nearly_all_units(drift(tables, "basic_ce"))),
    )
    return Findings([part])


def _cross_entropy_is_faster(tables: Tables) -> Findings:
    """B3: the ratio of learning times at each cost's own targets. Equal targets are a qualifier."""

    def slower_than(experiment: str, finding: str) -> Part:
        return Part(
            label="populations evolved under cross-entropy learn faster than under SSE",
            finding=finding,
            scale=RATIO,
            rule=SLOWER,
            estimator=ratio,
            samples=(
                column_of_runs(tables, "basic_sse", "epochs"),
                column_of_runs(tables, experiment, "epochs"),
            ),
        )

    def capped(experiment: str) -> str:
        return amount(1 - runs(tables, experiment)["mastered"].mean(), SHARE)

    own_targets = slower_than(
        "basic_ce",
        "populations evolved under SSE take {} as long to learn as those under cross-entropy, "
        "each with its own targets",
    )
    equal_targets = slower_than(
        "basic_ce_equal_targets", "with SSE's targets for both, they take {} as long"
    )
    qualifier = (
        f"{reasons.finding(equal_targets)}, and the cap on epochs stops {capped('basic_sse')} of "
        f"networks under SSE and {capped('basic_ce_equal_targets')} under cross-entropy"
    )
    turns_on = if_it_matters("giving each cost its own targets", own_targets, equal_targets)
    return Findings([own_targets], [qualifier], turns_on)


def _more_units_less_modular(tables: Tables) -> Findings:
    """B4: the share of modular runs, with the paper's units and with more."""
    usual = of_runs(tables, "basic_sse", is_modular)
    more = of_runs(tables, "basic_sse_more_hidden", is_modular)
    part = Part(
        label="with more hidden units, fewer runs under SSE are modular",
        finding="more hidden units lower the percentage of modular runs by {}",
        scale=POINTS,
        rule=MORE_RUNS,
        estimator=difference_of_shares,
        samples=(usual, more),
    )
    counts = (
        f"{count_of(usual.values)} runs are modular with the paper's units, "
        f"and {count_of(more.values)} with more"
    )
    return Findings([part], [counts])


def _shared_units(pools: Pools) -> np.ndarray:
    """[point]: how many units feed both tasks. The map runs up to all of them on each axis."""
    return pools.where + pools.what - pools.what.max()


def _fastest_against_evolved(tables: Tables, pools: Pools, cost: str) -> str:
    """Return a qualifier that sets a map's fastest point beside the evolved mean."""
    evolved = runs(tables, pools.name)
    what = pools.what[pools.fastest]
    where = pools.where[pools.fastest]
    return (
        f'under {cost} the fastest network has {what:g} units for "what" and {where:g} for '
        '"where", and evolved ones average '
        f"{evolved['what_units'].mean():.1f} and {evolved['where_units'].mean():.1f}"
    )


def _fastest_is_what_evolves(tables: Tables) -> Findings:
    """B5: the fastest point of each map in Fig. 3, over resamples of its pools."""
    sse = Pools(tables, "basic_sse")
    cross_entropy = Pools(tables, "basic_ce")
    # A task relies evenly on its units, so the overlap is the lesser of the two shared fractions.
    overlap = _shared_units(sse) / np.maximum(sse.where, sse.what)
    modular = sse.fastest_point_has(
        label="under SSE, the fastest network is modular",
        finding="under SSE the fastest network has a modularity of {}",
        scale=PLAIN,
        rule=in_resamples(low=MODULAR),
        quantity=(1 - overlap).round(6),
    )
    shared = cross_entropy.fastest_point_has(
        label="under cross-entropy, the fastest network shares nearly all its hidden units",
        finding="under cross-entropy the fastest network shares {} of its hidden units",
        scale=SHARE,
        rule=in_resamples(low=NEARLY_ALL),
        quantity=(_shared_units(cross_entropy) / cross_entropy.what.max()).round(6),
    )
    qualifiers = [
        _fastest_against_evolved(tables, sse, COSTS["sse"]),
        _fastest_against_evolved(tables, cross_entropy, COSTS["ce"]),
        "our usual targets under SSE were themselves chosen to make modularity evolve",
    ]
    return Findings([modular, shared], qualifiers, [SSE_TARGETS])


def _split_beats_distributed(tables: Tables) -> Findings:
    """B17: tuned learning times, with the tuning search as the unit."""
    tuned = tables["whatwhere/basic_sse/tuned"]
    times = tuned.pivot_table("epochs", index="search", columns="architecture")
    # Some architectures may have had more searches than the rest.
    splits = [name for name in times.columns if name.startswith("split")]
    if not splits:
        raise NotMeasured("no split network was tuned")
    times = times[["distributed", *splits]].dropna()
    part = slower_at_best(
        label="under SSE, the best split network learns faster than the fully distributed one",
        finding="under SSE the fully distributed network takes {} as long to learn as the best "
        "split one",
        slow=Sample("searches", times[["distributed"]].to_numpy(), "tuning searches"),
        fast=Sample("searches", times[splits].to_numpy(), "tuning searches"),
    )
    return Findings([part])


CLAIMS = [
    Claim(
        id="B1",
        fitted=(SSE_TARGETS,),
        figure="Bullinaria 5.1",
        topic="modularity under SSE",
        statement="Under SSE, the basic network evolves to be modular, with hardly any hidden "
        "units shared",
        criterion="Mean modularity reaches 0.8 in most runs, and in more than without selection.",
        rests_on=FIT,
        shown_in="supplementary/basic_runs",
        judge=_sse_is_modular,
    ),
    Claim(
        id="B2",
        figure="Bullinaria 5.1",
        topic="shared units under cross-entropy",
        statement="Under cross-entropy, the basic network evolves to share nearly all its hidden "
        "units",
        criterion="At least 80% of the units are shared in most runs, and in more than without "
        "selection.",
        rests_on=ASSUMED,
        shown_in="supplementary/basic_runs",
        judge=_cross_entropy_is_shared,
    ),
    Claim(
        id="B3",
        figure="Bullinaria 5.1",
        topic="faster learning under cross-entropy",
        statement="Basic networks evolved under cross-entropy learn faster than those under SSE",
        criterion="With each cost's own targets, the mean learning time is longer under SSE. The "
        "least effect that counts is 1.2 times.",
        rests_on=ASSUMED,
        shown_in="bullinaria/fig3",
        judge=_cross_entropy_is_faster,
    ),
    Claim(
        id="B4",
        fitted=(SSE_TARGETS, "the larger number of hidden units"),
        figure="Bullinaria 5.1",
        topic="the effect of more hidden units",
        statement="More hidden units can make modularity under SSE less sure to evolve",
        criterion="With more units, a smaller share of runs is modular. The least effect that "
        "counts is 5 points.",
        rests_on=FIT,
        shown_in="supplementary/basic_runs",
        judge=_more_units_less_modular,
    ),
    Claim(
        id="B5",
        figure="Bullinaria Fig. 3",
        topic="the fastest basic networks",
        statement="The basic networks that learn fastest are those that evolve: modular under SSE, "
        "and shared under cross-entropy",
        criterion="In 95% of resamples of the pools, the map's fastest point has a modularity of "
        "0.8 under SSE; and it shares 80% of its units under cross-entropy.",
        rests_on=ASSUMED,
        shown_in="bullinaria/fig3",
        judge=_fastest_is_what_evolves,
    ),
    Claim(
        id="B17",
        kind=CITED,
        fitted=(SSE_TARGETS,),
        figure="Bullinaria section 3",
        topic="split against distributed networks",
        statement="Under SSE, a basic network split into modules learns better than a fully "
        "distributed one (Rueckl, Cave and Kosslyn)",
        criterion="With each tuned, the distributed network's mean learning time is longer than "
        "the best split's. The least effect that counts is 1.2 times.",
        rests_on=FIT,
        shown_in="supplementary/tuned",
        judge=_split_beats_distributed,
    ),
]
