"""How the kernel sees a network and its patterns: flat arrays, and offsets into them.

A network is one row of floats. The kernel gives each of several networks one lane of a vector,
and works on *tiles* of nine units, which is as many as fit in registers.

A vector of large networks would not fit the first-level cache. So their hidden units are dealt into
two or four *slices*, each laid out like a small network, in neighbouring lanes. The slices' net
inputs to the outputs are summed. Weights that belong to no hidden unit are in the first slice.

Every weight is kept in two *copies*: as it is, and as it was before its last move. `momentum` says
why. An input's weights, or the bias's, are a *row*, and row r has the copies 2r and 2r + 1.
"""

import math
from typing import NamedTuple

import numpy as np

from modulab.simd.vector import lanes

TILE = 9
LANES = lanes(np.float32)
TASKS = 2

# An expert's learning parameters, in the order in which a network stores them.
ETA_IH, ETA_BH, ETA_HO, ETA_BO, MOMENTUM = range(5)
PARAMETERS = 5


class Layout(NamedTuple):
    """The sizes of one slice, and where its parts start. The kernel is compiled for them."""

    patterns: int
    rows: int  # inputs, then the bias
    experts: int
    units: int  # that the inputs feed, padded: hidden ones, or outputs where there are none
    outputs: int  # padded
    tiles: int  # of outputs
    longest_coast: int  # in steps, between two patterns in which an input is on
    # Where each part starts. At 0 are the weights from the inputs: [row, copy, unit].
    output_layer: int  # per expert, [output tile, hidden unit then bias, output]
    output_layer_before: int  # the other copy of those weights
    gates: int  # [task, expert]
    parameters: int  # [expert, PARAMETERS]
    gate_rate: int
    feeds: int  # [task, unit]: 1 where a hidden unit feeds that task's outputs
    size: int  # padded to whole vectors
    slices: int


class Expert(NamedTuple):
    """One expert's share of a slice."""

    hidden: int  # units; with none, the inputs feed its outputs directly
    first_unit: int  # of those that the inputs feed
    end_unit: int  # one past the last of them, padded to whole tiles
    first_output_weight: int  # within the output layer


EXPERT_FIELDS = len(Expert._fields)


class Mode(NamedTuple):
    """Choices that need no new compilation."""

    post_sigmoid: bool
    cross_entropy: bool
    learns_gates: bool
    tolerance: float
    sigmoid_prime_offset: float  # added to the slope of each output's sigmoid


class Patterns(NamedTuple):
    """The task. Inputs are 0 or 1, so a pattern lists those that are on."""

    starts: np.ndarray  # [pattern + 1]: where each one's part of `active` starts
    active: np.ndarray  # the first copy of each row that is on; the bias comes last
    tasks: np.ndarray  # [pattern, output tile]: the task that the tile answers
    binary: np.ndarray  # [pattern, output]: the targets that errors are judged by
    targets: np.ndarray  # [pattern, output]: the targets that are trained toward
    counted: np.ndarray  # [output]: 1, or 0 for padding


def padded(count: int, multiple: int = TILE) -> int:
    """Round a count up to a whole multiple."""
    return math.ceil(count / multiple) * multiple
