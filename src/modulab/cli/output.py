"""What the commands share: results on standard output, progress on standard error."""

import json
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import Annotated, Any

import typer

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object and nothing else.")]


def show(result: dict[str, Any], as_json: bool, lines: list[str]) -> None:
    """Print `result` for a program, or `lines` for a person."""
    if as_json:
        print(json.dumps(result, default=lambda array: array.tolist()))
    else:
        print("\n".join(lines))


@contextmanager
def progress(description: str, total: int | None = None) -> Iterator[Callable[..., None]]:
    """Yield a function that moves the bar on. Whatever a user's code prints goes to stderr."""
    from rich.console import Console
    from rich.progress import Progress, TimeElapsedColumn

    columns = [*Progress.get_default_columns(), TimeElapsedColumn()]
    bar = Progress(
        *columns, console=Console(stderr=True), transient=True, disable=not sys.stderr.isatty()
    )
    with redirect_stdout(sys.stderr), bar:
        task = bar.add_task(description, total=total)
        yield lambda steps=1: bar.advance(task, steps)
