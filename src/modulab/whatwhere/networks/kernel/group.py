"""The memory of the networks that share the lanes of a vector."""

from typing import Any, NamedTuple

from modulab.simd.compile import inline
from modulab.simd.vector import at
from modulab.whatwhere.networks.kernel.layout import (
    HIDDEN,
    RATES,
    SECOND,
    TASKS,
    TILE,
    Layout,
    Mode,
    Patterns,
)

SATURATION = 30.0  # a sigmoid stops within 1e-13 of 0 and 1, far from denormals


class Group(NamedTuple):
    """Pointers to the networks in the lanes, and to room for their activity."""

    layout: Layout
    mode: Mode
    patterns: Patterns  # of pointers
    experts: Any  # [expert, 4]
    network: Any
    activity: Any  # [unit]
    zeros: Any  # [unit]
    unit_errors: Any  # [unit]
    unit_rates: Any  # [task, unit]: of its weights to that task's outputs; 0 if it has none
    given: Any  # [output tile, expert, output]: what each expert offers to the gates
    complement: Any  # like `given`: 1 - given, kept exact near saturation
    result: Any  # [output]
    signal: Any  # [output]: minus the cost's slope against the gated sum
    gate_pull: Any  # [task, expert]
    coasting: Any  # [expert, steps, 2]


def scratch_size(layout: Layout) -> int:
    """In vectors, for the parts of a Group from `activity` on."""
    per_expert = 2 * layout.longest_coast + 2 * layout.outputs + TASKS
    return layout.experts * per_expert + (3 + TASKS) * layout.units + 2 * layout.outputs


@inline
def make_group(layout: Layout, mode: Mode, patterns: Any, experts: Any, room: Any) -> Group:
    activity = at(room, layout.size)
    given = at(activity, (3 + TASKS) * layout.units)
    offered = layout.experts * layout.outputs
    result = at(given, 2 * offered)
    return Group(
        layout,
        mode,
        patterns,
        experts,
        room,
        activity,
        at(activity, layout.units),
        at(activity, 2 * layout.units),
        at(activity, 3 * layout.units),
        given,
        at(given, offered),
        result,
        at(result, layout.outputs),
        at(result, 2 * layout.outputs),
        at(result, 2 * layout.outputs + TASKS * layout.experts),
    )


@inline
def input_weights(g: Group, unit: int, copy: int) -> Any:
    """A tile's weights from one input. Copies 2 * row and 2 * row + 1 are that row's."""
    return at(g.network, copy * g.layout.units + unit)


@inline
def output_weights(spec: Any, tile: int, second: Any) -> Any:
    """An expert's weights to a tile of outputs: [hidden unit then bias, output]."""
    return at(second, spec[SECOND] + tile * (spec[HIDDEN] + 1) * TILE)


@inline
def task_of(g: Group, pattern: int, tile: int) -> int:
    """The task that this tile of outputs answers."""
    return g.patterns.tasks[pattern * g.layout.tiles + tile]


@inline
def task_gates(g: Group, task: int) -> Any:
    return at(g.network, g.layout.gates + task * g.layout.experts)


@inline
def learning_rates(g: Group, expert: int) -> Any:
    return at(g.network, g.layout.rates + expert * RATES)
