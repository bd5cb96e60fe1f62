"""The claims of Portegys (2021). Sweep points beyond the author's ranges are left out."""

import pandas as pd
from scipy import stats

from modulab.evidence.claim import EXACT, Tables, claim
from modulab.evidence.estimates import Part, exceeds, mean

MORPHOGNOSIS, LSTM = "morphognosis", "lstm"
NEGLIGIBLE = 0.05


def _solved(table: pd.DataFrame, learner: str, split: str, sweep: str = "") -> pd.DataFrame:
    """The share of sequences correct, [seed, point]. The sweeps' common centre counts once."""
    rows = table[(table["learner"] == learner) & (table["split"] == split) & ~table["extension"]]
    rows = rows[rows["sweep"] == sweep] if sweep else rows
    rows = rows.drop_duplicates(["doors", "mazes", "length", "seed"])
    if rows.empty:
        raise LookupError(f"no trials of {learner}")
    rows = rows.assign(solved=rows["correct"] / rows["total"])
    return rows.pivot(index="seed", columns=["sweep", "value"], values="solved")


def _at_each_point(values: pd.DataFrame, bar: float, negligible: float) -> list[Part]:
    return [
        exceeds(f"{sweep} {value}", mean(column, values.shape[1]), bar, negligible)
        for (sweep, value), column in values.items()
    ]


def _lead(tables: Tables, sweep: str) -> list[Part]:
    ours, theirs = (_solved(tables["mazes/trials"], n, "test", sweep) for n in (MORPHOGNOSIS, LSTM))
    return _at_each_point(ours - theirs, 0, NEGLIGIBLE)


@claim("P1", "Portegys Figs 3, 5, 7", "The LSTM learns every one of its training mazes", EXACT)
def lstm_solves_all(tables: Tables) -> list[Part]:
    """At each point the share solved is above 0.98. A point fails if it is shown to be below 1."""
    return _at_each_point(_solved(tables["mazes/trials"], LSTM, "train"), 0.98, 1)


@claim("P2", "Portegys Figs 3, 5, 7", "Morphognosis learns most of its training mazes", EXACT)
def morphognosis_solves_most(tables: Tables) -> list[Part]:
    """At each point the share solved is above one half."""
    return _at_each_point(_solved(tables["mazes/trials"], MORPHOGNOSIS, "train"), 0.5, 0.5)


@claim("P3", "Portegys Fig. 4", "Morphognosis tests above the LSTM at any number of doors", EXACT)
def lead_by_doors(tables: Tables) -> list[Part]:
    """At each number of doors its paired lead is above 0. Under 0.05 counts as none."""
    return _lead(tables, "doors")


@claim("P4", "Portegys Fig. 6", "Morphognosis tests above the LSTM at any number of mazes", EXACT)
def lead_by_mazes(tables: Tables) -> list[Part]:
    """At each number of mazes its paired lead is above 0. Under 0.05 counts as none."""
    return _lead(tables, "mazes")


@claim("P5", "Portegys Fig. 8", "Morphognosis tests above the LSTM at any maze length", EXACT)
def lead_by_length(tables: Tables) -> list[Part]:
    """At each length its paired lead is above 0. Under 0.05 counts as none."""
    return _lead(tables, "length")


@claim("P6", "Portegys Fig. 8", "Longer mazes lower both learners' test scores", EXACT)
def length_hurts(tables: Tables) -> list[Part]:
    """For each learner, the fall per added room, fitted within each trial, is above 0. Under
    0.01 counts as none."""
    parts = []
    for learner in (MORPHOGNOSIS, LSTM):
        solved = _solved(tables["mazes/trials"], learner, "test", "length")["length"]
        if solved.shape[1] < 2:
            raise LookupError("only one length")
        falls = [-stats.linregress(solved.columns, trial).slope for trial in solved.to_numpy()]
        parts.append(exceeds(f"{learner}, fall per room", mean(falls, 2), 0, 0.01))
    return parts


@claim("P7", "Portegys section 4", "Two networks beat the history network on its own", EXACT)
def second_network_helps(tables: Tables) -> list[Part]:
    """At each point the paired gain on test mazes is above 0. Under 0.05 counts as none."""
    both = _solved(tables["mazes/trials"], MORPHOGNOSIS, "test")
    alone = _solved(tables["mazes/history_alone"], "history alone", "test")
    return _at_each_point(both - alone, 0, NEGLIGIBLE)
