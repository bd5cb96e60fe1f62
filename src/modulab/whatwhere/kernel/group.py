"""The memory of the networks that share the lanes of a vector."""

from typing import Any, NamedTuple

from modulab.simd.compile import inline
from modulab.simd.vector import at, if_at_most, splat
from modulab.whatwhere.kernel.layout import (
    MOMENTUM,
    RATES,
    TASKS,
    TILE,
    Layout,
    Patterns,
)

SATURATION = 30.0  # a sigmoid stops within 1e-13 of 0 and 1, far from denormals
NEGLIGIBLE = 1e-12


class Group(NamedTuple):
    """Pointers to the networks in the lanes, and to room for their activity."""

    layout: Layout
    patterns: Patterns  # of pointers
    experts: Any  # [expert, 4]
    last_step: Any  # [row]: when its weights last moved
    network: Any
    coasting: Any  # [expert, steps missed, distance|decay]
    activity: Any  # [unit]
    unit_errors: Any  # [unit]
    fed: Any  # [task, unit]: the activity that reaches that task's outputs
    given: Any  # [expert, output]: what each expert offers to the gates
    complement: Any  # [expert, output]: 1 - given, kept exact near saturation
    deltas: Any  # [expert, output]
    result: Any  # [output]
    signal: Any  # [output]: minus the cost's slope against the gated sum
    gate_pull: Any  # [task, expert]


def scratch_size(layout: Layout) -> int:
    """In vectors, for the parts of a Group from `coasting` on."""
    per_expert = 2 * (layout.patterns + 1) + 3 * layout.outputs + TASKS
    return layout.experts * per_expert + (2 + TASKS) * layout.units + 2 * layout.outputs


@inline
def make_group(layout: Layout, patterns: Any, experts: Any, last_step: Any, room: Any) -> Group:
    coasting = at(room, layout.size)
    activity = at(coasting, layout.experts * 2 * (layout.patterns + 1))
    given = at(activity, (2 + TASKS) * layout.units)
    offered = layout.experts * layout.outputs
    result = at(given, 3 * offered)
    return Group(
        layout,
        patterns,
        experts,
        last_step,
        room,
        coasting,
        activity,
        at(activity, layout.units),
        at(activity, 2 * layout.units),
        given,
        at(given, offered),
        at(given, 2 * offered),
        result,
        at(result, layout.outputs),
        at(result, 2 * layout.outputs),
    )


@inline
def coasting_after(g: Group, expert: int, missed: int) -> Any:
    """After `missed` steps with no gradient, a weight has moved by [0] times its velocity,
    and the velocity is [1] times what it was."""
    return at(g.coasting, 2 * (expert * (g.layout.patterns + 1) + missed))


@inline
def tabulate_coasting(g: Group) -> None:
    for expert in range(g.layout.experts):
        momentum = g.network[g.layout.rates + expert * RATES + MOMENTUM]
        distance, decay = splat(0, momentum), splat(1, momentum)
        for missed in range(g.layout.patterns + 1):
            entry = coasting_after(g, expert, missed)
            entry[0], entry[1] = distance, decay
            decay = if_at_most(decay * momentum, NEGLIGIBLE, 0, decay * momentum)
            distance += decay


@inline
def input_weights(g: Group, unit: int, row: int) -> Any:
    """A tile's weights from one input, followed by their velocities."""
    return at(g.network, 2 * (unit * g.layout.rows + row * TILE))
