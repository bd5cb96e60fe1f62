import logging
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import chisquare

from modulab.errors import InputError
from modulab.settings.whatwhere import Evolution, WhatWhereStudy
from modulab.whatwhere.evolution import fitness
from modulab.whatwhere.evolution.judging import judge
from modulab.whatwhere.evolution.operators import Operators
from modulab.whatwhere.evolution.population import Population
from modulab.whatwhere.evolution.runs import evolutions, examine
from modulab.whatwhere.evolution.trends import is_trending
from modulab.whatwhere.evolution.years import History, Run, evolve
from modulab.whatwhere.networks.genes import Genome
from modulab.whatwhere.networks.trainer import Trainer

STUDY = WhatWhereStudy()
BASIC, GATED = (Genome(STUDY.network_of(kind, "ce").genome_settings) for kind in ("basic", "gated"))
TINY = Evolution(population=16, years=6, extra_years=0)
NOISES = ["rate_noise", "momentum_noise", "architecture_noise"]


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def years(count, genome, genes, fit, ages=0, **settings):
    """The dead and their replacements, in so many independent years."""
    operators = Operators(genome, Evolution(population=len(genes), **settings))
    fit, ages = np.array(fit, float), np.broadcast_to(ages, len(genes)).copy()
    return [operators.turn_over(genes, fit, ages, seed) for seed in range(count)]


def children(*arguments, **settings):
    """With no mutation, unless it is asked for."""
    quiet = dict.fromkeys([*NOISES, "swap_rate"], 0) | settings
    return np.concatenate([born for _, born in years(*arguments, **quiet)])


def clones(genome, count):
    return np.tile(genome.typical(), (count, 1))


def test_the_least_fit_of_a_group_dies_and_then_one_of_the_old():
    settings = {"competition_deaths": 0.25, "old_age_deaths": 0.25, "tournament": 4}
    outcomes = years(50, BASIC, clones(BASIC, 4), [3, 1, 4, 2], [31, 31, 40, 30], **settings)
    assert {tuple(dead) for dead, _ in outcomes} == {(0, 1), (1, 2)}


@pytest.mark.parametrize(("age", "deaths"), [(31, 10), (30, 5)])
def test_a_usual_year_has_five_deaths_of_each_kind(age, deaths):
    for dead, born in years(20, BASIC, clones(BASIC, 200), range(200), age):
        assert len(set(dead)) == len(born) == deaths


def test_among_equals_anyone_is_as_likely_to_die():
    outcomes = years(2000, BASIC, clones(BASIC, 40), np.zeros(40), 31)
    assert chisquare(np.bincount(np.concatenate([dead for dead, _ in outcomes]))).pvalue > 0.01


def parents(count, fit):
    """Four individuals, each marked in a gene of its own, which only its children show."""
    genes = clones(BASIC, 4)
    genes[:, 2:6] = np.eye(4)
    born = children(count, BASIC, genes, fit, tournament=4, fittest=0.3, reach=0)
    return Counter(tuple(np.flatnonzero(child[2:6])) for child in born)


def test_one_parent_is_of_the_fittest_and_its_mate_is_any_other_survivor():
    assert set(parents(100, [0, 9, 5, -np.inf])) == {(0, 1), (1, 2)}


def test_equally_fit_parents_are_chosen_alike():
    counts = parents(600, [0, 0, 0, -1])
    assert len(counts) == 3 and chisquare(list(counts.values())).pvalue > 0.01


def test_genes_blend_one_by_one_and_gates_together():
    genes = clones(GATED, 4)
    step = np.r_[[0.1, 0.1, -0.2] * 2, np.full(16, 0.1)]
    genes[0] += step
    born = children(500, GATED, genes, [1, 0, 0, 0], fittest=0.1, tournament=4, reach=0.25)
    position = (born - genes[1]) / step
    assert (position.min(), position.max()) == pytest.approx((-0.25, 1.25), abs=0.01)
    assert (np.ptp(position[:, :6], axis=1) < 1e-9).all()
    assert (position[:, 6] != position[:, 7]).all()


