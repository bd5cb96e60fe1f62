"""Newman's modularity Q of a wiring, beside that of rewired copies.

The graph is undirected and unweighted. Its nodes are the units, and its edges the connections in
use. A *wiring* here is one network's: [hidden unit, end], where the inputs come first.
"""

import math
from typing import NamedTuple

import numpy as np

from modulab.simd.compile import kernel

REWIRED_COPIES = 5
SWAPS_PER_CONNECTION = 20  # tried, in making one copy
NO_MODULE = -1  # of a unit that has no connection in use


class Modules(NamedTuple):
    """The division of a network's units that Louvain's method finds, with the largest first."""

    q: float  # NaN if there is no connection
    of_inputs: np.ndarray  # [input] -> module, or NO_MODULE
    of_hidden: np.ndarray
    of_outputs: np.ndarray


def modules(wiring: np.ndarray, inputs: int, seed: int) -> Modules:
    """Divide the units into modules. `inputs` says how many of the wiring's ends are inputs."""
    import networkx  # here, since the papers' evolutions would only wait for it

    hidden, ends = wiring.shape
    unit, end = np.nonzero(wiring)
    graph = networkx.Graph()
    graph.add_edges_from(zip(unit.tolist(), (hidden + end).tolist(), strict=True))
    module_of = np.full(hidden + ends, NO_MODULE)
    q = math.nan
    if graph.number_of_edges() > 0:
        found = networkx.community.louvain_communities(graph, seed=seed)
        q = networkx.community.modularity(graph, found)
        for module, nodes in enumerate(sorted(found, key=len, reverse=True)):
            module_of[list(nodes)] = module
    of_hidden, of_inputs, of_outputs = np.split(module_of, [hidden, hidden + inputs])
    return Modules(q, of_inputs, of_hidden, of_outputs)


@kernel
def _swap_ends(layer: np.ndarray, units: np.ndarray, ends: np.ndarray, pairs: np.ndarray) -> None:
    """For each of pairs[swap, 2], let two connections trade ends, unless that would double one.

    Connection k joins units[k] and ends[k] in layer[unit, end]. All three change in place.
    """
    for swap in range(len(pairs)):
        first, second = pairs[swap, 0], pairs[swap, 1]
        if not (layer[units[first], ends[second]] or layer[units[second], ends[first]]):
            layer[units[first], ends[first]] = False
            layer[units[second], ends[second]] = False
            ends[first], ends[second] = ends[second], ends[first]
            layer[units[first], ends[first]] = True
            layer[units[second], ends[second]] = True


def rewired(wiring: np.ndarray, inputs: int, rng: np.random.Generator) -> np.ndarray:
    """Return a random wiring in which every unit has as many connections in each layer."""
    layers = [layer.copy() for layer in np.hsplit(wiring, [inputs])]
    for layer in layers:
        units, ends = np.array(np.nonzero(layer))
        if len(units) > 1:
            pairs = rng.integers(len(units), size=(SWAPS_PER_CONNECTION * len(units), 2))
            _swap_ends(layer, units, ends, pairs)
    return np.hstack(layers)


def q_against_chance(wiring: np.ndarray, inputs: int, rng: np.random.Generator) -> dict[str, float]:
    """Return `q`, the mean `q_rewired` of some copies, and their difference `q_excess`.

    A sparse graph has a high Q by chance, so only the excess shows modularity.
    """

    def q_of(one_wiring: np.ndarray) -> float:
        return modules(one_wiring, inputs, seed=int(rng.integers(2**31))).q

    q = q_of(wiring)
    by_chance = np.mean([q_of(rewired(wiring, inputs, rng)) for _ in range(REWIRED_COPIES)])
    return {"q": q, "q_rewired": float(by_chance), "q_excess": float(q - by_chance)}
