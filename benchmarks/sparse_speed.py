"""The sparse network's training: beside plain C that is given masks, and as its task grows.

Times are for one pattern in one network that has half of its possible connections. Run as a script
with the name of a case, this prints our seconds: numba chooses its instructions once in a process.
"""

import re
import sys

import numpy as np
from markdown_tables import duration, header, ratio, row
from sklearn.datasets import load_digits
from timing import one_core
from whatwhere_speed import (
    NO_PLAIN_C,
    PLAIN_C,
    epoch_seconds,
    has_plain_c,
    instruction_sets,
    output_of,
    time_plain_c,
)

from modulab.api.whatwhere_work import evolving
from modulab.settings.whatwhere import NetworkSettings

NETWORKS = 16
WEIGHT_CHANGES = 2e9  # in the longer of two timings
CASES = {"what/where": 18, "digits": 32}  # and their hidden units
FIRST_PATTERNS, FIRST_INPUTS = 400, 100  # of the random task that grows


def _network(case: str) -> NetworkSettings:
    if case == "what/where":
        return evolving(network="sparse", hidden=CASES[case]).network
    images, digits = load_digits(return_X_y=True)
    task = {"input": images, "digit": digits, "odd": digits % 2}
    return evolving(network="sparse", hidden=CASES[case], task=task).network


def _random_network(patterns: int, inputs: int) -> NetworkSettings:
    values = np.random.default_rng(0).random((patterns, inputs)).round(3)
    task = {"input": values, "first": values[:, 0] > 0.5, "second": values[:, 1] > 0.5}
    return evolving(network="sparse", hidden=32, task=task).network


def _sizes(network: NetworkSettings) -> tuple[int, int, int]:
    """Return its inputs with the bias, its hidden units and its outputs."""
    return network.task.input_count + 1, sum(network.experts), sum(network.task.outputs)


def _epochs_to_time(network: NetworkSettings) -> int:
    """Return how many epochs of one network take long enough to time."""
    inputs, hidden, outputs = _sizes(network)
    return round(WEIGHT_CHANGES / (len(network.task.inputs) * hidden * (inputs + outputs)))


def _epoch_seconds(network: NetworkSettings) -> float:
    """Return the seconds for one network's epoch in `SparseTrainer.train`, with no tests."""
    many = 2 + _epochs_to_time(network) // NETWORKS
    return epoch_seconds(network, NETWORKS, few=1, many=many)


def _masked_source(network: NetworkSettings) -> str:
    """Return the baseline at this network's sizes, with a random mask on each weight's change.

    It keeps its own patterns: it multiplies by every input, so their values cannot affect its time.
    """
    inputs, hidden, outputs = _sizes(network)
    sizes = (
        f"IN = {inputs}, HID = {hidden}, OUT = {outputs}, "
        f"PATTERNS = {len(network.task.inputs)}, EPOCHS = {_epochs_to_time(network)}"
    )
    edits = {
        r"enum \{.*\};": f"enum {{ {sizes} }}; float m_in[IN][HID], m_out[HID + 1][OUT];",
        r"v_(in|out)(\[\w\]\[\w\]) = RATE": r"v_\1\2 = m_\1\2 * RATE",
        r"w_(in|out)(\[\w\]\[\w\]) = (drand.*);": r"w_\1\2 = (m_\1\2 = rand() % 2) * (\3);",
        r"target\[p\]\[([^]]*9)\]": r"target[p][(\1) % OUT]",
    }
    source = PLAIN_C.read_text()
    for pattern, replacement in edits.items():
        source, count = re.subn(pattern, replacement, source)
        if count == 0:
            raise SystemExit(f"{PLAIN_C} is not the baseline that this can give masks")
    return source


def _print_speeds() -> None:
    header("task", "units", "vectors", "sparse", "plain C with masks", "C / sparse")
    for instructions in instruction_sets():
        for case, hidden in CASES.items():
            ours = float(output_of([sys.executable, __file__, case], instructions))
            theirs = ["", ""]
            if has_plain_c():
                network = _network(case)
                patterns = _epochs_to_time(network) * len(network.task.inputs)
                plain_c = time_plain_c(_masked_source(network), instructions) / patterns
                theirs = [duration(plain_c), ratio(plain_c / ours)]
            row(case, hidden, instructions.name, duration(ours), *theirs)
    if not has_plain_c():
        print(NO_PLAIN_C)


def _print_growth() -> None:
    header("grown", "from", "an epoch", "at ten times", "ratio")
    first = _epoch_seconds(_random_network(FIRST_PATTERNS, FIRST_INPUTS))
    for name, size, network in [
        ("patterns", FIRST_PATTERNS, _random_network(10 * FIRST_PATTERNS, FIRST_INPUTS)),
        ("inputs", FIRST_INPUTS, _random_network(FIRST_PATTERNS, 10 * FIRST_INPUTS)),
    ]:
        grown = _epoch_seconds(network)
        row(name, size, duration(first), duration(grown), ratio(grown / first))


def print_table() -> None:
    with one_core():
        _print_speeds()
        print()
        _print_growth()


if __name__ == "__main__":
    timed = _network(sys.argv[1])
    print(_epoch_seconds(timed) / len(timed.task.inputs))
