"""Which of many crossed choices decide an outcome."""

import pandas as pd
from scipy import stats

from modulab.evidence.estimates import ALPHA

LEAST_SWING = 0.2  # between the shares at a choice's levels


def deciding(choices: pd.DataFrame, outcome: pd.Series) -> list[str]:
    """The choices that move the share of runs with this outcome, the surest first.

    `choices` has a row for each run and a column for each choice, and `outcome` is true or false
    for each run. A choice must move the share by `LEAST_SWING`, and pass a chi-squared test at a
    false discovery rate of 5%.
    """
    varied = [str(key) for key in choices if choices[key].nunique() > 1]
    if outcome.nunique() < 2 or not varied:
        return []
    p_values = []
    for key in varied:
        counts = pd.crosstab(choices[key], outcome)
        p_values.append(stats.chi2_contingency(counts, correction=False).pvalue)
    adjusted = stats.false_discovery_control(p_values)

    found = []
    for p_value, key in sorted(zip(adjusted, varied, strict=True)):
        shares = outcome.groupby(choices[key]).mean()
        if p_value < ALPHA and shares.max() - shares.min() >= LEAST_SWING:
            found.append(key)
    return found
