"""The claims of Bullinaria (2002) about gates on the experts' net inputs: section 5.3."""

from modulab.drawing.words import COSTS
from modulab.evidence.claim import Claim, Findings, Tables, if_it_matters
from modulab.evidence.estimates import share
from modulab.evidence.parts import HOLDS, Part, sometimes
from modulab.evidence.wording import SHARE, count_of
from modulab.whatwhere.claims import outcomes
from modulab.whatwhere.claims.landscapes import Pools
from modulab.whatwhere.claims.samples import (
    ALWAYS,
    ASSUMED,
    MOST,
    Outcome,
    above_drift,
    drift,
    of_runs,
    share_of,
)

# The three arrangements that the paper sometimes saw.
VARIANTS: dict[str, Outcome] = {
    'the expert with no hidden layer does "where" alone': outcomes.linear_expert_does_where_alone,
    'the small expert helps it with "where"': outcomes.small_expert_helps_with_where,
    'the expert with no hidden layer helps with "what"': outcomes.linear_expert_helps_with_what,
}


def _sse_is_modular(tables: Tables) -> Findings:
    """B11: the fastest point of Fig. 6a, and the share of runs that act as modular ones."""
    fastest = Pools(tables, "pre_sse").fastest_at(
        COSTS["sse"], "the modular corner at the bottom right", where=1, what=0
    )

    def evolves(outcome: Outcome) -> Part:
        return share_of(
            label="under SSE, most runs evolve to be modular",
            finding="{} of runs evolve to be modular, judged by the damage that removing an expert "
            "does where gates are not all-or-none",
            sample=of_runs(tables, "pre_sse", outcome),
            bar=above_drift(MOST, outcomes.is_modular(drift(tables, "pre_sse"))),
        )

    by_lesion = evolves(outcomes.acts_modular)
    by_gates = evolves(outcomes.is_modular)
    qualifier = (
        f"judged by the gates alone, {count_of(by_gates.samples[0].values)} runs are modular"
    )
    turns_on = if_it_matters("judging partly open gates by lesion", by_lesion, by_gates)
    return Findings([fastest, by_lesion], [qualifier], turns_on)


def _cross_entropy_optimum(tables: Tables) -> Findings:
    pools = Pools(tables, "pre_ce")
    return Findings([pools.fastest_at(COSTS["ce"], "the paper's (1, 0.6)", where=1, what=0.6)])


def _what_is_always_shared(tables: Tables) -> Findings:
    """B13: the experts that runs use, under cross-entropy."""
    always = share_of(
        label='both experts with hidden units nearly always do "what"',
        finding='both experts with hidden units do "what" in {} of runs',
        sample=of_runs(tables, "pre_ce", outcomes.shares_what),
        bar=ALWAYS,
    )
    parts = [always]
    for words, outcome in VARIANTS.items():
        part = Part(
            label=f"sometimes {words}",
            finding=f"{words} in {{}} of runs",
            scale=SHARE,
            rule=sometimes(),
            estimator=share,
            samples=(of_runs(tables, "pre_ce", outcome),),
        )
        parts.append(part)
    by_drift = count_of(outcomes.shares_what(drift(tables, "pre_ce")))
    qualifier = f'with no selection at all, both experts are used for "what" in {by_drift} runs'
    has_exceptions = always.outcome == HOLDS and always.estimate.value < 1
    turns_on = [f'taking {ALWAYS:.0%} of runs for "always"'] if has_exceptions else []
    return Findings(parts, [qualifier], turns_on)


CLAIMS = [
    Claim(
        id="B11",
        figure="Bullinaria Fig. 6a",
        topic="pre-sigmoid gates under SSE",
        statement="With pre-sigmoid gates under SSE, the modular corner is still the fastest, and "
        "modularity evolves",
        criterion="The map's fastest point is within 0.25 of the bottom right in 95% of resamples "
        "of the pools; and most runs, more than without selection, reach a modularity of 0.8: by "
        "their gates if those are binary, and otherwise by lesion.",
        rests_on=ASSUMED,
        shown_in="bullinaria/fig6",
        judge=_sse_is_modular,
    ),
    Claim(
        id="B12",
        figure="Bullinaria Fig. 6b",
        topic="the fastest pre-sigmoid gates under cross-entropy",
        statement="With pre-sigmoid gates under cross-entropy, learning is fastest where the "
        '18-unit expert has about all of "where" and 0.6 of "what"',
        criterion="The map's fastest point is within 0.25 of g18(where) = 1, g18(what) = 0.6 in "
        "95% of resamples of the pools.",
        rests_on=ASSUMED,
        shown_in="bullinaria/fig6",
        judge=_cross_entropy_optimum,
    ),
    Claim(
        id="B13",
        figure="Bullinaria 5.3",
        topic="the evolved pre-sigmoid gates under cross-entropy",
        statement="With pre-sigmoid gates under cross-entropy, the two experts with hidden units "
        'always evolve to share "what". The third sometimes does "where" alone, sometimes has the '
        '18-unit expert\'s help, and sometimes helps with "what"',
        criterion='An expert is used from a gate of 0.1. Both are used for "what" in 80% of runs; '
        "and each of the three variants is seen in some run.",
        rests_on=ASSUMED,
        shown_in="supplementary/final_gates",
        judge=_what_is_always_shared,
    ),
]
