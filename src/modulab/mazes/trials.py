"""The maze study's unit of work: one learner's trials on a block of seeds."""

from typing import Any

from modulab.files.columns import Shard, stack
from modulab.mazes.dataset import generate
from modulab.mazes.learner import build, run_trial
from modulab.mazes.scoring import score
from modulab.settings.mazes import MazeSettings


def trials(mazes: MazeSettings, learner: str, options: dict[str, Any], seeds: list[int]) -> Shard:
    rows, first = [], {}  # type: ignore[var-annotated]
    for seed in seeds:
        dataset = generate(mazes, seed)
        for split, given in run_trial(build(learner, options, seed), dataset).items():
            first.setdefault(split, given)
            rows.append({"seed": seed, "split": split, **score(getattr(dataset, split), given)})
    return {"trials": stack(rows), "first_responses": first}
