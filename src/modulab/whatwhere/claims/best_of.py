"""Setting the best of some architectures against the best of others, without counting luck."""

import numpy as np

from modulab.evidence.estimates import Estimate, paired_ratio
from modulab.evidence.parts import Part, Sample
from modulab.evidence.wording import RATIO
from modulab.whatwhere.claims.samples import SLOWER


def _least_by_the_others(times: np.ndarray) -> np.ndarray:
    """[unit], from times[unit, choice]: each one's time at the choice that the others find fastest.

    A unit's own least time would include its luck. A single unit has no others, and gives that.
    """
    if len(times) == 1:
        return times.min(axis=1)
    others = times.sum(axis=0) - times
    return times[np.arange(len(times)), others.argmin(axis=1)]


def _ratio_of_bests(
    best_slow: np.ndarray, best_fast: np.ndarray, slow: np.ndarray, fast: np.ndarray
) -> Estimate:
    """From the two best times [..., unit], and all the times [..., unit, choice]."""
    estimate = paired_ratio(best_slow, best_fast)
    # Units that choose for each other are not independent, so that interval alone would show an
    # effect too often. The winner must also beat every rival, allowing for how it was picked.
    choices = fast.shape[-1]
    winner = fast.mean(axis=-2, keepdims=True).argmin(axis=-1, keepdims=True)
    winners_times = np.take_along_axis(fast, winner, axis=-1)
    against_each = paired_ratio(slow.swapaxes(-1, -2), winners_times.swapaxes(-1, -2), choices)
    return estimate._replace(low=np.minimum(estimate.low, against_each.low.min(axis=-1)))


def slower_at_best(label: str, finding: str, slow: Sample, fast: Sample) -> Part:
    """The part that says that even the best of `slow` takes longer than the best of `fast`.

    Both samples are from the same units, and their values are times[unit, choice].
    """
    best_slow = slow._replace(values=_least_by_the_others(slow.values))
    best_fast = fast._replace(values=_least_by_the_others(fast.values))
    return Part(label, finding, RATIO, SLOWER, _ratio_of_bests, (best_slow, best_fast, slow, fast))
