"""The maze study as tasks: data sets -> trials -> tables."""

from typing import Any

from modulab.pipeline.task import Task, blocks, table
from modulab.settings.base import parse
from modulab.settings.mazes import (
    PAPER_RANGES,
    LearnerSettings,
    MazeSettings,
    MazeStudy,
    resolve_learner,
)

Condition = tuple[dict[str, Any], MazeSettings, LearnerSettings]  # labels, mazes, learner


def _mazes(study: MazeStudy, **changes: Any) -> MazeSettings:
    values = study.centre.model_dump() | changes
    each = values.pop("mazes")
    return parse(MazeSettings, values | {"context_mazes": each, "independent_mazes": each})


def _variant(study: MazeStudy, name: str, **options: Any) -> LearnerSettings:
    """A built-in learner as the settings have it, with some options changed."""
    listed = study.learners.get(name)
    base = listed.options if listed and listed.learner == name else {}
    return LearnerSettings(learner=name, options=base | options)


def _sweeps(study: MazeStudy, learners: dict[str, LearnerSettings]) -> list[Condition]:
    conditions = []
    for label, learner in learners.items():
        for sweep, values in study.sweeps:
            low, high = PAPER_RANGES[sweep]
            for value in values:
                point = {"sweep": sweep, "value": value, "extension": not low <= value <= high}
                mazes = _mazes(study, **{sweep: value})
                conditions.append(({"learner": label, **point}, mazes, learner))
    return conditions


def _ablations(study: MazeStudy) -> list[Condition]:
    settings = study.ablations
    mlp = {
        "classifier": "sklearn.neural_network:MLPClassifier",
        "classifier_options": {"hidden_layer_sizes": [50], "max_iter": settings.mlp_iterations},
    }
    wait, shift = {"wait_in_blank_rooms": True}, {"shift_independent_mazes": True}
    variants: list[tuple[str, str, dict[str, Any], dict[str, bool]]] = [
        ("morphognosis", "as in the paper", {}, {}),
        ("morphognosis", "history network alone", {"networks": "history"}, {}),
        ("morphognosis", "current-room network alone", {"networks": "current"}, {}),
        ("morphognosis", f"{settings.hidden} hidden units", {"hidden": settings.hidden}, {}),
        ("morphognosis", "MLPClassifier inside", mlp, {}),
        ("morphognosis", "wait in every blank room", {}, wait),
        ("morphognosis", "independent mazes shifted", {}, shift),
        ("lstm", "as in the paper", {}, {}),
        ("lstm", f"{settings.lstm_epochs:,} epochs", {"epochs": settings.lstm_epochs}, {}),
        ("lstm", "true sigmoid gates", {"gates": "sigmoid"}, {}),
        ("lstm", "wait in every blank room", {}, wait),
        ("lstm", "independent mazes shifted", {}, shift),
    ]
    return [
        (
            {"learner": name, "variant": variant},
            _mazes(study, doors=doors, **data),
            _variant(study, name, **options),
        )
        for doors in settings.doors
        for name, variant, options, data in variants
    ]


def _trials(mazes: MazeSettings, learner: LearnerSettings, seeds: list[int]) -> Task:
    import_path, options = resolve_learner(learner.learner, learner.options)
    block = Task("maze_datasets", "modulab.mazes.shards:datasets", {"mazes": mazes, "seeds": seeds})
    classifier = [options["classifier"]] if learner.learner == "morphognosis" else []
    return Task(
        "lstm_trials" if learner.learner == "lstm" else "maze_trials",
        "modulab.mazes.shards:trials",
        {"learner": import_path, "options": options},
        {"block": block.file},
        plugins=(import_path, *filter(None, classifier)),
    )


def tables(study: MazeStudy, folder: str) -> list[Task]:
    history = _sweeps(study, {"history alone": _variant(study, "morphognosis", networks="history")})
    conditions = {
        "trials": _sweeps(study, study.learners),
        "history_alone": [condition for condition in history if not condition[0]["extension"]],
        "ablations": _ablations(study),
        "nearest": _sweeps(study, {"nearest": _variant(study, "nearest")}),
    }
    example = table(
        "maze_table",
        "example",
        "modulab.tables.rooms:example_rooms",
        f"{folder}/mazes/example.csv",
        params={"mazes": _mazes(study), "seed": study.seed},
    )
    tasks = [example]
    for name, listed in conditions.items():
        labels, shards = [], []
        for label, mazes, learner in listed:
            size = {"doors": mazes.doors, "mazes": mazes.context_mazes, "length": mazes.length}
            for seeds in blocks(study.seed, study.trials, study.trials_per_job):
                labels.append(label | size)
                shards.append(_trials(mazes, learner, seeds).file)
        tasks.append(
            table(
                "maze_table",
                name,
                "modulab.tables.gather:gather",
                f"{folder}/mazes/{name}.csv",
                params={"labels": labels, "part": "trials"},
                inputs={"shards": shards},
            )
        )
    return tasks
