"""The claims of Portegys (2021).

The unit is the trial. A sentence that sums up a figure is tested on each trial's mean over that
figure's points, and any point that goes against it is named. Points beyond the author's ranges
are left out.
"""

from functools import partial

import numpy as np
import pandas as pd

from modulab.drawing.words import listed
from modulab.evidence.claim import REMARK, Claim, Findings, NotMeasured, Tables
from modulab.evidence.estimates import Estimate, mean
from modulab.evidence.parts import HOLDS, Part, Sample, at_least, direction
from modulab.evidence.wording import POINTS, SHARE, amount, digits_needed
from modulab.plan.claims import HISTORY_ALONE, TRIALS

MORPHOGNOSIS, LSTM = "morphognosis", "lstm"
NAMES = {MORPHOGNOSIS: "Morphognosis", LSTM: "the LSTM"}
SWEEPS = {"doors": "numbers of doors", "mazes": "numbers of mazes", "length": "maze lengths"}
POINT_NAMES = {"doors": "{} doors", "mazes": "{} mazes", "length": "length {}"}

NEARLY_ALL, MOST = 0.95, 0.5
LEAST_GAIN = 0.05  # in a share of mazes
LEAST_FALL = 0.01  # in that share, for each added room
AVERAGING = "averaging over the figure's points"
EXACT = "the author's exact method"


def _rows(table: pd.DataFrame, learner: str, split: str, sweep: str | None) -> pd.DataFrame:
    """One learner's trials in one sweep, or in all three with their common centre counted once."""
    rows = table[(table["learner"] == learner) & (table["split"] == split) & ~table["extension"]]
    if sweep:
        rows = rows[rows["sweep"] == sweep]
    if rows.empty:
        raise NotMeasured(f"no trials of {NAMES.get(learner, learner)}")
    return rows.drop_duplicates(["doors", "mazes", "length", "seed"])


def _by_point(rows: pd.DataFrame, values: pd.Series) -> pd.DataFrame:
    """[seed, (sweep, value)], from a value for each row."""
    return rows.assign(cell=values).pivot(index="seed", columns=["sweep", "value"], values="cell")


def _solved(rows: pd.DataFrame) -> pd.DataFrame:
    """[seed, (sweep, value)]: the share of sequences with no wrong response."""
    return _by_point(rows, rows["correct"] / rows["total"])


def _trial_means(by_point: pd.DataFrame) -> tuple[Sample]:
    """Every point has the same seeds, so all samples of trials are resampled together."""
    return (Sample("trials", by_point.mean(axis=1, skipna=False).dropna(), "trials"),)


def _mean_share(values: np.ndarray) -> Estimate:
    return mean(values).within(0, 1)


def _mean_gain(values: np.ndarray) -> Estimate:
    return mean(values).within(-1, 1)


def _named(means: pd.Series, scale: str, bar: float) -> str:
    """Points' means by (sweep, value), as "79% at 2 doors and 93% at length 10"."""
    named = []
    for (sweep, value), number in zip(means.index, means, strict=True):
        digits = digits_needed([number], [bar], scale)
        named.append(f"{amount(number, scale, digits)} at {POINT_NAMES[sweep].format(value)}")
    return listed(named)


def _training(tables: Tables, learner: str, bar: float, how_many: str) -> Findings:
    """Whether the learner solves a share `bar` of its training mazes, in each figure."""
    name = NAMES[learner]
    parts = []
    for sweep, levels in SWEEPS.items():
        solved = _solved(_rows(tables[TRIALS], learner, "train", sweep))
        part = Part(
            label=f"across {levels}, {name} solves {how_many} of its training mazes",
            finding=f"across {levels} {name} solves {{}} of its training mazes",
            scale=SHARE,
            rule=at_least(bar),
            estimator=_mean_share,
            samples=_trial_means(solved),
        )
        parts.append(part)

    means = _solved(_rows(tables[TRIALS], learner, "train", None)).mean()
    if means.min() < bar:
        against = _named(means[means < bar], SHARE, bar)
        return Findings(parts, [f"against the claim, it solves only {against}"])
    if means.min() < 1:
        return Findings(parts, [f"its lowest score is {_named(means.nsmallest(1), SHARE, bar)}"])
    return Findings(parts)


def _lstm_is_perfect(tables: Tables) -> Findings:
    findings = _training(tables, LSTM, NEARLY_ALL, "nearly all")
    if any(part.outcome == HOLDS and part.estimate.value < 1 for part in findings.parts):
        return findings._replace(turns_on=[f'taking {NEARLY_ALL:.0%} for "perfect"'])
    return findings


def _points_against(gains: pd.DataFrame, what: str) -> list[str]:
    """A qualifier that names the points at which the mean gain is not positive, if any."""
    means = gains.mean()
    against = means[means <= 0]
    if against.empty:
        return []
    clause = f"against the claim, {what} is {_named(against, POINTS, 0)}"
    others = means[means > 0]
    if not others.empty:
        clause += f", while elsewhere it averages {amount(others.mean(), POINTS)}"
    return [clause]


def _lead(tables: Tables, sweep: str) -> Findings:
    """Whether Morphognosis solves more test mazes than the LSTM, over one figure."""
    morphognosis = _solved(_rows(tables[TRIALS], MORPHOGNOSIS, "test", sweep))
    lstm = _solved(_rows(tables[TRIALS], LSTM, "test", sweep))
    lead = morphognosis - lstm
    part = Part(
        label=f"across {SWEEPS[sweep]}, Morphognosis solves more test mazes than the LSTM",
        finding=f"across {SWEEPS[sweep]} Morphognosis leads the LSTM by {{}} in the percentage of "
        "test mazes solved",
        scale=POINTS,
        rule=direction(0, LEAST_GAIN),
        estimator=_mean_gain,
        samples=_trial_means(lead),
    )
    against = _points_against(lead, "the lead")
    is_saved_by_the_mean = bool(against) and part.outcome == HOLDS
    return Findings([part], against, [AVERAGING] if is_saved_by_the_mean else [])


