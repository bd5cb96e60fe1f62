"""`modulab maze`"""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from modulab.cli.output import Json, given, progress, show
from modulab.errors import InputError

app = typer.Typer(help="Portegys's maze study.", no_args_is_help=True)

DatasetFile = Annotated[Path, typer.Argument(help="A data set in the author's format.")]


@app.command()
def make(
    out: Annotated[Path, Option(help="The file to write.")] = Path("maze_dataset.csv"),
    doors: Annotated[int | None, Option(help="Doors in each room.")] = None,
    length: Annotated[int | None, Option(help="Interior rooms in each maze.")] = None,
    context_mazes: Annotated[int | None, Option(help="Mazes trained within contexts.")] = None,
    independent_mazes: Annotated[int | None, Option(help="Mazes trained on their own.")] = None,
    seed: Annotated[int | None, Option(help="Seed of the mazes.")] = None,
    force: Annotated[bool, Option("--force", help="Replace a file that is no data set.")] = False,
) -> None:
    """Write a data set. Options left out take the paper's central setting and first seed."""
    from modulab.mazes import dataset_file
    from modulab.mazes.dataset import generate
    from modulab.settings.base import parse
    from modulab.settings.mazes import MazeSettings, MazeStudy

    counts = given(context_mazes=context_mazes, independent_mazes=independent_mazes)
    settings = parse(MazeSettings, given(doors=doors, length=length) | counts)
    dataset = generate(settings, parse(MazeStudy, given(seed=seed)).seed)
    if out.is_file() and out.stat().st_size and not force:
        try:
            dataset_file.read(out)
        except InputError:
            raise InputError(f"{out} holds something else; --force replaces it") from None
    dataset_file.write(dataset, out)
    train, test = (len(sequences.inputs) for sequences in dataset)
    print(f"Wrote {out}: {train} training and {test} test sequences")


@app.command("show")
def show_mazes(file: DatasetFile) -> None:
    """Print each sequence as its rooms and their correct responses."""
    from modulab.mazes import dataset_file
    from modulab.mazes.describe import KEY, describe

    dataset = dataset_file.read(file)
    print(KEY)
    for split, sequences in dataset._asdict().items():
        print(f"\n{split}:", *describe(sequences), sep="\n")


def _named_values(pairs: list[str]) -> dict[str, Any]:
    import yaml

    options = {}
    for pair in pairs:
        name, equals, value = pair.partition("=")
        if not equals:
            raise InputError(f"--option needs NAME=VALUE, not {pair!r}")
        try:
            options[name] = yaml.safe_load(value)
        except yaml.YAMLError as error:
            raise InputError(f"--option {name}: {error}") from error
    return options


def _listed(numbers: str | None) -> list[str] | None:
    return None if numbers is None else numbers.replace(",", " ").split()


@app.command()
def run(
    file: DatasetFile,
    learner: Annotated[
        str, Option(help="morphognosis, lstm, nearest, or package.module:Name.")
    ] = "morphognosis",
    epochs: Annotated[int | None, Option(help="Epochs of training.")] = None,
    seed: Annotated[int, Option(min=0, max=2**31 - 1, help="The learner's seed.")] = 0,
    hidden: Annotated[str | None, Option(help="Hidden layers, such as 50 or 30,20.")] = None,
    learning_rate: Annotated[float | None, Option(help="The learning rate.")] = None,
    momentum: Annotated[float | None, Option(help="Morphognosis's momentum.")] = None,
    durations: Annotated[str | None, Option(help="The window's spans, such as 2,1,3.")] = None,
    classifier: Annotated[
        str | None, Option(help="A scikit-learn classifier for Morphognosis: package.module:Name.")
    ] = None,
    precision: Annotated[
        str | None, Option(help="Morphognosis's: float64 like Weka, or float32 like the workflow.")
    ] = None,
    option: Annotated[
        list[str] | None, Option(help="Any other option of the learner, as NAME=VALUE.")
    ] = None,
    errors: Annotated[bool, Option("--errors", help="Show each wrong response in place.")] = False,
    as_json: Json = False,
) -> None:
    """Train a learner on a data set, and score it. Options left out take the paper's values."""
    from modulab.mazes import dataset_file
    from modulab.mazes.dataset import ROOM_TYPES
    from modulab.mazes.describe import KEY, describe
    from modulab.mazes.learner import build, run_trial
    from modulab.mazes.scoring import score
    from modulab.settings.mazes import resolve_learner

    options = given(
        epochs=epochs, learning_rate=learning_rate, momentum=momentum, precision=precision
    )
    options |= given(hidden=_listed(hidden), durations=_listed(durations), classifier=classifier)
    if learner.lower() == "morphognosis":
        options = {"network_seed": seed, "precision": "float64"} | options
    try:
        import_path, options = resolve_learner(learner, options | _named_values(option or []))
    except ValueError as error:
        raise InputError(f"learner {learner}: {error}") from None
    dataset = dataset_file.read(file)
    with progress("Training"):
        responses = run_trial(build(import_path, options, seed), dataset)

    result: dict[str, Any] = {}
    lines = [KEY, ""] if errors else []
    for split, sequences in dataset._asdict().items():
        scores = score(sequences, responses[split])
        result[split] = scores | {"responses": responses[split]}
        wrong = [f"{count} {room}" for room in ROOM_TYPES if (count := scores[f"{room}_errors"])]
        lines.append(
            "{}: {correct}/{total} correct ({correct_without_blanks} ignoring blank rooms); "
            "wrong responses: {}".format(split, ", ".join(wrong) or "none", **scores)
        )
        lines += describe(sequences, responses[split]) if errors else []
    show(result, as_json, lines)
