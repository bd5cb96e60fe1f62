"""`modulab maze`"""

from pathlib import Path
from typing import Annotated, Any

import typer
from typer import Option

from modulab.cli.output import Json, Plot, Save, progress, show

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
    options = dict(locals())
    from modulab.api.mazes import make_mazes

    mazes = make_mazes(**options)
    train, test = len(mazes.train.inputs), len(mazes.test.inputs)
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


def _listed(numbers: str | None) -> list[int | str] | None:
    if numbers is None:
        return None
    return [int(word) if word.isdecimal() else word for word in numbers.replace(",", " ").split()]


@app.command()
def run(
    file: DatasetFile,
    learner: Annotated[
        str,
        Option(help="morphognosis, lstm, nearest, gru, tcn, transformer, or package.module:Name."),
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
    walk: Annotated[int | None, Option(help="Show this test sequence, right or wrong.")] = None,
    plot: Plot = None,
    save: Save = None,
    as_json: Json = False,
) -> None:
    """Train a learner on a data set, and score it. Options left out take the paper's values."""
    options: dict[str, Any] = dict(
        locals(), hidden=_listed(hidden), durations=_listed(durations), option=option or []
    )
    from modulab.api.mazes import run_mazes
    from modulab.mazes.dataset import ROOM_TYPES
    from modulab.mazes.describe import KEY, describe

    del options["file"], options["errors"], options["as_json"]
    done = run_mazes(file, progress=progress, **options)
    result: dict[str, Any] = {}
    lines, responses = [KEY, ""] if errors or walk else [], done.responses
    for split, scores in done.table.set_index("split").to_dict("index").items():
        sequences, result[split] = (
            getattr(done.mazes, split),
            scores | {"responses": responses[split]},
        )
        wrong = [f"{count} {room}" for room in ROOM_TYPES if (count := scores[f"{room}_errors"])]
        lines.append(
            "{}: {correct}/{total} correct ({correct_without_blanks} ignoring blank rooms); "
            "wrong responses: {}".format(split, ", ".join(wrong) or "none", **scores)
        )
        lines += describe(sequences, responses[split]) if errors else []
    lines += describe(done.mazes.test, responses["test"], walk) if walk else []
    show(result, as_json, lines)