def test_each_gate_can_have_its_own_draw():
    genes = clones(GATED, 4)
    genes[:, :6] = [0, 1, 0, 0, 1, 0]
    genes[0, :6] = [0, 0, 1, 0, 0, 1]
    settings = {"fittest": 0.1, "tournament": 4, "reach": 0, "gate_draws": "each"}
    born = children(2000, GATED, genes, [1, 0, 0, 0], **settings)
    # Two uniform draws, scaled to sum to 1, put the gate below 1/3 one time in four.
    what, where = born[:, 2], born[:, 5]
    assert [np.mean(what < 1 / 3), np.mean(where < 1 / 3)] == pytest.approx([0.25] * 2, abs=0.03)
    assert abs(np.corrcoef(what, where)[0, 1]) < 0.1


def test_how_gates_are_drawn_means_nothing_to_a_basic_network():
    each = TINY.model_copy(update={"gate_draws": "each"})
    np.testing.assert_equal(evolve(BASIC, None, each, 100), evolve(BASIC, None, TINY, 100))


def test_each_kind_of_gene_has_its_noise_and_only_some_architectures_mutate():
    genes = clones(BASIC, 4)
    genes[:, :2] = 14
    noises = dict(zip(NOISES, [0.2, 0.03, 0.05], strict=True))
    off = children(4000, BASIC, genes, [0] * 4, architecture_mutations=0.25, **noises) - genes[0]
    mutants = off[:, 0] != 0
    assert mutants.mean() == pytest.approx(0.25, abs=0.03)
    assert off[mutants, :2].std(axis=0) == pytest.approx([0.9, 0.9], rel=0.1)
    assert off[:, 2:].std(axis=0) == pytest.approx([0.2, 0.2, 0.2, 0.2, 0.03, 0.2], rel=0.1)


def test_a_swap_trades_two_experts_gates_for_one_task_or_both():
    genes = clones(GATED, 4)
    genes[:, :6] = np.array([1, 2, 9, 3, 4, 5]) / 12
    np.testing.assert_allclose(children(20, GATED, genes, [0] * 4), genes[[0] * 20])
    born = children(300, GATED, genes, [0] * 4, swap_rate=1)
    assert (born[:, 6:] == genes[0, 6:]).all()
    seen = {"".join(str(round(12 * gene)) for gene in row[:6]) for row in born}
    trades = [("219", "435"), ("921", "543"), ("192", "354")]
    assert seen == {w + p for a, b in trades for w, p in [(a, "345"), ("129", b), (a, b)]}


@given(st.integers(0, 10**6), st.sampled_from([BASIC, GATED]), st.floats(0, 1), st.floats(0, 1))
def test_genes_stay_in_range_and_gates_sum_to_one(seed, genome, noise, reach):
    rng = np.random.default_rng(seed)
    settings = dict.fromkeys(NOISES, noise) | {"reach": reach, "architecture_mutations": 1}
    genes = genome.founders(20, rng)
    for _ in range(5):
        genes = children(20, genome, genes, rng.random(20), swap_rate=0.5, **settings)
        assert ((genome.lowest <= genes) & (genes <= genome.highest)).all()
        np.testing.assert_allclose(genome.architecture.gates(genes).sum(axis=2), 1)
        if genome is BASIC:
            assert genome.architecture.feeds(genes).any(axis=1).all()


def test_a_trend_counts_only_in_genes_that_are_in_use():
    means = np.tile(GATED.typical(), (30, 1))
    means[:, :6] = [0, 0, 1, 0, 1, 0]
    assert not is_trending(means, GATED, 10)
    means[:, GATED.names.index("eta_ho_0")] += np.linspace(0, 2, 30)
    means[:, GATED.names.index("eta_bo_36")] -= np.linspace(0, 2, 30)
    assert not is_trending(means, GATED, 10)
    means[:, GATED.names.index("eta_ho_36")] += np.linspace(0, 2, 30)
    assert is_trending(means, GATED, 10)


