"""The verdict on a claim that the settings declare, by the rules for the papers' directions."""

from functools import partial

import numpy as np
import pandas as pd

from modulab.drawing.words import case_words, key_words, learner_words, level_words, listed
from modulab.errors import InputError
from modulab.evidence import estimates, wording
from modulab.evidence.claim import OWN, Claim, Findings, NotMeasured, Tables
from modulab.evidence.parts import Part, Sample, direction
from modulab.evidence.rows import COLUMNS, PART_COLUMNS, measured_rows, unmeasured_row
from modulab.plan.comparisons import Comparison, Labels, label_text
from modulab.plan.tables import GENERIC

UNITS = {"mazes": "trials", "whatwhere": "runs"}
# The usual floor under the units' spread suits shares. A measure on a finer scale gets this part
# of its least effect, or it could never be settled.
SPREAD_PER_LEAST_EFFECT = 0.2


def refuse_absent_measure(comparison: Comparison, table: pd.DataFrame) -> None:
    """Raise an InputError that names the table's numeric results, unless the measure is one."""
    numbers = table.select_dtypes("number")
    numeric = [column for column in numbers if column not in comparison.not_results]
    claim = comparison.claim
    if claim.measure not in numeric:
        raise InputError(
            f"claims.{comparison.name}.measure: {claim.experiment} has no numeric column "
            f"{claim.measure!r} for these points; it has {', '.join(numeric)}"
        )


def _in_words(labels: Labels) -> str:
    """One side, such as "cost of a connection 0.001 and hidden units 18"."""
    words = []
    for key, text in labels.items():
        if key == "case":
            words.append(f"“{case_words(text)}”")
        elif key == "learner":
            words.append(learner_words(text))
        elif key == "level" and "factor" in labels:
            words.append(f"{key_words(labels['factor'])} {level_words(labels['factor'], text)}")
        elif key != "factor" or "level" not in labels:
            words.append(f"{key_words(key)} {level_words(key, text)}")
    return listed(words)


def _rows_with(table: pd.DataFrame, labels: Labels) -> pd.DataFrame:
    for column, text in labels.items():
        table = table[table[column].map(partial(label_text, column)) == text]
    return table


def _by_seed(rows: pd.DataFrame, measure: str, units: str) -> pd.Series:
    """Each seed's mean over one side's points. Points share seeds, so only these are units."""
    is_missing = ~np.isfinite(rows[measure])
    if is_missing.any():  # leaving those out could bias the rest
        raise NotMeasured(f"{measure} has no value in {wording.count_of(is_missing)} {units}")
    seed = "seed_in_run" if "seed_in_run" in rows else "seed"  # the latter is a label if varied
    return rows.groupby(seed)[measure].mean()


def _part(comparison: Comparison, higher: pd.Series, than: pd.Series) -> Part:
    """`higher` and `than` are each side's values, by seed."""
    claim = comparison.claim
    units = UNITS[comparison.study]
    least_spread = min(estimates.LEAST_SPREAD, SPREAD_PER_LEAST_EFFECT * claim.least)
    samples: tuple[Sample, ...]
    if higher.index.equals(than.index):
        estimator = partial(estimates.mean, least_spread=least_spread)
        samples = (Sample("both", (higher - than).to_numpy(), units),)
    else:
        estimator = partial(estimates.difference, least_spread=least_spread)
        samples = (
            Sample("higher", higher.to_numpy(), units),
            Sample("than", than.to_numpy(), units),
        )

    one, other = _in_words(comparison.higher), _in_words(comparison.than)
    digits = wording.digits_needed([higher.mean()], [than.mean()], wording.PLAIN)
    one_mean = wording.amount(higher.mean(), wording.PLAIN, digits)
    other_mean = wording.amount(than.mean(), wording.PLAIN, digits)
    return Part(
        label=f"the mean of {claim.measure} is higher with {one} than with {other}",
        finding=f"the mean of {claim.measure} is {one_mean} with {one} and {other_mean} with "
        f"{other}, a difference of {{}}",
        scale=wording.PLAIN,
        rule=direction(0, claim.least),
        estimator=estimator,
        samples=samples,
    )


def _judge(comparison: Comparison, tables: Tables) -> Findings:
    """Compare the measure on a claim's two sides, with the seed as the unit."""
    claim = comparison.claim
    table = tables[GENERIC + claim.experiment]
    units = UNITS[comparison.study]
    higher_rows = _rows_with(table, comparison.higher)
    than_rows = _rows_with(table, comparison.than)
    higher = _by_seed(higher_rows, claim.measure, units)
    than = _by_seed(than_rows, claim.measure, units)

    qualifiers = []
    if len(higher_rows) > len(higher) or len(than_rows) > len(than):
        qualifiers.append("each seed counts once, by its mean over the settings that are not named")
    if not higher.index.equals(than.index):
        qualifiers.append("the two sides have different seeds, so they are not paired")
    return Findings([_part(comparison, higher, than)], qualifiers)


def _claim(comparison: Comparison) -> Claim:
    """Return a claim from the settings in the form that the papers' claims have."""
    declared = comparison.claim
    return Claim(
        id=comparison.name,
        figure=f"experiment {declared.experiment}",
        topic=comparison.name,
        statement=declared.statement,
        criterion=f"The difference in {declared.measure}, paired by seed if both sides have the "
        "same seeds. It holds if its 95% interval is above 0. Otherwise it fails if the interval "
        f"is below {declared.least:g}, the least effect that counts, and else it stays open.",
        rests_on="",
        shown_in=GENERIC + declared.experiment,
        judge=partial(_judge, comparison),
        kind=OWN,
    )


def judged(comparison: Comparison, table: pd.DataFrame) -> tuple[pd.DataFrame, pd.DataFrame]:
    """Judge one claim on its experiment's table, or on only the rows that it selects.

    Returns a table of one row, with the columns of `claims.csv`, and the table of its parts.
    """
    refuse_absent_measure(comparison, table)
    claim = _claim(comparison)
    try:
        with np.errstate(invalid="ignore", over="ignore"):  # one unit gives an endless interval
            findings = claim.judge(Tables({claim.shown_in: table}))
            row, part_rows = measured_rows(claim, findings, is_judged=True)
    except NotMeasured as why:
        row = unmeasured_row(claim, str(why))
        part_rows = []
    return pd.DataFrame([row], columns=COLUMNS), pd.DataFrame(part_rows, columns=PART_COLUMNS)
