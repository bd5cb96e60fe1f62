"""The commands that work on a project folder and its runs."""

import os
import subprocess
import sys
from collections import Counter
from contextlib import redirect_stdout
from pathlib import Path
from typing import Annotated

import typer

from modulab.cli.output import Json, show
from modulab.errors import InputError

app = typer.Typer()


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
    # A settings file named from here should still be found from there.
    passed = [
        os.path.abspath(word)
        if word.endswith((".yaml", ".yml"))
        and Path(word).is_file()
        and not (folder / word).exists()
        else word
        for word in context.args
    ]
    os.chdir(folder)
    os.execv(sys.executable, [sys.executable, "-m", "snakemake", *passed])


@app.command()
def check(file: Annotated[Path, typer.Argument(help="A settings file.")]) -> None:
    """Check a settings file, and print it with every default filled in."""
    from modulab.project import checks
    from modulab.settings.files import read_settings, to_yaml

    stored = read_settings(file)
    try:
        settings = checks.checked(Path(), [], stored)
        with redirect_stdout(sys.stderr):
            checks.try_own_code(*checks.own_code(settings))
    except InputError as error:
        raise InputError(f"{file}: {error}") from None
    print(to_yaml(settings.model_dump(mode="json")))


@app.command()
def compare(
    run: Annotated[Path, typer.Argument(help="A run's folder of results.")] = Path("results/full"),
    published: Annotated[
        Path | None, typer.Option(help="The run to compare it with, if not the published one.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Say, claim by claim, whether a run is shown to agree with the published one."""
    from modulab.evidence.compare import agreement
    from modulab.settings.files import project_file

    compared = agreement(run, published or project_file("results/published"))
    lines = [
        f"{id:4}{claim['agreement']:16}here: {claim['verdict'] or 'no verdict':16}"
        f"published: {claim['published_verdict']}"
        + "".join(f"\n      {difference}" for difference in claim["differences"])
        for id, claim in compared.items()
    ]
    tally = Counter(claim["agreement"] for claim in compared.values())
    lines += dict.fromkeys(
        f"Not comparable: {c['reason']}" for c in compared.values() if c["reason"]
    )
    show(compared, as_json, [*lines, f"{tally['agrees']} of {len(compared)} agree"])
    raise typer.Exit(tally["differs"] > 0 or tally["not comparable"] == len(compared))


@app.command()
def prune(
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only say what would go.")] = False,
) -> None:
    """Remove the shards that no run in results/ uses."""
    from modulab.project.prune import unused_files

    files = unused_files()
    shards, size = sum(f.suffix == ".npz" for f in files), sum(f.stat().st_size for f in files)
    for file in [] if dry_run else files:
        file.unlink()
    print(f"{'Would remove' if dry_run else 'Removed'} {shards} shards ({size / 1e6:.1f} MB)")


def finished_files(*targets: str) -> set[str]:
    """The tables and figures of these targets, if Snakemake finds that all are current."""
    ask = [sys.executable, "-m", "snakemake"]
    dry_run, summary = (
        subprocess.run([*ask, *targets, option], capture_output=True, text=True, check=False)
        for option in ("--dry-run", "--summary")
    )
    if "Nothing to be done" not in dry_run.stdout + dry_run.stderr:
        raise InputError("the run is unfinished or out of date: run snakemake all beyond")
    names = {line.partition("\t")[0] for line in summary.stdout.splitlines()}
    return {
        name
        for name in names
        if name.startswith(("results/", "figures/")) and "/shards/" not in name
    }


@app.command()
def publish(
    check: Annotated[
        bool, typer.Option("--check", help="Only check that the copy came from this code.")
    ] = False,
) -> None:
    """Copy the full run, with its digests, into results/published and figures/published."""
    from modulab.project import checks, published
    from modulab.settings.paper import departures

    settings = checks.checked(Path(), [], {})
    if not check:
        if any(departures(settings, study).notice for study in ("mazes", "whatwhere")):
            raise InputError("only a run at the papers' settings can be published")
        print(
            f"Published {published.publish(settings, finished_files('all', 'beyond')) / 1e6:.1f} MB"
        )
    elif faults := published.faults(settings):
        raise InputError("\n".join(faults))
    else:
        print("The published results came from this code and these settings")
