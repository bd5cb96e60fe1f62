"""The run's own data for the three things that a reader can try on the page."""

from typing import Any

import numpy as np
import pandas as pd

from modulab.drawing import words
from modulab.evidence.claim import NotMeasured
from modulab.whatwhere.claims.readings import SHOWS, by_reading, settings_of
from modulab.whatwhere.measures.modularity import modularity
from modulab.whatwhere.tables.gates import expert_sizes, gate_names, gates

MOST_RUNS = 8  # of each experiment
SPLITS = {"test": "Test", "train": "Training"}  # in the order of the page's list


def _room_name(room: str, mark: int, doors: int) -> str:
    """The first marks name the doors, and the next ones the mazes."""
    if room == "begin":
        return f"begin, marked door {mark}"
    if room == "entry":
        return f"entry to maze {mark - doors}"
    return room


def _responses(numbers: pd.Series, doors: int) -> list[str]:
    return ["wait" if number == doors else f"door {number}" for number in numbers]


def _sequence(title: str, steps: pd.DataFrame) -> dict[str, Any]:
    """One maze, from the rows of every learner's walk through it."""
    doors = steps["doors"].iloc[0]
    rooms = steps.drop_duplicates("step")
    by_learner = steps.groupby("learner", sort=False)
    solved = by_learner["correct"].all()
    solvers = [words.learner_words(str(learner)) for learner in solved.index[solved]]
    return {
        "name": f"{title}: solved by {words.listed(solvers) or 'none'}",
        "rooms": [_room_name(room, mark, doors) for room, mark in rooms[["room", "mark"]].values],
        "right": _responses(rooms["response"], doors),
        "given": [_responses(walk["given"], doors) for _, walk in by_learner],
        "solved": solved.tolist(),
    }


def walks(steps: pd.DataFrame) -> dict[str, Any]:
    """The learners' names, and each sequence of walks.csv with their responses."""
    sequences = []
    for split, title in SPLITS.items():
        for number, rows in steps[steps["split"] == split].groupby("sequence"):
            sequences.append(_sequence(f"{title} maze {number}", rows))
    learners = [words.learner_words(label) for label in steps["learner"].unique()]
    return {"learners": learners, "sequences": sequences}


def _evolution(history: pd.DataFrame, final: pd.DataFrame) -> dict[str, Any]:
    """One run. Its history skips years, so the last comes from `final`, its row of runs.csv."""
    last_year = final["years"].item()
    earlier = history[history["year"] < last_year]
    mean_gates = np.concatenate([gates(earlier), gates(final)])
    tasks = dict.fromkeys(task for _, task in gate_names(history))
    return {
        "experts": [f"{size} hidden units" for size in expert_sizes(history)],
        "tasks": list(tasks),
        "years": [*earlier["year"].tolist(), last_year],
        "gates": mean_gates.round(2).tolist(),
        "modularity": [*modularity(gates(earlier)).round(2).tolist(), final["modularity"].item()],
    }


def evolutions(
    histories: dict[str, pd.DataFrame], runs: dict[str, pd.DataFrame]
) -> list[dict[str, Any]]:
    """The first runs of each gated experiment, from its history.csv and runs.csv."""
    found = []
    for experiment, history in histories.items():
        title = words.sentence_case(words.experiment_words(experiment))
        finals = runs[experiment]
        for number, seed in enumerate(history["seed"].unique()[:MOST_RUNS], start=1):
            run = _evolution(history[history["seed"] == seed], finals[finals["seed"] == seed])
            found.append(run | {"name": f"{title}: run {number}"})
    return found


def _choice(key: str, levels: pd.Series) -> dict[str, Any]:
    """A setting and its levels, in words."""
    return {
        "key": key,
        "title": words.sentence_case(words.key_words(key)),
        "levels": [words.level_words(key, level) for level in sorted(levels.unique())],
    }


def readings(table: pd.DataFrame) -> dict[str, Any] | None:
    """The settings that a reader can choose, and whether each run shows its claim.

    A run's levels are in words. It appears under each choice of the post-sigmoid networks' cost
    that it belongs to. None if the experiment has been changed so that no claim can read it.
    """
    try:
        by_cost = {cost: by_reading(table, post_cost=cost) for cost in words.COSTS}
    except NotMeasured:
        return None
    keys = settings_of(table)
    runs = []
    for cost, judged in by_cost.items():
        for row in judged.to_dict("records"):
            levels = {key: words.level_words(key, row[key]) for key in keys}
            levels["post_cost"] = cost
            runs.append({"id": row["id"], "holds": bool(row["holds"]), "levels": levels})
    choices = [_choice(key, table[key]) for key in keys]
    return {"choices": choices, "shows": list(SHOWS.items()), "runs": runs}
