"""How the kernel sees a network and its patterns: flat arrays, and offsets into them.

A network is one row of floats. The kernel gives each of several networks one lane of a vector,
and works on tiles of nine units, which is as many as fit in registers.

A vector of large networks would not fit the first-level cache. So their hidden units are dealt into
two or four *slices*, each laid out like a small network, in neighbouring lanes. The slices' net
inputs to the outputs are summed. Weights that belong to no hidden unit are in the first slice.
"""

from typing import NamedTuple

import numpy as np

from modulab.simd.vector import lanes

TILE = 9
LANES = lanes(np.float32)
TASKS = 2

# An expert's learning parameters, in the order in which a network stores them.
ETA_IH, ETA_BH, ETA_HO, ETA_BO, MOMENTUM = range(5)
RATES = 5

# Columns of the table of experts.
HIDDEN, FIRST_UNIT, END_UNIT, SECOND = range(4)


class Layout(NamedTuple):
    """Sizes and offsets. The kernel is compiled for them."""

    patterns: int
    rows: int  # inputs, then the bias
    experts: int
    units: int  # that the inputs feed, padded: hidden ones, or outputs where there are none
    outputs: int  # padded
    tiles: int  # of outputs
    longest_coast: int  # in steps, between two patterns in which an input is on
    # Where each part of a network starts. At 0 is layer one: [row, copy, unit].
    second: int  # per expert, [output tile, hidden unit then bias, output]
    second_before: int  # the same weights one step earlier; the difference is their velocity
    gates: int  # [task, expert]
    rates: int  # [expert, RATES], then the gates' rate
    feeds: int  # [task, unit]: 1 where a hidden unit feeds that task's outputs
    size: int  # of a slice, padded to whole vectors
    slices: int


class Mode(NamedTuple):
    """Choices that need no new compilation."""

    post_sigmoid: bool
    cross_entropy: bool
    learns_gates: bool
    tolerance: float
    sigmoid_prime_offset: float  # added to the slope of each output's sigmoid


class Patterns(NamedTuple):
    starts: np.ndarray  # [pattern + 1]: each one's part of `active`
    active: np.ndarray  # 2 * row, its first copy, for each input that is on; the bias comes last
    tasks: np.ndarray  # [pattern, output tile]
    binary: np.ndarray  # [pattern, output]: the targets that errors are judged by
    targets: np.ndarray  # [pattern, output]: the targets that are trained toward
    counted: np.ndarray  # [output]: 0 for padding


def padded(count: int) -> int:
    return -(-count // TILE) * TILE