def population_of(trainer, genes, rng, **settings):
    population = Population(trainer, Evolution(population=len(genes), **settings), rng)
    population.replace(np.arange(len(genes)), genes)
    return population


@pytest.mark.parametrize(
    "function",
    [
        fitness.fewest_wrong,
        fitness.best_record,
        fitness.lowest_cost,
        lambda population: [9, 0, 0, 0],
    ],
)
@pytest.mark.parametrize("kind", ["basic", "gated"])
def test_a_diverged_network_is_least_fit(rng, function, kind):
    trainer = Trainer(STUDY.network_of(kind, "ce"))
    population = population_of(trainer, trainer.genome.founders(4, rng), rng)
    population.networks[0, trainer.layers[-1][0][12, 3]] = np.nan
    population.learn_for_a_year()
    judged = judge(population, function)
    assert judged[0] == -np.inf and np.isfinite(judged[1:]).all()


def test_a_diverged_network_puts_no_nan_in_a_table(rng, monkeypatch):
    trainer = Trainer(STUDY.network_of("gated", "ce"))
    monkeypatch.setattr(trainer, "draws", lambda n, _: np.full((n, trainer.weight_count), np.nan))
    genes = GATED.founders(4, rng)
    tables = examine(trainer, History(genes, genes * 0, genes, np.zeros(4), True), 5, 0)
    assert not tables["population"]["mastered"].any()
    assert all(np.isfinite(column).all() for table in tables.values() for column in table.values())


@pytest.mark.parametrize("stop", [True, False])
def test_training_stops_at_mastery_only_if_asked(rng, stop):
    trainer = Trainer(STUDY.network_of("basic", "ce"))
    genes = np.tile(BASIC.typical(), (4, 1))
    population = population_of(trainer, genes, rng, epochs_per_year=500, stop_at_mastery=stop)
    population.learn_for_a_year()
    assert not population.wrong.any()
    before = population.networks.copy()
    population.learn_for_a_year()
    assert np.array_equal(before, population.networks) == stop


