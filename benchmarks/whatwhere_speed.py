"""The basic what/where network: through the command, in the bare kernel, and in plain C.

Times are for one pattern in one network. Run as a script with a number of hidden units, this prints
the bare kernel's seconds: numba chooses its instructions once in a process.
"""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from markdown_tables import duration, header, ratio, row
from timing import one_core, per_epoch, processor_time, seconds

from modulab.settings.whatwhere import NetworkSettings, WhatWhereStudy
from modulab.simd.codegen import VECTOR_BYTES
from modulab.whatwhere.kinds import trainer_for

PLAIN_C = Path(os.environ.get("PLAIN_SGD", Path(__file__).parents[2] / "shared/peers/plain_sgd.c"))
C_EPOCHS = 20_000
NO_PLAIN_C = "\nPlain C was skipped: it needs cc, and PLAIN_SGD set to plain_sgd.c"
NETWORKS = 192
HIDDEN_UNITS = (18, 36, 72)
PATTERNS = len(WhatWhereStudy().task.inputs)


class Instructions(NamedTuple):
    """Which vector instructions to use, and how to tell numba and the C compiler."""

    name: str
    environment: dict[str, str]
    c_flags: list[str]


AVX2 = Instructions(
    "AVX2",
    environment={"NUMBA_CPU_NAME": "znver3", "NUMBA_CPU_FEATURES": "+avx,+avx2,+fma"},
    c_flags=["-march=native", "-mno-avx512f"],
)


def instruction_sets() -> list[Instructions]:
    if VECTOR_BYTES == 64:
        return [Instructions("AVX-512", {}, ["-march=native"]), AVX2]
    return [Instructions("native", {}, ["-march=native"])]


def epoch_seconds(network: NetworkSettings, count: int, few: int, many: int) -> float:
    """Return the seconds for one network's epoch, with no tests, when `count` train together."""
    trainer = trainer_for(network)
    rng = np.random.default_rng(0)
    untrained = trainer.build(trainer.genome.founders(count, rng), trainer.draws(count, rng))

    def train(epochs: int) -> None:
        trainer.train(untrained.copy(), np.arange(count), trainer.orders(epochs, rng))

    return per_epoch(train, few, many, clock=processor_time) / count


def bare_kernel(network: NetworkSettings) -> float:
    """Return the seconds for a pattern in `Trainer.train`, with no tests."""
    patterns = len(trainer_for(network).inputs)
    return epoch_seconds(network, NETWORKS, few=50, many=250) / patterns


def output_of(command: list[str], instructions: Instructions) -> str:
    return subprocess.check_output(command, env=os.environ | instructions.environment, text=True)


def _kernel(hidden: int, instructions: Instructions) -> float:
    return float(output_of([sys.executable, __file__, str(hidden)], instructions))


def _command(hidden: int, instructions: Instructions) -> float:
    command = f"modulab whatwhere train --networks {NETWORKS} --no-stop --hidden {hidden}".split()

    def train(epochs: int) -> None:
        output_of([*command, "--epochs", str(epochs)], instructions)

    # A small network needs more epochs, to stand out from the noise of starting Python.
    more = 150_000 // hidden
    epoch = per_epoch(train, few=200, many=200 + more, repeats=2, clock=processor_time)
    return epoch / (NETWORKS * PATTERNS)


def has_plain_c() -> bool:
    return PLAIN_C.exists() and shutil.which("cc") is not None


def time_plain_c(source: str, instructions: Instructions) -> float:
    """Return the seconds that some version of the baseline runs for. It starts in a millisecond."""
    with tempfile.TemporaryDirectory() as folder:
        program = str(Path(folder, "plain_sgd"))
        build = ["cc", "-Ofast", *instructions.c_flags, "-xc", "-", "-o", program, "-lm"]
        subprocess.run(build, input=source, text=True, check=True)
        run = partial(subprocess.check_output, program)
        return min(seconds(run, processor_time) for _ in range(3))


def _plain_c(hidden: int, instructions: Instructions) -> float:
    source = re.sub(r"HID = \d+", f"HID = {hidden}", PLAIN_C.read_text())
    source = re.sub(r"EPOCHS = \d+", f"EPOCHS = {C_EPOCHS}", source)
    return time_plain_c(source, instructions) / (C_EPOCHS * PATTERNS)


def print_table() -> None:
    has_peer = has_plain_c()
    header("units", "vectors", "command", "bare kernel", "overhead", "plain C", "C / command")
    with one_core():
        for instructions in instruction_sets():
            for hidden in HIDDEN_UNITS:
                command = _command(hidden, instructions)
                kernel = _kernel(hidden, instructions)
                ours = [duration(command), duration(kernel), f"{command / kernel - 1:.0%}"]
                theirs = ["", ""]
                if has_peer:
                    plain_c = _plain_c(hidden, instructions)
                    theirs = [duration(plain_c), ratio(plain_c / command)]
                row(hidden, instructions.name, *ours, *theirs)
    if not has_peer:
        print(NO_PLAIN_C)


if __name__ == "__main__":
    print(bare_kernel(WhatWhereStudy(hidden=int(sys.argv[1])).network_of("basic", "ce")))
