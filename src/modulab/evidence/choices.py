"""Which of many crossed choices decide an outcome."""

import pandas as pd
from scipy import stats

from modulab.evidence.estimates import ALPHA

LEAST_SWING = 0.2  # between the shares at a choice's levels


def deciding(choices: pd.DataFrame, outcome: pd.Series) -> list[str]:
    """Those that move its share that far, by chi-squared tests at a 5% FDR. Strongest first."""
    choices = choices.loc[:, choices.nunique() > 1]
    if outcome.nunique() < 2 or choices.empty:
        return []
    tables = {key: pd.crosstab(levels, outcome) for key, levels in choices.items()}
    p = [stats.chi2_contingency(table, correction=False).pvalue for table in tables.values()]
    found = []
    for adjusted, key in sorted(
        zip(stats.false_discovery_control(p), map(str, tables), strict=True)
    ):
        shares = outcome.groupby(choices[key]).mean()
        if adjusted < ALPHA and shares.max() - shares.min() >= LEAST_SWING:
            found.append(key)
    return found
