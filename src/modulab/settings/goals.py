"""The tasks that an evolution meets in turn, and the patterns that are held out of them."""

import random
from collections.abc import Sequence
from functools import lru_cache

from modulab.errors import InputError
from modulab.settings.task import Task

FEWEST_TO_TRAIN = 2  # patterns


def _shape_in_words(task: Task) -> str:
    outputs = " + ".join(map(str, task.outputs))
    return f"{task.input_count} inputs and {outputs} outputs"


def _in_order_of(names: tuple[str, ...], task: Task) -> Task:
    """The same tasks in the order of `names`, which must be their own."""
    places = [task.names.index(name) for name in names]
    targets = tuple(task.targets[place] for place in places)
    labels = tuple(task.labels[place] for place in places) if task.labels else ()
    return task.model_copy(update={"names": names, "targets": targets, "labels": labels})


def shaped_like(first: Task, task: Task, source: str) -> Task:
    """`task` under the names of `first`, for the same networks. `source` names it in a refusal.

    Its tasks are matched by name if they have the same names, and otherwise by position.
    """
    if set(task.names) == set(first.names):
        task = _in_order_of(first.names, task)
    if (task.input_count, task.outputs) != (first.input_count, first.outputs):
        raise InputError(
            f"{source} has {_shape_in_words(task)}, but the networks have "
            f"{_shape_in_words(first)}; every task of an evolution needs the same shape"
        )
    return task.model_copy(update={"names": first.names})


def _refuse_unseen_labels(trained: Task) -> None:
    """An output that is never on in training could never be right."""
    for name, labels, targets in zip(trained.names, trained.labels, trained.targets, strict=False):
        outputs_on = {row.find("1") for row in targets}
        for output, label in enumerate(labels):
            if output not in outputs_on:
                raise InputError(
                    f"held_out: the label {label!r} of {name} is only in held-out patterns; "
                    "add patterns with it, or change held_out or the seed"
                )


def _split(task: Task, is_held_out: dict[str, bool], share: float) -> tuple[Task, Task]:
    """The task's patterns to train on, and those held out."""
    trained: list[int] = []
    held_out: list[int] = []
    for pattern, inputs in enumerate(task.inputs):
        side = held_out if is_held_out[inputs] else trained
        side.append(pattern)
    if not held_out or len(trained) < FEWEST_TO_TRAIN:
        raise InputError(
            f"held_out: {share:g} of {len(task.inputs)} patterns leaves {len(trained)} to train on "
            f"and {len(held_out)} to test on; at least {FEWEST_TO_TRAIN} and 1 are needed"
        )
    to_train = task.with_patterns(trained)
    _refuse_unseen_labels(to_train)
    return to_train, task.with_patterns(held_out)


def sides_of(trained: Sequence[Task], held_out: Sequence[Task]) -> tuple[tuple[str, bool], ...]:
    """Each row of inputs in tasks that are already split, with whether it is held out."""
    sides = [(inputs, False) for task in trained for inputs in task.inputs]
    sides += [(inputs, True) for task in held_out for inputs in task.inputs]
    return tuple(sides)


@lru_cache(maxsize=8)  # the points of an experiment mostly ask for the same
def hold_out(
    tasks: tuple[Task, ...], share: float, seed: int, decided: tuple[tuple[str, bool], ...] = ()
) -> tuple[tuple[Task, ...], tuple[Task, ...]]:
    """Split each task at random. Returns the parts to train on, and the parts held out.

    Patterns with the same inputs fall on the same side, within a task and across tasks, so that
    nothing held out is ever trained on. `decided` has the `sides_of` an earlier split, to keep.
    """
    rng = random.Random(seed)
    is_held_out = dict(decided)
    parts = []
    for task in tasks:
        new = [inputs for inputs in dict.fromkeys(task.inputs) if inputs not in is_held_out]
        new.sort(key=lambda _: rng.random())  # Python promises the same of `random`, not `shuffle`
        held_count = round(share * len(new))
        for place, inputs in enumerate(new):
            is_held_out[inputs] = place < held_count
        parts.append(_split(task, is_held_out, share))
    trained, held_out = zip(*parts, strict=True)
    return trained, held_out
