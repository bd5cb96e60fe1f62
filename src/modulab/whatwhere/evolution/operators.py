"""Who dies, who mates, and what their children inherit (Bullinaria 2002, section 4).

Compiled, because a year's learning can take as little as 2 ms.
"""

from typing import NamedTuple

import numpy as np

from modulab.settings.whatwhere import Evolution
from modulab.simd.compile import kernel, subroutine
from modulab.whatwhere.networks.genes import Genome


class Rules(NamedTuple):
    tournaments: int
    tournament: int  # its size
    old_age: int
    old_age_deaths: int
    fittest: float
    reach: float
    architecture_mutations: float
    swap_rate: float
    experts: int  # that have gates: none in a basic network
    architecture: int  # how many genes, from the first
    noise: np.ndarray  # [gene]: standard deviations


@subroutine
def _below(count: int) -> int:
    return int(np.random.random() * count)


@subroutine
def _shuffled(among: np.ndarray) -> np.ndarray:
    """The places where `among` is true. Numba takes seconds to compile `permutation`."""
    (places,) = np.nonzero(among)
    for last in range(len(places) - 1, 0, -1):
        other = _below(last + 1)
        places[last], places[other] = places[other], places[last]
    return places


@subroutine
def _survivors(fitness: np.ndarray, ages: np.ndarray, rules: Rules) -> np.ndarray:
    """The least fit of each of a few random groups dies, then a few of the old at random."""
    alive = np.ones(len(fitness), np.bool_)
    everyone = _shuffled(alive)
    for start in range(0, rules.tournaments * rules.tournament, rules.tournament):
        loser = everyone[start]
        for rival in everyone[start + 1 : start + rules.tournament]:
            loser = rival if fitness[rival] < fitness[loser] else loser
        alive[loser] = False
    for old in _shuffled(alive & (ages > rules.old_age))[: rules.old_age_deaths]:
        alive[old] = False
    return alive


@subroutine
def _inherit(child: np.ndarray, first: np.ndarray, second: np.ndarray, rules: Rules) -> None:
    """Each gene somewhere between its parents', or up to `reach` of their distance beyond."""
    # Only some children's architecture mutates, so that gates can stay at 0.
    mutant, position = np.random.random() < rules.architecture_mutations, 0.0
    for gene in range(len(child)):
        # One draw for all gates lets a child keep a parent's whole arrangement, so swaps spread.
        if not 0 < gene < 2 * rules.experts:
            position = np.random.random() * (1 + 2 * rules.reach) - rules.reach
        child[gene] = first[gene] + position * (second[gene] - first[gene])
        if mutant or gene >= rules.architecture:
            child[gene] += rules.noise[gene] * np.random.standard_normal()


@subroutine
def _swap_gates(child: np.ndarray, experts: int) -> None:
    """Two experts trade gates: for "what", "where" or both."""
    one = _below(experts)
    other, spared = (one + 1 + _below(experts - 1)) % experts, _below(3)
    for task in range(2):
        if task != spared:
            a, b = task * experts + one, task * experts + other
            child[a], child[b] = child[b], child[a]


@kernel
def _turn_over(
    genes: np.ndarray, fitness: np.ndarray, ages: np.ndarray, fields: tuple, seed: int
) -> tuple[np.ndarray, np.ndarray]:
    np.random.seed(seed)  # numba's own stream, since a Generator is slow to pass in
    rules = Rules(*fields)
    alive = _survivors(fitness, ages, rules)
    (dead,), living = np.nonzero(~alive), _shuffled(alive)
    # A stable sort of a shuffle, so that ties fall at random.
    ranks = np.argsort(np.array([-fitness[one] for one in living]), kind="mergesort")
    children = np.empty((len(dead), genes.shape[1]))
    for child in children:
        # One of the fittest, and a mate from everyone else.
        first = ranks[_below(max(1, round(rules.fittest * len(living))))]
        second = (first + 1 + _below(len(living) - 1)) % len(living)
        _inherit(child, genes[living[first]], genes[living[second]], rules)
        if rules.experts > 1 and np.random.random() < rules.swap_rate:
            _swap_gates(child, rules.experts)
    return dead, children


class Operators:
    def __init__(self, genome: Genome, settings: Evolution) -> None:
        count = settings.population
        tournaments = max(1, round(settings.competition_deaths * count))
        noise = np.where(genome.is_logarithm, settings.rate_noise, settings.momentum_noise)
        noise[genome.architecture_genes] = settings.architecture_noise * genome.architecture.span
        rules = Rules(
            tournaments=tournaments,
            tournament=min(settings.tournament, count // tournaments),
            old_age=settings.old_age,
            old_age_deaths=round(settings.old_age_deaths * count),
            fittest=float(settings.fittest),
            reach=float(settings.reach),
            architecture_mutations=float(settings.architecture_mutations),
            swap_rate=float(settings.swap_rate),
            experts=genome.architecture.gated_experts,
            architecture=genome.architecture_genes.stop,
            noise=noise.astype(float),
        )
        self._genome, self._rules = genome, tuple(rules)  # plain tuples pass fastest

    def turn_over(
        self, genes: np.ndarray, fitness: np.ndarray, ages: np.ndarray, seed: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """The places of this year's dead, and the genes of the children who take them."""
        dead, children = _turn_over(genes, fitness, ages, self._rules, seed)
        return dead, self._genome.repair(children)
