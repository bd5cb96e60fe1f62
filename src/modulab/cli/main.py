"""The `modulab` command. Its parts import the library only when they run, so help is quick."""

import sys

import typer

from modulab.cli import maze, project, whatwhere
from modulab.errors import InputError, one_line
from modulab.jobs.garbage import collect_seldom

app = typer.Typer(
    help="Reproductions of two papers on modularity in neural networks.",
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
app.add_typer(maze.app, name="maze")
app.add_typer(whatwhere.app, name="whatwhere")
app.add_typer(project.app)


def main() -> None:
    """Run a command. A fault that the user can correct ends it with one line."""
    collect_seldom()
    try:
        app()
    except (InputError, OSError, MemoryError) as error:
        sys.exit(f"Error: {one_line(error)}")
