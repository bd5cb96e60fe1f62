"""Prints the tables of docs/performance.md: ./run python benchmarks/speed.py [PART...]"""

import argparse
import os
import sys
import time
from functools import partial
from pathlib import Path

# One thread, before any library reads these.
os.environ |= dict.fromkeys(["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS"], "1")
sys.path.append(str(Path(__file__).parents[1] / "tests"))  # for the paper's Keras model

import growth
import sparse_speed
import waits
import whatwhere_speed
from markdown_tables import duration, header, ratio, row
from timing import Times, Unavailable, one_core

from modulab.report.provenance import processor
from modulab.settings.mazes import MazeSettings

MAZES = {
    "small": MazeSettings(doors=3, length=3, context_mazes=6, independent_mazes=6),
    "central": MazeSettings(),
    "large": MazeSettings(doors=6, length=9, context_mazes=14, independent_mazes=14),
}
PEER_COLUMNS = ("work", "against", "ours", "theirs", "ratio")


def peer_row(work: str, peer: str, times: Times) -> None:
    row(work, peer, duration(times.ours), duration(times.theirs), ratio(times.theirs / times.ours))


# Each of these parts imports its peers' libraries, which are slow to load.


def jax() -> None:
    import jax_peer

    header(*PEER_COLUMNS)
    with one_core():
        peer_row("Gated what/where", "JAX", jax_peer.gated())


def weka() -> None:
    import weka_peers

    header(*PEER_COLUMNS)
    with one_core():
        for size, mazes in MAZES.items():
            peer_row(f"Morphognosis, {size}", "Weka", weka_peers.morphognosis(mazes))
        peer_row("Digits, float64", "Weka or `MLPClassifier`", weka_peers.digits())


def lstm() -> None:
    """Not pinned: TensorFlow computes on one thread anyway, and pinning can double Keras's time."""
    import lstm_peers

    header(*PEER_COLUMNS)
    for size, mazes in MAZES.items():
        peer_row(f"LSTM, {size}", "Keras `fit`", lstm_peers.against_keras(mazes))
    central = MAZES["central"]
    peer_row("LSTM, central", "a plain `tf.function`", lstm_peers.against_plain_loop(central))
    peer_row("LSTM, central", "its products at the core's peak", lstm_peers.against_peak(central))


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the tables of docs/performance.md.")
    parser.add_argument(
        "parts",
        nargs="*",
        help="some of whatwhere, sparse, jax, weka, lstm, waits and growth",
    )
    parser.add_argument("--against", metavar="COMMIT", help="time this commit's waits too")
    arguments = parser.parse_args()
    parts = {
        "whatwhere": whatwhere_speed.print_table,
        "sparse": sparse_speed.print_table,
        "jax": jax,
        "weka": weka,
        "lstm": lstm,
        "waits": partial(waits.print_table, arguments.against),
        "growth": growth.print_table,
    }
    for name in arguments.parts:
        if name not in parts:
            parser.error(f"unknown part {name!r}; choose from {', '.join(parts)}")

    print(processor())
    for name in arguments.parts or parts:
        print()
        start = time.perf_counter()
        try:
            parts[name]()
        except Unavailable as error:
            print(f"\n{name} was skipped: {error}")
        else:
            print(f"\n{name} took {time.perf_counter() - start:.0f} s")


if __name__ == "__main__":
    main()
