"""What users wait for, in a fresh copy of this working tree, and of another commit if asked."""

import os
import shlex
import subprocess
import tempfile
from functools import partial
from pathlib import Path

from markdown_tables import duration, header, row
from timing import Unavailable, seconds

ROOT = Path(__file__).parents[1]
CACHES = ("NUMBA_CACHE_DIR", "UV_CACHE_DIR", "PIP_CACHE_DIR")
# In order: each finds what those before it have installed and compiled.
WAITS = {
    "First install by `./run`": "./run true",
    "Quick workflow, cold cache": "./run snakemake --configfile config/quick.yaml",
    "`redraw`": "./run snakemake redraw",
    "`snakemake all beyond -n`": "./run snakemake all beyond -n",
}


def _copy(commit: str | None, folder: Path) -> None:
    """Copy a commit's files into a new folder, or else the working tree's tracked ones."""
    if commit is None:
        pack = "git ls-files -z | tar c --null -T -"
    else:
        pack = f"git archive {shlex.quote(commit)}"
    folder.mkdir()
    script = f"set -o pipefail; {pack} | tar x -C {shlex.quote(str(folder))}"
    if subprocess.run(["bash", "-c", script], cwd=ROOT).returncode != 0:
        raise Unavailable(f"it needs a git clone that has {commit or 'this code'}")


def _run(command: str, folder: Path) -> None:
    """With the folder's own caches, which start empty."""
    caches = {name: str(folder / ".cache" / name) for name in CACHES}
    done = subprocess.run(
        command.split(), cwd=folder, env=os.environ | caches, capture_output=True, text=True
    )
    if done.returncode != 0:
        raise SystemExit(f"{done.stderr}\n`{command}` failed in the copy named {folder.name}")


def print_table(other_commit: str | None) -> None:
    with tempfile.TemporaryDirectory() as temporary:
        copies = {"time": Path(temporary, "now")}
        _copy(None, copies["time"])
        if other_commit is not None:
            copies[other_commit] = Path(temporary, "other")
            _copy(other_commit, copies[other_commit])
        header("wait", *copies)
        for wait, command in WAITS.items():
            times = [seconds(partial(_run, command, folder)) for folder in copies.values()]
            row(wait, *map(duration, times))
