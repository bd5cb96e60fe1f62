"""Making mazes, and running a learner on them. `functions.py` has the keywords."""

import os
from pathlib import Path
from typing import Any

import pandas as pd

from modulab.api.keywords import NamedValues, is_by_name, named_values, once_each
from modulab.api.maze_results import MazeRun, Mazes, Trial
from modulab.api.progress import Progress, silent
from modulab.api.result import check_outputs
from modulab.errors import InputError
from modulab.files import outputs
from modulab.files.outputs import File
from modulab.mazes import dataset_file, saving
from modulab.mazes.dataset import Dataset, generate
from modulab.mazes.learner import build, run_trial
from modulab.mazes.scoring import score
from modulab.mazes.tables import steps
from modulab.settings.base import Section, Seed, Whole, is_name_or_import_path, parse
from modulab.settings.files import from_yaml
from modulab.settings.mazes import BUILT_IN, MazeSettings, MazeStudy, refuse_unused, resolve_learner

FIRST_SEED = MazeStudy.model_fields["seed"].default


class _Numbers(Section):
    """The keywords that are no key of the settings, to be checked as the keys are."""

    seed: Seed
    walk: Whole | None = None


def _is_data_set(path: Path) -> bool:
    dataset_file.read(path)  # which refuses anything else
    return True


DATA_SET = outputs.table("data set", _is_data_set)._replace(
    advice_on_replacing="--force replaces it"
)


def make(
    out: File | None = None, force: bool = False, seed: int = FIRST_SEED, **settings: Any
) -> Mazes:
    """Do the work of `modulab.make_mazes`."""
    if force and out is None:
        raise InputError("force would be ignored: there is no `out` to replace")
    DATA_SET.check(out, force)
    dataset = generate(parse(MazeSettings, settings), parse(_Numbers, {"seed": seed}).seed)
    if out is not None:
        with DATA_SET.writing(out, force) as temporary:
            dataset_file.write(dataset, temporary)
    return Mazes(steps(dataset), dataset.train, dataset.test)


def _all_options(keywords: dict[str, Any], option: NamedValues) -> dict[str, Any]:
    """A learner's options. Values that come as text, as in `--option units=8`, are YAML."""
    pairs = named_values("option", option)
    if not is_by_name(option):
        pairs = [(name, from_yaml(text, f"option {name}")) for name, text in pairs]
    return once_each([*keywords.items(), *pairs])


def _as_the_author_runs_it(options: dict[str, Any], seed: int | None) -> dict[str, Any]:
    """Morphognosis's options for one run: in Weka's precision, and with `seed` as Weka's seed."""
    refuse_unused(options)
    options = {"precision": "float64"} | options
    if seed is not None and not options.get("classifier"):
        if "network_seed" in options:
            raise InputError("seed would be ignored: network_seed is given too")
        options["network_seed"] = seed
    return options


def trial_of(
    learner: Any = "morphognosis",
    seed: int | None = None,
    walk: int | None = None,
    option: NamedValues = (),
    **keywords: Any,
) -> Trial:
    """The work that `run_mazes` does with these keywords."""
    numbers = parse(_Numbers, {"seed": 0 if seed is None else seed, "walk": walk})
    options = _all_options(keywords, option)
    if isinstance(learner, str):
        try:
            name = is_name_or_import_path(str(learner), list(BUILT_IN))
            if name == "morphognosis":
                options = _as_the_author_runs_it(options, seed)
            _, options = resolve_learner(name, options)
        except ValueError as error:
            raise InputError(f"learner {learner}: {error}") from None
        learner = name
    elif not callable(learner):
        raise InputError(f"learner must be a name, an import path or a class, not {learner!r:.60}")
    return Trial(learner, options, numbers.seed, numbers.walk)


def _dataset(mazes: Any) -> Dataset:
    """Return the mazes that a caller means: the default ones, a file's, or those in hand."""
    if mazes is None:
        return generate(MazeSettings(), FIRST_SEED)
    if isinstance(mazes, str | os.PathLike):
        return dataset_file.read(Path(mazes))
    if not (hasattr(mazes, "train") and hasattr(mazes, "test")):
        raise InputError(
            f"mazes must be a file or come from make_mazes, not {type(mazes).__name__}"
        )
    return Dataset(mazes.train, mazes.test)


def run(
    progress: Progress = silent,
    mazes: Mazes | File | None = None,
    plot: File | None = None,
    save: File | None = None,
    **keywords: Any,
) -> MazeRun:
    """Do the work of `modulab.run_mazes`."""
    check_outputs(plot, save)
    trial = trial_of(**keywords)
    if save is not None:
        saving.check_can_save(trial.learner, trial.options)
    dataset = _dataset(mazes)
    walks = len(dataset.test.inputs)
    if trial.walk is not None and not 1 <= trial.walk <= walks:
        raise InputError(f"walk: the test sequences are 1 to {walks}, not {trial.walk}")

    code = trial.learner
    if isinstance(code, str):
        code, _ = resolve_learner(code, trial.options)
    with progress("Training", None):
        learner = build(code, trial.options, trial.seed)
        responses = run_trial(learner, dataset)

    scores = []
    for split, sequences in dataset.splits.items():
        scores.append({"split": split} | score(sequences, responses[split]))
    result = MazeRun(pd.DataFrame(scores), steps(dataset, responses), learner, dataset, trial)
    result.deliver(plot, save)
    return result
