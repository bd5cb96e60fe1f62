"""The maze study's units of work: a block of data sets, and a learner's trials on one."""

from typing import Any

import numpy as np

from modulab.columns import Shard, stack
from modulab.mazes.dataset import Dataset, Sequences, generate
from modulab.mazes.learner import build, run_trial
from modulab.mazes.scoring import score
from modulab.settings.mazes import MazeSettings


def datasets(mazes: MazeSettings, seeds: list[int]) -> Shard:
    made = [generate(mazes, seed) for seed in seeds]
    return {
        split: {
            "seed": np.array(seeds),
            "inputs": np.array([sequences.inputs for sequences in per_seed]),
            "targets": np.array([sequences.targets for sequences in per_seed]),
        }
        for split, per_seed in zip(Dataset._fields, zip(*made, strict=True), strict=True)
    }


def trials(block: Shard, learner: str, options: dict[str, Any]) -> Shard:
    rows = []
    for index, seed in enumerate(block["train"]["seed"].tolist()):
        splits = {
            split: Sequences(columns["inputs"][index], columns["targets"][index])
            for split, columns in block.items()
        }
        responses = run_trial(build(learner, options, seed), Dataset(**splits))
        for split, given in responses.items():
            rows.append({"seed": seed, "split": split, **score(splits[split], given)})
    return {"trials": stack(rows)}