def _length_hurts(tables: Tables) -> Findings:
    """P6: for each learner, each trial's slope of test mazes solved against their length."""
    parts = []
    qualifiers = []
    for learner, name in NAMES.items():
        solved = _solved(_rows(tables[TRIALS], learner, "test", "length"))
        lengths = solved.columns.get_level_values("value").to_numpy(float)
        if len(lengths) < 2:
            raise NotMeasured("it has only one length of maze")
        slopes, _ = np.polyfit(lengths, solved.dropna().to_numpy().T, deg=1)
        part = Part(
            label=f"{name} solves fewer test mazes as they grow longer",
            finding=f"each added room lowers {name}'s percentage of test mazes solved by {{}}",
            scale=POINTS,
            rule=direction(0, LEAST_FALL),
            estimator=partial(mean, least_spread=LEAST_FALL / 10),
            samples=(Sample("trials", -slopes, "trials"),),
        )
        parts.append(part)

        steps = solved.mean().sort_index().diff()
        if (steps > 0).any():
            rises = _named(steps[steps > 0], POINTS, 0)
            qualifiers.append(f"against the claim, {name} gains {rises} over the length before")
    return Findings(parts, qualifiers)


def _second_network_helps(tables: Tables) -> Findings:
    """P7: Morphognosis against its history network alone, on the same trials."""
    both = _rows(tables[TRIALS], MORPHOGNOSIS, "test", None)
    alone = _rows(tables[HISTORY_ALONE], "history alone", "test", None)

    def wrong_entries(rows: pd.DataFrame) -> pd.DataFrame:
        return _by_point(rows, rows["entry_errors"] / rows["entry_rooms"])

    gain = _solved(both) - _solved(alone)
    fewer_errors = Part(
        label="the second network leaves fewer errors in the entry rooms of test mazes",
        finding="the second network lowers the percentage of entry rooms answered wrongly by {}",
        scale=POINTS,
        rule=direction(0, LEAST_GAIN),
        estimator=_mean_gain,
        samples=_trial_means(wrong_entries(alone) - wrong_entries(both)),
    )
    higher_score = Part(
        label="the second network raises the share of test mazes solved",
        finding="the second network's gain in the percentage of test mazes solved is {}",
        scale=POINTS,
        rule=direction(0, LEAST_GAIN),
        estimator=_mean_gain,
        samples=_trial_means(gain),
    )
    errors = (
        f"entry rooms have {both['entry_errors'].sum():,} errors with the second network, "
        f"and {alone['entry_errors'].sum():,} without"
    )
    return Findings(
        [fewer_errors, higher_score], [errors, *_points_against(gain, "its gain in mazes solved")]
    )


def _lead_claim(id: str, sweep: str, figure: int) -> Claim:
    """Return P3, P4 or P5, which differ only in their sweep."""
    return Claim(
        id=id,
        figure=f"Portegys Fig. {figure}",
        topic=f"Morphognosis's lead across {SWEEPS[sweep]}",
        statement=f"Across {SWEEPS[sweep]}, Morphognosis beats the LSTM on test mazes",
        criterion="Averaged over the figure's points, it solves more test mazes than the LSTM in "
        "the same trials. The least effect that counts is 5 points.",
        rests_on=EXACT,
        shown_in=f"portegys/fig{figure}",
        judge=partial(_lead, sweep=sweep),
    )


CLAIMS = [
    Claim(
        id="P1",
        figure="Portegys Figs 3, 5, 7",
        topic="the LSTM's training score",
        statement="The LSTM is perfect on its training mazes",
        criterion="Averaged over each figure's points, it solves at least 95% of them.",
        rests_on=EXACT,
        shown_in="portegys/fig7",
        judge=_lstm_is_perfect,
    ),
    Claim(
        id="P2",
        figure="Portegys Figs 3, 5, 7",
        topic="Morphognosis's training score",
        statement="Morphognosis does well on its training mazes",
        criterion="Averaged over each figure's points, it solves most of them.",
        rests_on=EXACT,
        shown_in="portegys/fig3",
        judge=partial(_training, learner=MORPHOGNOSIS, bar=MOST, how_many="most"),
    ),
    _lead_claim("P3", "doors", figure=4),
    _lead_claim("P4", "mazes", figure=6),
    _lead_claim("P5", "length", figure=8),
    Claim(
        id="P6",
        figure="Portegys Fig. 8",
        topic="the effect of longer mazes",
        statement="Both learners do worse on test mazes as the mazes grow longer",
        criterion="For each learner, the line fitted to a trial's scores falls with length. The "
        "least effect that counts is 1 point a room.",
        rests_on=EXACT,
        shown_in="portegys/fig8",
        judge=_length_hurts,
    ),
    Claim(
        id="P7",
        kind=REMARK,
        figure="Portegys section 4",
        topic="the use of the second network",
        statement="Morphognosis owes some of its success to a second network that sees only the "
        "current room, and so can answer an entry room met in a new context",
        criterion="Averaged over all points, and against the history network alone, it leaves "
        "fewer errors in the entry rooms of test mazes; and it solves more test mazes. The least "
        "effect that counts is 5 points.",
        rests_on=EXACT,
        shown_in="beyond/maze_ablations",
        judge=_second_network_helps,
    ),
]
