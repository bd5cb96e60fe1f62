"""Whether each reading of the paper shows what a claim says.

A reading is one choice of the settings that the paper leaves open. It has one run of each case.
"""

from typing import NamedTuple

import pandas as pd

from modulab.evidence.claim import NotMeasured
from modulab.whatwhere.claims import outcomes
from modulab.whatwhere.claims.samples import Outcome


class _Question(NamedTuple):
    case: str
    outcome: Outcome
    words: str
    rival: str = ""  # another case, whose learning times the outcome needs


def _is_slower_than_its_rival(runs: pd.DataFrame) -> pd.Series:
    return runs["epochs"] > runs["rival_epochs"]


# Of each claim, the part that a single run can show.
_QUESTIONS = {
    "B1": _Question("basic SSE", outcomes.is_modular, "the basic network is modular under SSE"),
    "B2": _Question(
        "basic CE",
        outcomes.shares_nearly_all_units,
        "nearly all hidden units are shared under cross-entropy",
    ),
    "B3": _Question(
        "basic SSE", _is_slower_than_its_rival, "cross-entropy learns faster than SSE", "basic CE"
    ),
    "B6": _Question(
        "post {post_cost}",
        outcomes.has_the_papers_gates,
        "post-sigmoid gates are binary and the paper's",
    ),
    "B7": _Question(
        "post {post_cost}",
        outcomes.has_rates_in_order,
        "the large expert's rates are in the paper's order",
    ),
    "B11": _Question("pre SSE", outcomes.acts_modular, "pre-sigmoid gates are modular under SSE"),
    "B13": _Question("pre CE", outcomes.shares_what, 'both experts with hidden units do "what"'),
}
SHOWS = {id: question.words for id, question in _QUESTIONS.items()}


def case_of(table: pd.DataFrame, name: str) -> pd.DataFrame:
    """The runs of one case of an experiment, such as "basic SSE"."""
    if "case" not in table or not (table["case"] == name).any():
        raise NotMeasured(f"it has no case named {name}")
    return table[table["case"] == name].reset_index(drop=True)


def settings_of(table: pd.DataFrame) -> list[str]:
    """The columns that make a reading. An experiment's table has them before `case`."""
    if "case" not in table:
        raise NotMeasured("it has no cases")
    columns = list(table.columns)
    return columns[: columns.index("case")]


def showing(table: pd.DataFrame, id: str, post_cost: str = "ce") -> pd.DataFrame:
    """A row for each reading: its settings, this claim's `id`, and whether it `holds`.

    The paper names no cost for its post-sigmoid run. The claims take "ce", and "sse" is the other.
    """
    question = _QUESTIONS[id]
    runs = case_of(table, question.case.format(post_cost=post_cost.upper()))
    if question.rival:
        # Every case has the same readings in the same order.
        runs = runs.assign(rival_epochs=case_of(table, question.rival)["epochs"])
    return runs[settings_of(table)].assign(id=id, holds=question.outcome(runs))


def by_reading(table: pd.DataFrame, post_cost: str = "ce") -> pd.DataFrame:
    """As `showing`, for all the claims of `SHOWS`, from the table of the experiment `readings`."""
    return pd.concat([showing(table, id, post_cost) for id in SHOWS], ignore_index=True)
