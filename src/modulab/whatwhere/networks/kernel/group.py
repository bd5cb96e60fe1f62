"""The memory of a group: the networks that share the lanes of a vector."""

from collections.abc import Callable
from typing import Any, NamedTuple

from modulab.simd.compile import inline
from modulab.simd.vector import at
from modulab.whatwhere.networks.kernel.layout import (
    EXPERT_FIELDS,
    PARAMETERS,
    TASKS,
    TILE,
    Expert,
    Layout,
    Mode,
    Patterns,
)

SATURATION = 30.0  # a sigmoid stops within 1e-13 of 0 and 1, far from denormals


class Group(NamedTuple):
    """Pointers to the networks and their activity. From `network` on, each item is a vector.

    A *delta* is minus the cost's slope against some value: the way in which it should move.
    """

    layout: Layout
    mode: Mode
    patterns: Patterns  # of pointers
    experts: Any  # [expert, field of Expert]
    network: Any  # as `layout` describes it
    activity: Any  # [unit]
    zeros: Any  # [unit]
    unit_deltas: Any  # [unit]: of its activity
    unit_rates: Any  # [task, unit]: of its weights to that task's outputs; 0 if it has none
    expert_outputs: Any  # [output tile, expert, output]: what the gates mix
    complements: Any  # 1 - expert_outputs, kept exact near saturation; after the sigmoid only
    outputs: Any  # [output]
    mixture_deltas: Any  # [output]: of the gated sum
    gate_deltas: Any  # [task, expert]
    coasting: Any  # [expert, steps, 2]; see `momentum`


def group_size(layout: Layout) -> int:
    """Return how many vectors `make_group` needs."""
    per_unit = 3 + TASKS
    per_expert = 2 * layout.outputs + TASKS + 2 * layout.longest_coast
    return layout.size + per_unit * layout.units + per_expert * layout.experts + 2 * layout.outputs


@inline
def make_group(layout: Layout, mode: Mode, patterns: Any, experts: Any, memory: Any) -> Group:
    """Share out `memory`, which points to `group_size` vectors that were 0 at first."""
    network = memory
    activity = at(network, layout.size)
    zeros = at(activity, layout.units)
    unit_deltas = at(zeros, layout.units)
    unit_rates = at(unit_deltas, layout.units)
    expert_outputs = at(unit_rates, TASKS * layout.units)
    complements = at(expert_outputs, layout.experts * layout.outputs)
    outputs = at(complements, layout.experts * layout.outputs)
    mixture_deltas = at(outputs, layout.outputs)
    gate_deltas = at(mixture_deltas, layout.outputs)
    coasting = at(gate_deltas, TASKS * layout.experts)
    return Group(
        layout,
        mode,
        patterns,
        experts,
        network,
        activity,
        zeros,
        unit_deltas,
        unit_rates,
        expert_outputs,
        complements,
        outputs,
        mixture_deltas,
        gate_deltas,
        coasting,
    )


def for_each_expert(step: Callable[..., None]) -> Any:
    """Compile `step(group, expert, ...)` into a function of (group, ...) that takes every expert.

    Each expert gets its own copy of the code, in which its sizes are constants. A plain loop would
    look them up as it ran, which costs a gated network a tenth of its time.
    """
    for_one = inline(step)

    def for_all(group: Group, *arguments: Any) -> None:
        for_one(group, 0, *arguments)
        if group.layout.experts > 1:
            for_one(group, 1, *arguments)
        for expert in range(2, group.layout.experts):
            for_one(group, expert, *arguments)

    for_all.__qualname__ += step.__name__  # numba names compiled code after it
    return inline(for_all)


@inline
def expert_sizes(group: Group, expert: int) -> Expert:
    fields = at(group.experts, EXPERT_FIELDS * expert)
    return Expert(fields[0], fields[1], fields[2], fields[3])


@inline
def input_weights(group: Group, copy: int, first_unit: int) -> Any:
    """Point to one copy of a row's weights, [unit from `first_unit` on]."""
    return at(group.network, copy * group.layout.units + first_unit)


@inline
def output_weights(output_layer: Any, sizes: Expert, tile: int) -> Any:
    """Point to an expert's weights to a tile of outputs, [hidden unit then bias, output]."""
    return at(output_layer, sizes.first_output_weight + tile * (sizes.hidden + 1) * TILE)


@inline
def first_expert_output(group: Group, tile: int, expert: int) -> int:
    """Return where an expert's tile starts in `expert_outputs` and `complements`."""
    return (tile * group.layout.experts + expert) * TILE


@inline
def active_rows(group: Group, pattern: int) -> int:
    """Return how many inputs are on in a pattern, counting the bias."""
    return group.patterns.starts[pattern + 1] - group.patterns.starts[pattern]


@inline
def task_of(group: Group, pattern: int, tile: int) -> int:
    """Return the task that this tile of outputs answers."""
    return group.patterns.tasks[pattern * group.layout.tiles + tile]


@inline
def task_gates(group: Group, task: int) -> Any:
    """Point to a task's gates, [expert]."""
    return at(group.network, group.layout.gates + task * group.layout.experts)


@inline
def learning_parameters(group: Group, expert: int) -> Any:
    """Point to an expert's rates and momentum, to be indexed by ETA_IH and its like."""
    return at(group.network, group.layout.parameters + expert * PARAMETERS)
