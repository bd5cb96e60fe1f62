"""The commands that work on a project folder and its runs."""

import os
import sys
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from modulab.cli.output import Json, show
from modulab.errors import InputError

app = typer.Typer()


def _settings_files(arguments: list[str]) -> list[int]:
    """The places of the words that follow `--configfile`, which takes all up to the next option."""
    places = []
    is_listing = False
    for place, word in enumerate(arguments):
        if word.startswith("-"):
            is_listing = word in ("--configfile", "--configfiles")
        elif is_listing:
            places.append(place)
    return places


def _for_snakemake(arguments: list[str], folder: Path) -> list[str]:
    """A settings file that was named from here must still be found from within the folder."""
    from modulab.settings.files import read_settings

    words = []
    for word in arguments:
        words += word.split("=", 1) if word.startswith("--configfile") else [word]
    for place in _settings_files(words):
        file = folder / words[place]
        if not file.exists():
            file = Path(words[place])
            words[place] = os.path.abspath(file)
        read_settings(file)  # Snakemake would answer a bad one with a traceback
    return words


@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def reproduce(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(help="Where the settings and results go.")],
) -> None:
    """Set up FOLDER as a project and run Snakemake in it, with any further arguments."""
    from modulab.project.folder import set_up

    if str(folder).startswith("-"):
        raise InputError("give the folder first, then Snakemake's options")
    set_up(folder)
    arguments = _for_snakemake(context.args, folder)
    os.chdir(folder)
    # -P keeps the user's own modules in the folder from hiding Python's.
    os.execv(sys.executable, [sys.executable, "-P", "-m", "snakemake", *arguments])


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A settings file.")]) -> None:
    """Check a settings file, and print it with every default filled in."""
    from modulab.project import checks
    from modulab.settings.files import read_settings, to_yaml

    values = read_settings(file)
    try:
        plan = checks.checked(Path(), [], values)
        with redirect_stdout(sys.stderr):
            checks.try_outside_code(checks.with_outside_code(plan))
        checks.rehearse(checks.to_rehearse(plan))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    print(to_yaml(plan.settings.model_dump(mode="json")))


@app.command()
def compare(
    run: Annotated[Path, typer.Argument(help="A run's folder of results.")] = Path("results/full"),
    published: Annotated[
        Path | None, typer.Option(help="The run to compare it with, if not the published one.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Say, claim by claim, whether a run is shown to agree with the published one."""
    from modulab.evidence import compare
    from modulab.settings.files import project_file

    compared = compare.agreement(run, published or project_file("results/published"))
    show(compared, as_json, compare.report(compared))
    if compare.failed(compared):
        raise typer.Exit(1)


@app.command()
def prune(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
) -> None:
    """Remove the shards that no run in results/ uses."""
    from modulab.project.prune import unused_files

    files = unused_files()
    shards = [file for file in files if file.suffix == ".npz"]
    megabytes = sum(file.stat().st_size for file in files) / 1e6
    if not dry_run:
        for file in files:
            file.unlink()
    print(f"{'Would remove' if dry_run else 'Removed'} {len(shards)} shards ({megabytes:.1f} MB)")


@app.command()
def publish(
    name: Annotated[
        str | None, typer.Argument(help="Add or replace only this experiment, and leave the rest.")
    ] = None,
    check: Annotated[
        bool,
        typer.Option("--check", help="Only check that today's code would give the same study."),
    ] = False,
) -> None:
    """Copy the finished run into results/published and figures/published."""
    from modulab.project import checks, promise, publishing

    if check and name:
        raise InputError("--check covers the whole published run; leave out the name")
    plan = checks.checked(Path(), [], {})
    if check:
        faults, unchecked = promise.check(plan)
        if faults:
            raise InputError("\n".join(faults))
        print("The published files are intact.")
        print(unchecked or "Today's code has the same plan, probes and verdicts.")
        return

    if name:
        publishing.refuse_unfinished(publishing.files_of_experiment(plan, name))
        size = publishing.publish_experiment(plan, name)
    else:
        publishing.refuse_departures(plan)
        publishing.refuse_unfinished(["all", "beyond"])
        size = publishing.publish(plan, ["all", "beyond"])
    print(f"Published {size / 1e6:.1f} MB")
