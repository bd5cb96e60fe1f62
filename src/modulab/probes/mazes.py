"""Probes of the maze study: the generator, the scoring, and each built-in learner."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from modulab.mazes.dataset import generate
from modulab.mazes.learner import build, run_trial
from modulab.mazes.learners.memory import views
from modulab.mazes.scoring import score
from modulab.mazes.trials import trials
from modulab.settings.mazes import MazeSettings, resolve_learner

type Probes = Iterator[tuple[str, ArrayLike]]

SEED = 100
TINY = MazeSettings(doors=3, length=1, context_mazes=2, independent_mazes=2)
ROOMS = ("begin", "entry", "interior", "end", "blank")
SCORES = (
    "correct",
    "total",
    "correct_without_blanks",
    *(f"{room}_errors" for room in ROOMS),
    *(f"{room}_rooms" for room in ROOMS),
)


def probes() -> Probes:
    yield from _data()
    yield from _scoring()
    yield from _nearest()
    yield from _morphognosis()
    yield from _sequence_learners()


def _data() -> Probes:
    """Each room as the binary number that its marks spell, and each response."""
    cases = {
        "as published": {},
        "waiting in blank rooms": {"wait_in_blank_rooms": True},
        "shifted independent mazes": {"shift_independent_mazes": True},
    }
    for case, changes in cases.items():
        dataset = generate(TINY.model_copy(update=changes), SEED)
        for split, sequences in dataset._asdict().items():
            rooms = sequences.inputs @ 2 ** np.arange(sequences.inputs.shape[2])
            yield f"data/{case}, {split}", [rooms, sequences.responses]


def _scoring() -> Probes:
    sequences = generate(TINY, SEED).train
    responses = sequences.responses.copy()
    responses.flat[::7] = 0
    scores = score(sequences, responses)
    yield "scoring/every seventh response fixed", [scores[name] for name in SCORES]


def _nearest() -> Probes:
    """Through whole trials, so that it also shows which seed the data and the learner get."""
    import_path, options = resolve_learner("nearest", {})
    shard = trials(TINY, import_path, options, [SEED, SEED + 1])
    yield "responses/nearest", shard["first_responses"]["test"]
    yield "scoring/trials", [shard["trials"][name] for name in SCORES]


def _trained(name: str, **options: Any) -> tuple[Any, dict[str, np.ndarray]]:
    """A built-in learner after a trial on the tiny data set, and its responses by split."""
    import_path, resolved = resolve_learner(name, options)
    learner = build(import_path, resolved, SEED)
    return learner, run_trial(learner, generate(TINY, SEED))


def _morphognosis() -> Probes:
    learner, responses = _trained("morphognosis", hidden=[8], epochs=100)
    yield "responses/morphognosis", responses["test"]
    inputs = generate(TINY, SEED).test.inputs[:2].astype(np.float32)
    for name, rows in views(inputs, None).items():
        yield f"learning/morphognosis, {name}", learner.networks_[name].predict_proba(rows)


def _sequence_learners() -> Probes:
    """Outputs on training sequences, whose graphs are compiled already."""
    inputs = generate(TINY, SEED).train.inputs.astype(np.float32)
    small = {"units": 4, "epochs": 5, "learning_rate": 0.01}
    cases: dict[str, dict[str, Any]] = {
        "lstm": {},
        "gru": {},
        "tcn": {},
        "transformer": {"layers": 1, "heads": 2},
    }
    for name, options in cases.items():
        learner, _ = _trained(name, **small, **options)
        yield f"learning/{name}", learner.outputs(inputs)[::5]
