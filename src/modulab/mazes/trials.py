"""The maze study's unit of work: one learner's trials on a block of seeds."""

import logging
from typing import Any

import numpy as np

from modulab.files.columns import Shard, stack
from modulab.mazes.dataset import generate
from modulab.mazes.learner import build, run_trial
from modulab.mazes.scoring import score
from modulab.settings.mazes import MazeSettings

log = logging.getLogger(__name__)


def trials(mazes: MazeSettings, learner: str, options: dict[str, Any], seeds: list[int]) -> Shard:
    """Train and score a new `learner`, given by its import path, on new mazes for each seed.

    The shard's `trials` has a row for each split of each trial. Its `first_responses` are the first
    trial's, [sequence, step] by split.
    """
    rows = []
    first_responses: dict[str, np.ndarray] = {}
    for number, seed in enumerate(seeds, 1):
        log.info("seed %d (%d of %d)", seed, number, len(seeds))
        dataset = generate(mazes, seed)
        responses = run_trial(build(learner, options, seed), dataset)
        if number == 1:
            first_responses = responses
        for split, sequences in dataset.splits.items():
            rows.append({"seed": seed, "split": split} | score(sequences, responses[split]))
    return {"trials": stack(rows), "first_responses": first_responses}
