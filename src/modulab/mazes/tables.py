"""The maze study's tables."""

from typing import Any

import numpy as np
import pandas as pd

from modulab.files.columns import Columns, Shard
from modulab.files.gather import gather
from modulab.mazes.dataset import ROOM_TYPES, Dataset, generate
from modulab.settings.mazes import MazeSettings, in_paper_range

SIZE = ["doors", "mazes", "length"]  # the labels that give a point's data set
NO_MARK = -1


def steps(dataset: Dataset, given: dict[str, np.ndarray] | None = None) -> pd.DataFrame:
    """A row for each step, counted from 1. A response equal to `doors` is wait.

    `given` is a learner's responses, [sequence, step] by split.
    """
    parts = []
    for split, sequences in dataset.splits.items():
        correct = sequences.responses
        sequence, step = np.mgrid[: len(correct), : correct.shape[1]]
        is_marked = sequences.inputs.any(axis=2)
        columns: Columns = {
            "sequence": sequence + 1,
            "step": step + 1,
            "room": np.take(ROOM_TYPES, sequences.room_types),
            "mark": np.where(is_marked, sequences.inputs.argmax(axis=2), NO_MARK),
            "response": correct,
        }
        if given:
            columns["given"] = given[split]
            columns["correct"] = given[split] == correct
        flat = {name: column.ravel() for name, column in columns.items()}
        parts.append(pd.DataFrame({"split": split, **flat, "doors": sequences.doors}))
    return pd.concat(parts, ignore_index=True)


def walks(shards: list[Shard], mazes: MazeSettings, seed: int, learners: list[str]) -> pd.DataFrame:
    """Every response of each learner in its first trial. There is one shard for each learner."""
    dataset = generate(mazes, seed)
    by_learner = [steps(dataset, shard["first_responses"]) for shard in shards]
    return pd.concat(by_learner, keys=learners, names=["learner"]).reset_index("learner")


def example_rooms(mazes: MazeSettings, seed: int) -> pd.DataFrame:
    """A row for each room of one sequence of each kind. A response equal to `doors` is wait."""
    train, test = generate(mazes, seed)
    door = min(1, mazes.doors - 1)
    chosen = {
        "door": (train, door),
        "context": (train, mazes.doors + door * mazes.context_mazes),
        "independent": (train, -mazes.independent_mazes),
        "test": (test, door * mazes.independent_mazes),
    }
    parts = []
    for kind, (sequences, index) in chosen.items():
        columns = {
            "sequence": kind,
            "room": np.take(ROOM_TYPES, sequences.room_types[index]),
            "marks": ["".join(map(str, room)) for room in sequences.inputs[index]],
            "response": sequences.responses[index],
            "doors": mazes.doors,
        }
        parts.append(pd.DataFrame(columns))
    return pd.concat(parts)


def sweeps(shards: list[Shard], labels: list[dict[str, Any]], learner: str = "") -> pd.DataFrame:
    """A row for each split of each trial, at each point of each sweep, learner by learner.

    `labels` has each shard's point. `learner`, if given, replaces the name in them.
    """
    columns = []
    for point in labels:
        place = {
            "learner": learner or point["learner"],
            "sweep": point["factor"].removeprefix("centre."),
            "value": point["level"],
            "extension": not in_paper_range(point),
        }
        columns.append(place | {key: point[key] for key in SIZE})
    rows = gather(shards, columns, "trials")
    first_come, _ = pd.factorize(rows["learner"])
    return rows.iloc[np.argsort(first_come, kind="stable")]


def ablations(shards: list[Shard], labels: list[dict[str, Any]]) -> pd.DataFrame:
    """A row for each split of each trial of each variant. `labels` has each shard's point."""
    columns = []
    for point in labels:
        variant = {"learner": point["learner"], "variant": point["case"]}
        columns.append(variant | {key: point[key] for key in SIZE})
    return gather(shards, columns, "trials")


def trials(shards: list[Shard], labels: list[dict[str, Any]]) -> pd.DataFrame:
    """A row for each trial, with the shares of its training and test sequences that were solved."""
    rows = gather(shards, labels, "trials")
    solved = (rows["correct"] / rows["total"]).to_numpy()
    is_test = (rows["split"] == "test").to_numpy()
    trial_seed = "seed_in_run" if "seed" in labels[0] else "seed"  # as `gather` names it
    names = [name for name in labels[0] if name not in SIZE]
    table = rows.loc[is_test, [*names, trial_seed]]
    return table.assign(train_solved=solved[~is_test], test_solved=solved[is_test])
