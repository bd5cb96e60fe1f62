"""The maze study's tables."""

from typing import Any

import numpy as np
import pandas as pd

from modulab.files.columns import Shard
from modulab.files.gather import gather
from modulab.mazes.dataset import ROOM_TYPES, Dataset, generate
from modulab.settings.mazes import MazeSettings, in_paper_range


def steps(dataset: Dataset, given: dict[str, np.ndarray] | None = None) -> pd.DataFrame:
    """A row for each step, counted from 1. A response equal to `doors` is wait."""
    parts = []
    for split, sequences in dataset._asdict().items():
        sequence, step = np.indices(sequences.responses.shape) + 1
        columns = {
            "sequence": sequence,
            "step": step,
            "room": np.take(ROOM_TYPES, sequences.room_types),
        }
        columns |= {
            "mark": np.where(sequences.inputs.any(axis=2), sequences.inputs.argmax(axis=2), -1)
        }
        columns |= {"response": sequences.responses}
        if given:
            columns |= {"given": given[split], "correct": given[split] == sequences.responses}
        flat = {name: column.ravel() for name, column in columns.items()}
        parts.append(pd.DataFrame({"split": split} | flat | {"doors": sequences.doors}))
    return pd.concat(parts, ignore_index=True)


def walks(shards: list[Shard], mazes: MazeSettings, seed: int, learners: list[str]) -> pd.DataFrame:
    """Every response of each learner in its first trial."""
    dataset = generate(mazes, seed)
    each = [steps(dataset, shard["first_responses"]) for shard in shards]
    return pd.concat(each, keys=learners, names=["learner"]).reset_index("learner")


def example_rooms(mazes: MazeSettings, seed: int) -> pd.DataFrame:
    """One sequence of each kind. A response equal to `doors` is wait."""
    train, test = generate(mazes, seed)
    door = min(1, mazes.doors - 1)
    chosen = {
        "door": (train, door),
        "context": (train, mazes.doors + door * mazes.context_mazes),
        "independent": (train, -mazes.independent_mazes),
        "test": (test, door * mazes.independent_mazes),
    }
    return pd.concat(
        pd.DataFrame(
            {
                "sequence": kind,
                "room": np.take(ROOM_TYPES, sequences.room_types[index]),
                "marks": ["".join(map(str, room)) for room in sequences.inputs[index]],
                "response": sequences.responses[index],
                "doors": mazes.doors,
            }
        )
        for kind, (sequences, index) in chosen.items()
    )


SIZE = ["doors", "mazes", "length"]


def _in_order(shards: list[Shard], labels: list[dict[str, Any]], *by: str) -> pd.DataFrame:
    rows = gather(shards, labels, "trials")
    return rows.sort_values(list(by), key=lambda column: pd.factorize(column)[0], kind="stable")


def sweeps(shards: list[Shard], labels: list[dict[str, Any]], learner: str = "") -> pd.DataFrame:
    """A row for each split of each trial, at each point of each sweep."""
    labels = [
        {"learner": learner or each["learner"], "sweep": each["factor"].removeprefix("centre.")}
        | {"value": each["level"], "extension": not in_paper_range(each)}
        | {key: each[key] for key in SIZE}
        for each in labels
    ]
    return _in_order(shards, labels, "learner")


def ablations(shards: list[Shard], labels: list[dict[str, Any]]) -> pd.DataFrame:
    labels = [
        {"learner": each["learner"], "variant": each["case"]} | {key: each[key] for key in SIZE}
        for each in labels
    ]
    return gather(shards, labels, "trials")


def trials(shards: list[Shard], labels: list[dict[str, Any]]) -> pd.DataFrame:
    """A row for each trial, with the shares of its training and test sequences that were solved."""
    rows = gather(shards, labels, "trials")
    solved, is_test = (rows["correct"] / rows["total"]).to_numpy(), rows["split"].eq("test")
    named = rows.loc[is_test, : rows.columns[len(labels[0])]].drop(columns=SIZE)  # up to the seed
    return named.assign(train_solved=solved[~is_test], test_solved=solved[is_test])
