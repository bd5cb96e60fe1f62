"""Who dies, who mates, and what their children inherit (Bullinaria 2002, section 4).

Compiled, because a year's learning can take as little as 2 ms.
"""

from typing import NamedTuple

import numpy as np

from modulab.settings.whatwhere import Evolution
from modulab.simd.compile import kernel, subroutine
from modulab.whatwhere.evolution.deaths import yearly_deaths
from modulab.whatwhere.kinds import AnyGenome
from modulab.whatwhere.sparse.genome import SparseGenome

TASKS = 2


class Rules(NamedTuple):
    """The evolution's settings for one population and genome, as compiled code reads them."""

    tournaments: int  # in a year; each has one death
    tournament_size: int
    old_age: int
    old_age_deaths: int  # in a year, at most
    fittest: float  # the share of survivors from whom each first parent comes
    reach: float  # how far a gene may fall beyond a parent's, as a share of their distance
    architecture_mutations: float  # the share of births
    swap_rate: float  # the share of births
    gated_experts: int  # none in a basic or sparse network
    architecture_genes: int  # how many; they come first
    genes_drawn_together: int  # how many, from the first, share one draw between the parents
    noise: np.ndarray  # [gene]: standard deviations


class Operators:
    """A year's deaths and births, for one kind of genome and one size of population."""

    def __init__(self, genome: AnyGenome, settings: Evolution) -> None:
        self._genome = genome
        self._wiring_flips = settings.wiring_flips
        self._rules = tuple(_rules(genome, settings))  # a plain tuple passes to numba fastest

    def turn_over(
        self, genes: np.ndarray, fitness: np.ndarray, ages: np.ndarray, seed: int
    ) -> tuple[np.ndarray, np.ndarray]:
        """From genes[individual, gene], fitness[individual] and ages[individual], choose the dead.

        Returns their places [child], and the genes [child, gene] of the children who take them.
        """
        genome = self._genome
        named_genes = np.ascontiguousarray(genes[:, : len(genome.names)])
        dead, children, parents = _turn_over(named_genes, fitness, ages, self._rules, seed)
        if not isinstance(genome, SparseGenome):
            return dead, genome.repair(children)
        first, second = genes[parents]
        rng = np.random.default_rng(seed)
        wiring = genome.inherited_wiring(first, second, self._wiring_flips, rng)
        return dead, genome.with_wiring(genome.in_range(children), wiring)


def _rules(genome: AnyGenome, settings: Evolution) -> Rules:
    """Return the settings of deaths and births as the plain numbers that their kernel takes."""
    deaths = yearly_deaths(settings)
    noise = np.where(genome.is_logarithm, settings.rate_noise, settings.momentum_noise)
    spans = genome.highest[genome.architecture_genes]
    noise[genome.architecture_genes] = settings.architecture_noise * spans
    gated_experts = 0 if isinstance(genome, SparseGenome) else genome.architecture.gated_experts
    # One draw for all gates lets a child keep a parent's whole arrangement, so swaps can spread.
    gates = TASKS * gated_experts
    return Rules(
        tournaments=deaths.tournaments,
        tournament_size=deaths.tournament_size,
        old_age=settings.old_age,
        old_age_deaths=deaths.of_old_age,
        fittest=float(settings.fittest),
        reach=float(settings.reach),
        architecture_mutations=float(settings.architecture_mutations),
        swap_rate=float(settings.swap_rate),
        gated_experts=gated_experts,
        architecture_genes=len(spans),
        genes_drawn_together=gates if settings.gate_draws == "one" else 0,
        noise=noise.astype(float),
    )


@subroutine
def _random_below(count: int) -> int:
    return int(np.random.random() * count)


@subroutine
def _random_other(than: int, count: int) -> int:
    """A random whole number below `count`, other than this one."""
    return (than + 1 + _random_below(count - 1)) % count


@subroutine
def _shuffled(among: np.ndarray) -> np.ndarray:
    """The places where `among` is true, in random order. Numba is slow to compile `permutation`."""
    (places,) = np.nonzero(among)
    for last in range(len(places) - 1, 0, -1):
        other = _random_below(last + 1)
        places[last], places[other] = places[other], places[last]
    return places


@subroutine
def _survivors(fitness: np.ndarray, ages: np.ndarray, rules: Rules) -> np.ndarray:
    """[individual]: who lives. The least fit of each tournament dies, then a few of the old."""
    alive = np.ones(len(fitness), np.bool_)
    everyone = _shuffled(alive)
    for tournament in range(rules.tournaments):
        start = tournament * rules.tournament_size
        loser = everyone[start]
        for rival in everyone[start + 1 : start + rules.tournament_size]:
            if fitness[rival] < fitness[loser]:
                loser = rival
        alive[loser] = False

    the_old = _shuffled(alive & (ages > rules.old_age))
    for individual in the_old[: rules.old_age_deaths]:
        alive[individual] = False
    return alive


@subroutine
def _inherit(child: np.ndarray, first: np.ndarray, second: np.ndarray, rules: Rules) -> None:
    """Fill child[gene]: each between its parents' genes, or up to `reach` beyond, plus noise."""
    # Only some children's architecture mutates, so that gates can stay at 0.
    architecture_mutates = np.random.random() < rules.architecture_mutations
    position = 0.0  # 0 at the first parent, and 1 at the second
    for gene in range(len(child)):
        keeps_last_draw = 0 < gene < rules.genes_drawn_together
        if not keeps_last_draw:
            position = np.random.random() * (1 + 2 * rules.reach) - rules.reach
        child[gene] = first[gene] + position * (second[gene] - first[gene])
        if architecture_mutates or gene >= rules.architecture_genes:
            child[gene] += rules.noise[gene] * np.random.standard_normal()


@subroutine
def _swap_gates(child: np.ndarray, experts: int) -> None:
    """Make two random experts trade their gates: for "what", for "where" or for both."""
    one = _random_below(experts)
    other = _random_other(one, experts)
    spared_task = _random_below(TASKS + 1)  # the last value spares neither
    for task in range(TASKS):
        if task != spared_task:
            gates = child[task * experts : (task + 1) * experts]
            gates[one], gates[other] = gates[other], gates[one]


@kernel
def _turn_over(
    genes: np.ndarray, fitness: np.ndarray, ages: np.ndarray, fields: tuple, seed: int
) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """`Operators.turn_over` for the named genes, before the children's are brought into range.

    Also returns the places of the parents, [first or second, child].
    """
    np.random.seed(seed)  # numba's own stream, since a Generator is slow to pass in
    rules = Rules(*fields)
    alive = _survivors(fitness, ages, rules)
    (dead,) = np.nonzero(~alive)

    # A stable sort of a shuffle, so that ties fall at random.
    living = _shuffled(alive)
    unfitness = np.array([-fitness[individual] for individual in living])
    fittest_first = np.argsort(unfitness, kind="mergesort")  # places in `living`
    fittest_count = max(1, round(rules.fittest * len(living)))

    children = np.empty((len(dead), genes.shape[1]))
    parents = np.empty((2, len(dead)), np.int64)
    for birth, child in enumerate(children):
        parent = fittest_first[_random_below(fittest_count)]
        mate = _random_other(parent, len(living))
        parents[0, birth] = living[parent]
        parents[1, birth] = living[mate]
        _inherit(child, genes[living[parent]], genes[living[mate]], rules)
        if rules.gated_experts > 1 and np.random.random() < rules.swap_rate:
            _swap_gates(child, rules.gated_experts)
    return dead, children, parents
