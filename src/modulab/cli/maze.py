"""`modulab maze`"""

from pathlib import Path
from typing import Annotated, Any

import typer

from modulab.api import functions
from modulab.cli.options import MAKING_MAZES, RUNNING_MAZES, keywords_of
from modulab.cli.output import Json, progress, show
from modulab.errors import InputError

app = typer.Typer(help="Portegys's maze study.", no_args_is_help=True)

DatasetFile = Annotated[
    Path, typer.Argument(metavar="FILE", help="A data set in the author's format.")
]
Out = Annotated[Path, typer.Option(help="The file to write.")]
Errors = Annotated[bool, typer.Option("--errors", help="Show each wrong response in place.")]


@app.command()
@keywords_of(functions.make_mazes, MAKING_MAZES)
def make(out: Out = Path("maze_dataset.csv"), **keywords: Any) -> None:
    """Write a data set. Options left out take the paper's central setting and first seed."""
    mazes = functions.make_mazes(out=out, **keywords)
    train, test = len(mazes.train.inputs), len(mazes.test.inputs)
    print(f"Wrote {out}: {train} training and {test} test sequences")


@app.command("show")
def show_mazes(file: DatasetFile) -> None:
    """Print each sequence as its rooms and their correct responses."""
    from modulab.mazes import dataset_file
    from modulab.mazes.describe import KEY, describe

    dataset = dataset_file.read(file)
    print(KEY)
    for split, sequences in dataset.splits.items():
        print(f"\n{split}:", *describe(sequences, sequences.responses), sep="\n")


def _listed(numbers: str) -> list[int | str]:
    """The numbers in a text such as "30,20". Any other word is left for the learner to refuse."""
    words = numbers.replace(",", " ").split()
    return [int(word) if word.isdecimal() else word for word in words]


def _scores_in_words(split: str, scores: dict[str, int]) -> str:
    """Return one split's line of output: the sequences correct, and the errors by type of room."""
    from modulab.mazes.dataset import ROOM_TYPES

    errors = {room: scores[f"{room}_errors"] for room in ROOM_TYPES}
    wrong = ", ".join(f"{count} {room}" for room, count in errors.items() if count)
    return (
        f"{split}: {scores['correct']}/{scores['total']} correct "
        f"({scores['correct_without_blanks']} ignoring blank rooms); "
        f"wrong responses: {wrong or 'none'}"
    )


@app.command()
@keywords_of(functions.run_mazes, RUNNING_MAZES)
def run(mazes: DatasetFile, errors: Errors = False, as_json: Json = False, **keywords: Any) -> None:
    """Train a learner on a data set, and score it. Options left out take the paper's values."""
    from modulab.mazes.describe import KEY, describe, describe_errors

    walk = keywords["walk"]
    if as_json and errors:
        raise InputError("--errors would be ignored: --json prints nothing else")
    if as_json and walk is not None and not (keywords["plot"] or keywords["save"]):
        raise InputError("--walk would be ignored: --json prints nothing else")
    for name in ("hidden", "durations"):
        if keywords[name] is not None:
            keywords[name] = _listed(keywords[name])
    done = functions.run_mazes(mazes, progress=progress, **keywords)

    scores = done.table.set_index("split").to_dict("index")
    responses = done.responses
    lines = [KEY, ""] if errors or walk else []
    for split, sequences in done.mazes.splits.items():
        lines.append(_scores_in_words(split, scores[split]))
        if errors:
            lines += describe_errors(sequences, responses[split])
    if walk:
        lines.append(describe(done.mazes.test, responses["test"])[walk - 1])
    result = {split: scores[split] | {"responses": responses[split]} for split in scores}
    show(result, as_json, lines)
