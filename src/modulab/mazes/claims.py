"""The claims of Portegys (2021). Sweep points beyond the author's ranges are left out."""

from functools import partial
from typing import Any

import pandas as pd
from scipy import stats

from modulab.evidence.claim import NotMeasured, Tables, claim
from modulab.evidence.estimates import mean, share
from modulab.evidence.parts import Part, Sample, above

EXACT = "the author's exact method"
MORPHOGNOSIS, LSTM = "morphognosis", "lstm"
NEGLIGIBLE = 0.05


def _solved(table: pd.DataFrame, learner: str, split: str, sweep: str = "") -> pd.DataFrame:
    """The share of sequences correct, [seed, point]. The sweeps' common centre counts once."""
    rows = table[(table["learner"] == learner) & (table["split"] == split) & ~table["extension"]]
    rows = rows[rows["sweep"] == sweep] if sweep else rows
    rows = rows.drop_duplicates(["doors", "mazes", "length", "seed"])
    if rows.empty:
        raise NotMeasured(f"no trials of {learner}")
    rows = rows.assign(solved=rows["correct"] / rows["total"])
    return rows.pivot(index="seed", columns=["sweep", "value"], values="solved")


def _at_each_point(values: pd.DataFrame, bar: float, lowest: float) -> list[Part]:
    """Every point has the same seeds, so a resample draws them together."""

    def estimate(trials: Any) -> Any:
        return mean(trials, values.shape[1]).within(lowest, 1)

    return [
        above(f"{sweep} {value}", bar, estimate, Sample("trials", column))
        for (sweep, value), column in values.items()
    ]


def _lead(tables: Tables, sweep: str) -> list[Part]:
    ours, theirs = (_solved(tables["mazes/trials"], n, "test", sweep) for n in (MORPHOGNOSIS, LSTM))
    return _at_each_point(ours - theirs, NEGLIGIBLE, -1)


@claim(
    "P1",
    "Portegys Figs 3, 5, 7",
    "The LSTM learns every one of its training mazes",
    EXACT,
    criterion="At each point it solves them all in over 80% of trials.",
)
def lstm_solves_all(tables: Tables) -> list[Part]:
    perfect = _solved(tables["mazes/trials"], LSTM, "train") == 1
    return [
        above(f"{sweep} {value}", 0.8, share, Sample("trials", column))
        for (sweep, value), column in perfect.items()
    ]


@claim(
    "P2",
    "Portegys Figs 3, 5, 7",
    "Morphognosis learns most of its training mazes",
    EXACT,
    criterion="At each point the share solved is above one half.",
)
def morphognosis_solves_most(tables: Tables) -> list[Part]:
    return _at_each_point(_solved(tables["mazes/trials"], MORPHOGNOSIS, "train"), 0.5, 0)


@claim(
    "P3",
    "Portegys Fig. 4",
    "Morphognosis tests above the LSTM at any number of doors",
    EXACT,
    criterion="At each number of doors its paired lead is above 0.05.",
)
def lead_by_doors(tables: Tables) -> list[Part]:
    return _lead(tables, "doors")


@claim(
    "P4",
    "Portegys Fig. 6",
    "Morphognosis tests above the LSTM at any number of mazes",
    EXACT,
    criterion="At each number of mazes its paired lead is above 0.05.",
)
def lead_by_mazes(tables: Tables) -> list[Part]:
    return _lead(tables, "mazes")


@claim(
    "P5",
    "Portegys Fig. 8",
    "Morphognosis tests above the LSTM at any maze length",
    EXACT,
    criterion="At each length its paired lead is above 0.05.",
)
def lead_by_length(tables: Tables) -> list[Part]:
    return _lead(tables, "length")


@claim(
    "P6",
    "Portegys Fig. 8",
    "Longer mazes lower both learners' test scores",
    EXACT,
    criterion="For each learner, the fall per added room, fitted within each trial, is above 0.01.",
)
def length_hurts(tables: Tables) -> list[Part]:
    parts = []
    for learner in (MORPHOGNOSIS, LSTM):
        solved = _solved(tables["mazes/trials"], learner, "test", "length")["length"]
        if solved.shape[1] < 2:
            raise NotMeasured("only one length")
        falls = [-stats.linregress(solved.columns, trial).slope for trial in solved.to_numpy()]
        parts.append(
            above(
                f"{learner}, fall per room",
                0.01,
                partial(mean, tests=2, least_spread=0.001),
                Sample("trials", falls),
            )
        )
    return parts


@claim(
    "P7",
    "Portegys section 4",
    "Two networks beat the history network on its own",
    EXACT,
    criterion="At each point the paired gain on test mazes is above 0.05.",
)
def second_network_helps(tables: Tables) -> list[Part]:
    both = _solved(tables["mazes/trials"], MORPHOGNOSIS, "test")
    alone = _solved(tables["mazes/history_alone"], "history alone", "test")
    return _at_each_point(both - alone, NEGLIGIBLE, -1)
