"""Prints the tables of docs/performance.md: ./run python benchmarks/speed.py [PART...]

The parts are weka, lstm, whatwhere, overhead, start, scale and workflow. A peer that is missing is
skipped.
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

from modulab.report.provenance import processor
from modulab.settings.mazes import MazeSettings
from modulab.settings.whatwhere import WhatWhereStudy

MAZES = [
    MazeSettings(doors=3, length=3, context_mazes=6, independent_mazes=6),
    MazeSettings(),
    MazeSettings(doors=6, length=9, context_mazes=14, independent_mazes=14),
]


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
    unit, size = next(u for u in [("ms", 1e-3), ("µs", 1e-6), ("ns", 1e-9)] if value >= u[1])
    return f"{value / size:.3g} {unit}"


def row(work, peer, target, measure, sizes):
    try:
        times = [measure(size) for size in sizes]
    except Unavailable as error:
        print(f"| {work} | {peer} | {target} | skipped: {error} | | | |")
        return
    ratios = " | ".join(
        f"{theirs / ours:,.{1 if theirs > 3 * ours else 2}f}x" for ours, theirs in times
    )
    print(
        f"| {work} | {peer} | {target} | {ratios} | {' / '.join(map(duration, times[1]))} |",
        flush=True,
    )


def weka():
    import weka_peers

    row("Morphognosis", "Weka", "1,000x", weka_peers.morphognosis, MAZES)
    row("Digits, float64", "Weka or MLPClassifier", "30x", weka_peers.dense, [20, 50, 150])


def lstm():
    import lstm_peers

    row("LSTM", "Keras fit", "40x", lstm_peers.against_keras, MAZES)
    row("LSTM", "plain tf.function", "1.25x", lstm_peers.against_plain_loop, MAZES)
    shares = " | ".join(f"{lstm_peers.share_of_peak(mazes):.0%}" for mazes in MAZES)
    print(f"| LSTM | share of matrix-multiply peak | | {shares} | |")


def whatwhere():
    import whatwhere_peers

    row("Basic what/where", "plain C", "6x", whatwhere_peers.against_c, [12, 18, 36])
    row("Gated what/where", "JAX", "30x", whatwhere_peers.against_jax, [9, 18, 30])


def overhead():
    from whatwhere_peers import evolution_overhead, landscape_overhead

    print("\n| network | evolution / kernel | landscape / kernel |\n|---|---|---|")
    for kind, cost, years in [("basic", "sse", 300), ("basic", "ce", 1000), ("gated", "ce", 400)]:
        network = WhatWhereStudy().network_of(kind, cost)
        ratios = evolution_overhead(network, years), landscape_overhead(network)
        print("| {} {} | {:.2f} | {:.2f} |".format(kind, cost, *ratios), flush=True)


# A child starts with its parent's peak memory, so a small process stands between.
MEASURE = """
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, capture_output=True)
print(time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def command(line, **environment):
    """Its seconds, and its peak memory in MB."""
    measured = [sys.executable, "-c", MEASURE, *(line.split() if isinstance(line, str) else line)]
    taken, peak = map(
        float, subprocess.check_output(measured, env=os.environ | environment).split()
    )
    return taken, peak / (1e6 if sys.platform == "darwin" else 1e3)


def start():
    print("\n| command | first call (s) | later calls (s) |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        command(f"modulab maze make --out {folder}/F")
        for line in [
            "modulab --help",
            "snakemake -n",
            f"modulab maze run {folder}/F",
            f"modulab maze run {folder}/F --learner lstm",
            "modulab whatwhere train",
        ]:
            first, later = (command(line, NUMBA_CACHE_DIR=folder)[0] for _ in range(2))
            print(f"| `{line.replace(folder + '/', '')}` | {first:.1f} | {later:.1f} |", flush=True)


def scale():
    print("\n| grown | usual: s, MB | ten times: s, MB |\n|---|---|---|")
    evolve, survey = (
        "modulab whatwhere evolve --years",
        "modulab whatwhere landscape --network gated",
    )
    survey += " --gating pre --networks 2 --epochs 50 --gene eta_ih_36=0.5 --grid"
    with tempfile.TemporaryDirectory() as folder:
        for count in (10, 100):
            sizes = f"--context-mazes {count} --independent-mazes {count}"
            command(f"modulab maze make {sizes} --out {folder}/{count}")
        for name, line, sizes in [
            ("mazes", f"modulab maze run {folder}/{{}}", (10, 100)),
            ("population", f"{evolve} 50 --population {{}}", (200, 2000)),
            ("years", f"{evolve} {{}}", (300, 3000)),
            ("grid points", f"{survey} {{}}", (21, 67)),
        ]:
            cells = ["{:.1f}, {:.0f}".format(*command(line.format(size))) for size in sizes]
            print(f"| {name} | {' | '.join(cells)} |", flush=True)


def workflow():
    """On one core and with no kernel compiled yet, so this is processor time on a new machine."""
    settings = Path(__file__).with_name("no_work.yaml").resolve()
    with tempfile.TemporaryDirectory() as folder:
        line = ["modulab", "reproduce", f"{folder}/run", "--cores", "1", "--configfile", settings]
        taken, _ = command(line, NUMBA_CACHE_DIR=f"{folder}/kernels")
    print(f"\nA paper-scale run's jobs, with next to nothing to train: {taken / 60:.1f} minutes")


PARTS = {p.__name__: p for p in (weka, lstm, whatwhere, overhead, start, scale, workflow)}

if __name__ == "__main__":
    asked = sys.argv[1:] or list(PARTS)
    if not set(asked) <= set(PARTS):
        sys.exit(__doc__)
    print(f"{processor()}\n")
    if set(asked) & {"weka", "lstm", "whatwhere"}:
        print("| work | peer | target | smaller | central | larger | central: ours / peer |")
        print("|---|---|---|---|---|---|---|")
    for name in PARTS:
        if name in asked:
            # TensorFlow computes on one thread anyway, and pinning can double Keras's time.
            with nullcontext() if name == "lstm" else one_core():
                PARTS[name]()
