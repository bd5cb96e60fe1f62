"""Why a claim has its verdict, in plain sentences that are made from its parts' numbers."""

import math
from collections.abc import Sequence

from modulab.evidence import wording
from modulab.evidence.parts import (
    DIRECTION,
    FAILS,
    HOLDS,
    LEAST_UNITS,
    OPEN,
    RARE,
    RESAMPLED,
    SOMETIMES,
    Part,
)

VERBS = {HOLDS: ("holds", "hold"), FAILS: ("fails", "fail"), OPEN: ("stays open", "stay open")}


def _digits(part: Part) -> int:
    return wording.digits_needed(part.estimate, part.rule.bars, part.scale)


def _bar(part: Part, bar: float) -> str:
    return wording.bar_amount(bar, part.scale, _digits(part))


def shown(part: Part) -> str:
    """The part's estimate and interval, as text."""
    return wording.format_estimate(part.estimate, part.rule.bars, part.scale)


def needs(part: Part) -> str:
    """What its interval has to do for the part to hold, such as "at least 80%"."""
    rule = part.rule
    if rule.kind == SOMETIMES:
        return "to be seen at all"
    if rule.kind == DIRECTION:
        return f"more than {_bar(part, rule.low)}"
    if rule.high == math.inf:
        return f"at least {_bar(part, rule.low)}"
    if rule.low == -math.inf:
        return f"at most {_bar(part, rule.high)}"
    return f"between {_bar(part, rule.low)} and {_bar(part, rule.high)}"


def finding(part: Part) -> str:
    """What the part found, as a clause with its value but no interval."""
    if part.runs == 0:
        return f"no {part.units} can show whether {part.label}"
    # Where the interval is quoted too, the value is written to match it.
    numbers = [part.estimate.value] if part.outcome == HOLDS else list(part.estimate)
    digits = wording.digits_needed(numbers, part.rule.bars, part.scale)
    amount = wording.amount(part.estimate.value, part.scale, digits)
    return amount.join(part.finding.rsplit("{}", 1))  # any earlier braces are in a user's label


def _interval(part: Part) -> str:
    low = wording.bare(part.estimate.low, part.scale, _digits(part))
    high = wording.amount(part.estimate.high, part.scale, _digits(part))
    if part.rule.kind == RESAMPLED:
        return f"{low} to {high} in nine of ten resamples"
    return f"plausibly {low} to {high}"


def _too_few(part: Part) -> str:
    return f"a part needs {LEAST_UNITS} {part.units}, and this run has {part.runs}"


def _shortfall(part: Part) -> str:
    """Why a part does not simply hold; empty if it does."""
    rule = part.rule
    if not part.has_enough_units:
        return _too_few(part)
    if part.is_small:
        return f"a small effect, since sizeable ones start at {_bar(part, rule.least_effect)}"
    if part.outcome == HOLDS:
        return ""
    at_most = f"at most {wording.amount(part.estimate.high, part.scale, _digits(part))}"
    if rule.kind == SOMETIMES and part.outcome == FAILS:
        return f"{at_most}, where {_bar(part, RARE)} would count"
    if rule.kind == SOMETIMES:
        return f"too few {part.units} to show that it is rare"
    if rule.kind == DIRECTION and part.outcome == FAILS:
        sizeable = f"a sizeable one starts at {_bar(part, rule.least_effect)}"
        return f"the claimed effect is not shown, and is {at_most}, where {sizeable}"
    if rule.kind == DIRECTION:
        return f"{_interval(part)}, so there may be no effect or a sizeable one"
    return f"{_interval(part)}, where the claim needs {needs(part)}"


def explained(part: Part) -> str:
    """What the part found, and in brackets why it does not simply hold."""
    shortfall = _shortfall(part)
    if not shortfall:
        return finding(part)
    if part.rule.kind == DIRECTION and part.estimate.value < part.rule.low:
        return f"{finding(part)}, which is the wrong way ({shortfall})"
    return f"{finding(part)} ({shortfall})"


def _about_the_parts(parts: Sequence[Part]) -> str:
    """Such as "one part holds: ...; two fail: ..., and ..."."""
    if not any(part.has_enough_units for part in parts):
        fewest = min(parts, key=lambda part: part.runs)
        return f"it stays open, since {_too_few(fewest)}: so far, {'; '.join(map(finding, parts))}"
    if len(parts) == 1:
        return f"it {VERBS[parts[0].outcome][0]}: {explained(parts[0])}"
    if len({part.outcome for part in parts}) == 1:
        subject = "both parts" if len(parts) == 2 else f"all {wording.spelled(len(parts))} parts"
        return f"{subject} {VERBS[parts[0].outcome][1]}: {'; '.join(map(explained, parts))}"

    clauses: list[str] = []
    for outcome, (singular, plural) in VERBS.items():
        own = [part for part in parts if part.outcome == outcome]
        if not own:
            continue
        noun, verb = ("part", singular) if len(own) == 1 else ("parts", plural)
        count = wording.spelled(len(own))
        opening = f"{count} {verb}" if clauses else f"{count} {noun} {verb}"
        # Of a long claim, the parts that simply hold are only counted.
        if outcome == HOLDS and len(own) > 2:
            small = [f", though {explained(part)}" for part in own if part.is_small]
            clauses.append(opening + "".join(small))
        else:
            clauses.append(f"{opening}: {', and '.join(map(explained, own))}")
    if not {HOLDS, FAILS} <= {part.outcome for part in parts}:
        clauses.append("with a part open, the claim as a whole is not settled")
    return "; ".join(clauses)


def _with_qualifiers(first: str, qualifiers: Sequence[str]) -> str:
    clauses = [first, "; ".join(qualifiers)] if qualifiers else [first]
    return " ".join(map(wording.sentence, clauses))


def reason(parts: Sequence[Part], qualifiers: Sequence[str] = ()) -> str:
    """One sentence on the parts, and a second with the qualifiers if there are any."""
    return _with_qualifiers(_about_the_parts(parts), qualifiers)


def reason_for_no_verdict(why: str, parts: Sequence[Part], qualifiers: Sequence[str] = ()) -> str:
    """As `reason`, where the parts were measured but may not be judged."""
    found = "; ".join(map(finding, parts))
    return _with_qualifiers(f"there is no verdict, since {why}, but here {found}", qualifiers)
