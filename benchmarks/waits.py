"""What users wait for, in fresh copies of this working tree and of the first release."""

import os
import shlex
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

from timing import Unavailable, seconds

ROOT = Path(__file__).parents[1]
BASELINE = "568d833"
# Both versions then train the same number of networks, on the same targets.
SAME_WORK = "whatwhere: {seed: 1, target_offsets: {sse: 0.1}}"
POST = "./run modulab whatwhere {} --network gated --cost ce --configfile same.yaml"


@contextmanager
def both_versions():
    """Folders with nothing installed, and nothing compiled."""
    with tempfile.TemporaryDirectory() as temporary:
        ours, theirs = Path(temporary, "now"), Path(temporary, BASELINE)
        for folder, packed in [
            (ours, "git ls-files -z | tar c --null -T -"),
            (theirs, f"git archive {BASELINE}"),
        ]:
            folder.mkdir()
            unpack = f"set -o pipefail; {packed} | tar x -C {shlex.quote(str(folder))}"
            if subprocess.run(["bash", "-c", unpack], cwd=ROOT).returncode:
                raise Unavailable(f"needs a git clone that has {BASELINE}")
            (folder / "same.yaml").write_text(SAME_WORK)
        yield ours, theirs


def timed(folder, line):
    caches = {
        name: str(folder / ".cache" / name)
        for name in ("NUMBA_CACHE_DIR", "UV_CACHE_DIR", "PIP_CACHE_DIR")
    }
    options = {"cwd": folder, "env": os.environ | caches, "check": True, "capture_output": True}
    return seconds(lambda: subprocess.run(line.split(), **options))


def everyday():
    """Each row's work, target, and seconds now and then."""
    with both_versions() as folders:

        def each(line, repeats=1):
            calls = [[timed(folder, line) for folder in folders] for _ in range(repeats)]
            return [min(times) for times in zip(*calls, strict=True)]

        yield "First install by `./run`", "2x", each("./run true")
        yield (
            "Quick workflow, cold cache",
            "2x",
            each("./run snakemake --configfile config/quick.yaml"),
        )
        yield "`redraw`", "2x", each("./run snakemake redraw")
        each("./run modulab maze make")
        yield (
            "`maze run --learner lstm`",
            "1.5x",
            each("./run modulab maze run maze_dataset.csv --learner lstm", 2),
        )
        yield "Post-sigmoid evolution", "1.5x", each(POST.format("evolve --years 300"), 2)
        yield (
            "Post-sigmoid landscape",
            "1.5x",
            each(POST.format("landscape --gene eta_ih_36=0.5 --networks 2"), 2),
        )
        yield "`snakemake all beyond -n`", "5 s", each("./run snakemake all beyond -n")


def paper_scale():
    """Hours. `beyond` is set against the baseline's default target."""
    with both_versions() as folders:
        for folder in folders:
            timed(folder, "./run true")
        figures = [timed(folder, "./run snakemake paper_figures") for folder in folders]
        yield "`paper_figures`", "1x", figures
        whole = [
            so_far + timed(f, "./run snakemake") for so_far, f in zip(figures, folders, strict=True)
        ]
        yield "`./run snakemake`", "0.67x", whole
        yield "`beyond`", "0.5x", [timed(folders[0], "./run snakemake beyond"), whole[1]]
