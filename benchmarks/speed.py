"""Prints the tables of docs/performance.md: ./run python benchmarks/speed.py [PART...]

The parts are weka, lstm, whatwhere, waits and scale. A peer that is missing is skipped. The part
paper takes hours, and runs only if it is named.
"""

import os
import subprocess
import sys
import tempfile
from contextlib import contextmanager, nullcontext
from pathlib import Path

# One thread, before any library reads these.
os.environ |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
sys.path.append(str(Path(__file__).parents[1] / "tests"))

from timing import Unavailable
from waits import BASELINE, everyday, paper_scale

from modulab.report.provenance import processor
from modulab.settings.mazes import MazeSettings

MAZES = {
    "small": MazeSettings(doors=3, length=3, context_mazes=6, independent_mazes=6),
    "central": MazeSettings(),
    "large": MazeSettings(doors=6, length=9, context_mazes=14, independent_mazes=14),
}


@contextmanager
def one_core():
    """Threads and programs that start inside it inherit the core. macOS cannot pin."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    yield
    os.sched_setaffinity(0, cores)


def duration(value):
    unit, size = next(
        u for u in [("s", 1), ("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)] if value >= u[1]
    )
    return f"{value / size:,.{0 if value / size >= 100 else 1}f} {unit}"


def row(work, peer, target, ours, theirs):
    ratio = f"{theirs / ours:,.{0 if theirs > 20 * ours else 1}f}x"
    print(
        f"| {work} | {peer} | {duration(ours)} | {duration(theirs)} | {ratio} | {target} |",
        flush=True,
    )


def weka():
    import weka_peers

    for size, mazes in MAZES.items():
        target = "1,000x" * (size == "central")
        row(f"Morphognosis, {size}", "Weka", target, *weka_peers.morphognosis(mazes))
    row("Digits, float64", "Weka or `MLPClassifier`", "", *weka_peers.dense(50))


def lstm():
    import lstm_peers

    for size, mazes in MAZES.items():
        row(
            f"LSTM, {size}",
            "Keras `fit`",
            "20x" * (size == "central"),
            *lstm_peers.against_keras(mazes),
        )
    row(
        "LSTM, central",
        "a plain `tf.function`",
        "",
        *lstm_peers.against_plain_loop(MAZES["central"]),
    )
    row(
        "LSTM, central",
        "its products at the core's peak",
        "",
        *lstm_peers.against_peak(MAZES["central"]),
    )


def whatwhere():
    import whatwhere_peers

    for hidden in (12, 18, 24, 36, 48, 60, 72):
        target = "7x" if hidden == 18 else "5x"
        row(
            f"Basic what/where, {hidden} units",
            "plain C",
            target,
            *whatwhere_peers.against_c(hidden),
        )
    row("Gated what/where", "JAX", "30x", *whatwhere_peers.against_jax(18))


def waits(rows=everyday):
    for work, target, times in rows():
        row(work, BASELINE, target, *times)


def paper():
    waits(paper_scale)


# A child starts with its parent's peak memory, so a small process stands between.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def command(*words):
    """Its seconds, and its peak memory in MB."""
    taken, peak = map(
        float, subprocess.check_output([sys.executable, "-c", MEASURE, *words]).split()
    )
    return taken, peak / (1e6 if sys.platform == "darwin" else 1e3)


GROWN = {
    "mazes of each kind": (10, "run_mazes(make_mazes(context_mazes=N, independent_mazes=N))"),
    **{
        f"{name} mazes": (3, f"run_mazes(make_mazes(context_mazes=N), learner='{name}')")
        for name in ("gru", "tcn", "transformer")
    },
    "networks trained": (320, "train(networks=N)"),
    "population": (200, "evolve(years=50, population=N)"),
    "years": (300, "evolve(years=N)"),
    "landscape networks": (2, "landscape(network='gated', gating='pre', years=20, networks=N)"),
    "own task's patterns": (
        400,
        "x = np.random.default_rng(0).integers(2, size=(N, 30)); "
        "evolve(task={'input': x, 'a': x[:, :3], 'b': x[:, 3:6]}, years=50)",
    ),
}


def scale():
    """Whole processes, after a first call has compiled what they need."""
    print("\n| grown | from | s, MB | ten times: s, MB |\n|---|---|---|---|")

    def report(name, size, words):
        cells = [
            "{:.1f}, {:.0f}".format(*[command(*words(n)) for _ in range(2)][1])
            for n in (size, 10 * size)
        ]
        print(f"| {name} | {size} | {' | '.join(cells)} |", flush=True)

    for name, (size, code) in GROWN.items():
        names = "make_mazes, run_mazes" if "mazes" in name else "train, evolve, landscape"
        script = f"import numpy as np; from modulab import {names}; {code}"
        report(name, size, lambda n, code=script: [sys.executable, "-c", f"N = {n}; {code}"])
    with tempfile.TemporaryDirectory() as folder:

        def dry_run(count):
            grid = {
                "study": "whatwhere",
                "set": {"runs": 4},
                "vary": {"cap": [*range(1, count + 1)]},
            }
            return [
                "snakemake",
                "grid",
                "-n",
                "-d",
                folder,
                "--config",
                f"experiments={ {'grid': grid} }",
            ]

        report("points in a dry run", 100, dry_run)


PARTS = {part.__name__: part for part in (weka, lstm, whatwhere, waits, paper, scale)}

if __name__ == "__main__":
    asked = sys.argv[1:] or [name for name in PARTS if name != "paper"]
    if not set(asked) <= set(PARTS):
        sys.exit(__doc__)
    print(f"{processor()}\n")
    if asked != ["scale"]:
        print("| work | against | ours | theirs | ratio | target |\n|---|---|---|---|---|---|")
    for name in filter(asked.__contains__, PARTS):
        # TensorFlow computes on one thread anyway, and pinning can double Keras's time.
        with one_core() if name in ("weka", "whatwhere") else nullcontext():
            try:
                PARTS[name]()
            except Unavailable as error:
                print(f"| {name} | skipped: {error} | | | | |")
