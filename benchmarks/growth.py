"""How a whole process's time and memory grow when one size is multiplied by ten."""

import subprocess
import sys
import tempfile
from collections.abc import Callable
from functools import partial

from markdown_tables import header, row

# A child starts with its parent's peak memory, so a small process stands between.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""
RSS_UNITS_PER_MB = 1e6 if sys.platform == "darwin" else 1e3

OWN_TASK = """
import numpy as np
x = np.random.default_rng(0).integers(2, size=(N, 30))
m.evolve(task={'input': x, 'a': x[:, :3], 'b': x[:, 3:6]}, years=50)
"""
# What is grown: its first size, and Python code in which N is the size and m is modulab.
SCRIPTS = {
    "mazes of each kind": (10, "m.run_mazes(m.make_mazes(context_mazes=N, independent_mazes=N))"),
    "gru mazes": (3, "m.run_mazes(m.make_mazes(context_mazes=N), learner='gru')"),
    "tcn mazes": (3, "m.run_mazes(m.make_mazes(context_mazes=N), learner='tcn')"),
    "transformer mazes": (3, "m.run_mazes(m.make_mazes(context_mazes=N), learner='transformer')"),
    "networks trained": (320, "m.train(networks=N)"),
    "population": (200, "m.evolve(years=50, population=N)"),
    "years": (300, "m.evolve(years=N)"),
    "landscape networks": (2, "m.landscape(network='gated', gating='pre', years=20, networks=N)"),
    "own task's patterns": (400, OWN_TASK),
}


def _python(script: str, size: int) -> list[str]:
    return [sys.executable, "-c", f"import modulab as m\nN = {size}\n{script}"]


def _dry_run(folder: str, points: int) -> list[str]:
    grid = {"study": "whatwhere", "set": {"runs": 4}, "vary": {"cap": list(range(1, points + 1))}}
    experiments = {"grid": grid}
    return ["snakemake", "grid", "-n", "-d", folder, "--config", f"experiments={experiments}"]


def _measure(command: list[str]) -> str:
    """Return a cell: the command's seconds, and its peak memory in MB."""
    subprocess.run(command, check=True, capture_output=True)  # so that compilation is left out
    seconds, peak = subprocess.check_output([sys.executable, "-c", MEASURE, *command]).split()
    return f"{float(seconds):.1f}, {float(peak) / RSS_UNITS_PER_MB:.0f}"


def _print_row(name: str, size: int, command_for: Callable[[int], list[str]]) -> None:
    row(name, size, _measure(command_for(size)), _measure(command_for(10 * size)))


def print_table() -> None:
    header("grown", "from", "s, MB", "ten times: s, MB")
    for name, (size, script) in SCRIPTS.items():
        _print_row(name, size, partial(_python, script))
    with tempfile.TemporaryDirectory() as folder:
        _print_row("points in a dry run", 100, partial(_dry_run, folder))