def test_the_users_fitness_steers_the_genes(tmp_path, monkeypatch):
    (tmp_path / "my_fitness.py").write_text(
        "def small(population):\n    return population.gates[:, :, 1].sum(axis=1)\n"
        "def misshapen(population):\n    return population.wrong\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    trainer = Trainer(STUDY.network_of("gated", "ce"))
    small = {"population": 40, "years": 150, "extra_years": 0, "epochs_per_year": 1}
    history = evolve(trainer.genome, trainer, Evolution(fitness="my_fitness:small", **small), 1)
    assert history.means[-1, [1, 4]].min() > 0.7
    with pytest.raises(InputError, match="one number per individual"):
        evolve(trainer.genome, trainer, Evolution(fitness="my_fitness:misshapen", **small), 1)


def test_a_seed_gives_one_history():
    trainer = Trainer(STUDY.network_of("basic", "sse"))
    first, again, other = (evolve(trainer.genome, trainer, TINY, seed).means for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)
    assert len(first) == 7


@pytest.mark.parametrize(
    ("trends", "years", "settled"), [(0, 240, True), (2, 320, True), (9, 400, False)]
)
def test_extra_years_are_added_only_while_genes_trend(monkeypatch, trends, years, settled):
    answers = iter([True] * trends + [False])
    monkeypatch.setattr(
        "modulab.whatwhere.evolution.years.is_trending", lambda *_: next(answers, False)
    )
    history = evolve(BASIC, None, Evolution(years=240, extra_years=160), 0)
    assert (len(history.means) - 1, history.settled) == (years, settled)
    np.testing.assert_equal(
        evolve(BASIC, None, Evolution(years=240, extra_years=0), 0).means, history.means[:241]
    )


@pytest.mark.parametrize(("years", "settled"), [(5, False), (199, False), (200, True)])
def test_a_short_run_is_too_short_to_tell_and_is_not_lengthened(monkeypatch, years, settled):
    monkeypatch.setattr("modulab.whatwhere.evolution.years.is_trending", lambda *_: False)
    history = evolve(BASIC, None, Evolution(years=years), 100)
    assert (len(history.means) - 1, history.settled) == (years, settled)


def test_runs_that_take_turns_end_as_they_would_alone():
    trainer = Trainer(STUDY.network_of("basic", "sse"))
    runs = {seed: Run(BASIC, trainer, TINY, seed) for seed in (100, 101)}
    at_birth = runs[100].history()
    for _ in range(TINY.years):
        for run in runs.values():
            assert not run.is_finished
            run.advance()
    for seed, run in runs.items():
        assert run.is_finished
        np.testing.assert_equal(run.history(), evolve(BASIC, trainer, TINY, seed))
    np.testing.assert_allclose(at_birth.genes.mean(axis=0), at_birth.means[0])


def test_the_holder_of_a_run_can_select_by_hand():
    run = Run(BASIC, None, Evolution(population=40), 100)
    momentum = BASIC.place["momentum"]
    for _ in range(200):
        run.breed(run.genes[:, momentum])
    assert run.year == 200 and run.genes[:, momentum].mean() > 0.85


def test_a_block_of_runs_logs_how_far_it_is(caplog):
    settings = Evolution(population=4, years=260, extra_years=0, epochs_per_year=1)
    with caplog.at_level(logging.INFO, "modulab"):
        evolutions(STUDY.network_of("basic", "sse"), settings, 1, [100, 101])
    assert caplog.messages[-2:] == ["Seed 101: run 2 of 2", "Seed 101: year 250 of at least 260"]


def test_with_selection_off_the_fitness_is_never_asked_and_no_task_is_favoured():
    def never(population):
        raise AssertionError

    settings = Evolution(population=50, years=60, extra_years=0)
    ends = np.array(
        [evolve(GATED, None, settings, seed, function=never).means[-1] for seed in range(40)]
    )
    assert ends[:, :6].mean(axis=0) == pytest.approx([1 / 3] * 6, abs=0.05)
    assert (ends[:, :6].std(axis=0) > 0.02).all()


def test_connections_are_the_weights_that_reach_an_output():
    genes = clones(BASIC, 2)
    genes[:, :2] = [[18, 18], [14, 4]]
    assert BASIC.architecture.connections(genes, 25, [9, 9]).tolist() == [450 + 324, 450 + 162]
    genes = clones(GATED, 2)
    genes[:, :6] = [[0, 0, 1, 1, 0, 0], [0, 0.5, 0.5, 0, 1, 0]]
    counts = [26 * 36 + 36 * 9 + 26 * 9, 26 * 54 + 54 * 9 + 18 * 9]
    assert GATED.architecture.connections(genes, 26, [9, 9]).tolist() == counts


@pytest.mark.parametrize("kind", ["basic", "gated"])
def test_a_connection_cost_thins_the_wiring(kind):
    trainer = Trainer(STUDY.network_of(kind, "ce", "pre"))
    small = {"population": 40, "years": 200, "extra_years": 0}
    free, charged = (
        trainer.genome.architecture.connections(
            evolve(trainer.genome, trainer, Evolution(connection_cost=cost, **small), 1).genes,
            25,
            [9, 9],
        ).mean()
        for cost in (0, 10)
    )
    assert charged < 0.95 * free


def test_a_fixed_weight_range_does_not_evolve():
    trainer = Trainer(WhatWhereStudy(weight_range=0.3).network_of("basic", "ce"))
    genes = evolve(trainer.genome, trainer, TINY, 1).genes
    assert trainer.genome.columns(genes)["weight_range"] == pytest.approx(0.3)
    weights = trainer.build(genes, trainer.draws(len(genes), np.random.default_rng(0)))
    assert abs(weights[:, trainer.layers[0][0]]).max() == pytest.approx(0.3, abs=1e-3)
