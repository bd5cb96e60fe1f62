"""The simulations of the maze study."""

from typing import Any

from modulab.plan.simulation import Simulation, seed_range
from modulab.settings.base import blocks
from modulab.settings.mazes import MazePoint


def trials(name: str, point: MazePoint, labels: dict[str, Any]) -> list[Simulation]:
    """For each of the point's learners in turn, its trials in blocks of seeds.

    `name` is the experiment's, and `labels` are the point's columns in its table.
    """
    centre = point.centre
    size = f"{centre.doors} doors, {centre.mazes} mazes of length {centre.length}"
    simulations = []
    for label, learner in point.chosen.items():
        import_path, options = learner.resolved
        arguments = {"learner": import_path, "options": options, "mazes": point.dataset}
        for seeds in blocks(point.seed, point.trials, point.trials_per_job):
            simulation = Simulation(
                kind="maze_trials",
                arguments=arguments | {"seeds": seeds},
                seeds=tuple(seeds),
                title=f"{name}: {label} on {size}, {seed_range(seeds)}",
                keys={
                    "learner": f"learners.{label}.learner",
                    "options": f"learners.{label}",
                    "mazes": "",
                    "mazes.doors": "centre.doors",
                    "mazes.length": "centre.length",
                    "mazes.context_mazes": "centre.mazes",
                    "mazes.independent_mazes": "centre.mazes",
                },
                labels={"learner": label} | labels | centre.model_dump(),
                plugins=tuple(learner.code),
                plugins_read=None if learner.reads is None else tuple(learner.reads),
            )
            simulations.append(simulation)
    return simulations


def first_trials(point: MazePoint) -> list[Simulation]:
    """Each learner's first block at the centre, which holds its responses in the first trial."""
    return [block for block in trials("trials", point, {}) if block.seeds[0] == point.seed]
