from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from modulab.errors import InputError
from modulab.settings.whatwhere import Evolution, WhatWhereStudy
from modulab.whatwhere import fitness, operators
from modulab.whatwhere.evolution import History, evolve, is_trending, judge, offspring
from modulab.whatwhere.genes import Genome
from modulab.whatwhere.networks import Trainer
from modulab.whatwhere.pupils import Pupils
from modulab.whatwhere.runs import examine

STUDY = WhatWhereStudy()
BASIC, GATED = (Genome(STUDY.network(kind, "ce")) for kind in ("basic", "gated"))
TINY = Evolution(population=16, years=6, extra_years=0)


@pytest.fixture
def rng():
    return np.random.default_rng(0)


def test_the_least_fit_of_a_group_dies_and_then_one_of_the_old(rng):
    settings = Evolution(competition_deaths=0.25, old_age_deaths=0.25, tournament=4)
    fit, ages = np.array([3, 1, 4, 2]), np.array([31, 31, 40, 30])
    outcomes = {tuple(operators.deaths(fit, ages, settings, rng)) for _ in range(50)}
    assert outcomes == {(1, 0), (1, 2)}


def test_a_usual_year_has_five_deaths_of_each_kind(rng):
    fit = np.arange(200.0)
    assert len(set(operators.deaths(fit, np.full(200, 31), Evolution(), rng))) == 10
    assert len(operators.deaths(fit, np.full(200, 30), Evolution(), rng)) == 5


def test_one_parent_is_of_the_fittest_and_its_mate_is_anyone_else(rng):
    first, second = operators.parents(np.array([0.0, 9, 5]), 100, 0.3, rng)
    assert (set(first), set(second)) == ({1}, {0, 2})


def test_equally_fit_parents_are_chosen_alike(rng):
    counts = Counter(operators.parents(np.zeros(3), 1, 0.3, rng)[0][0] for _ in range(300))
    assert min(counts[k] for k in range(3)) > 70


def test_genes_blend_one_by_one_and_gates_together(rng):
    first, second = np.zeros((500, 22)), np.ones((500, 22))
    children = operators.blend(first, second, GATED, 0.25, rng)
    assert (children.min(), children.max()) == pytest.approx((-0.25, 1.25), abs=0.01)
    assert (np.ptp(children[:, :6], axis=1) == 0).all()
    assert (children[:, 6] != children[:, 7]).all()


def test_a_swap_trades_two_experts_gates_for_one_task_or_both(rng):
    genes = np.tile(np.arange(22.0), (300, 1))
    operators.swap_gates(genes, GATED, 0, rng)
    assert (genes == np.arange(22)).all()
    operators.swap_gates(genes, GATED, 1, rng)
    assert (genes[:, 6:] == np.arange(6, 22)).all()
    seen = {"".join(str(int(gene)) for gene in row[:6]) for row in genes}
    trades = [("102", "435"), ("210", "543"), ("021", "354")]
    assert seen == {w + p for a, b in trades for w, p in [(a, "345"), ("012", b), (a, b)]}


@given(st.integers(0, 10**6), st.sampled_from([BASIC, GATED]), st.floats(0, 1), st.floats(0, 1))
def test_genes_stay_in_range_and_gates_sum_to_one(seed, genome, noise, reach):
    rng = np.random.default_rng(seed)
    noises = dict.fromkeys(["rate_noise", "momentum_noise", "architecture_noise"], noise)
    settings = Evolution(reach=reach, swap_rate=0.5, architecture_mutations=1, **noises)
    genes = genome.founders(20, rng)
    for _ in range(5):
        genes = offspring(genes, rng.random(20), 20, genome, settings, rng)
        assert ((genome.lowest <= genes) & (genes <= genome.highest)).all()
        np.testing.assert_allclose(genome.gates(genes).sum(axis=2), 1)
        assert not genome.is_basic or genome.feeds(genes).any(axis=1).all()


def test_a_trend_counts_only_in_genes_that_are_in_use():
    means = np.tile(GATED.typical(), (30, 1))
    means[:, :6] = [0, 0, 1, 0, 1, 0]
    assert not is_trending(means, GATED, 10)
    means[:, GATED.names.index("eta_ho_0")] += np.linspace(0, 2, 30)
    assert not is_trending(means, GATED, 10)
    means[:, GATED.names.index("eta_ho_36")] += np.linspace(0, 2, 30)
    assert is_trending(means, GATED, 10)


def pupils_of(trainer, genes, rng, **settings):
    pupils = Pupils(trainer, Evolution(population=len(genes), **settings), rng)
    pupils.replace(np.arange(len(genes)), genes)
    return pupils


@pytest.mark.parametrize(
    "function",
    [fitness.fewest_wrong, fitness.best_record, fitness.lowest_cost, lambda pupils: [9, 0, 0, 0]],
)
@pytest.mark.parametrize("kind", ["basic", "gated"])
def test_a_diverged_network_is_least_fit(rng, function, kind):
    trainer = Trainer(STUDY.network(kind, "ce"))
    pupils = pupils_of(trainer, trainer.genome.founders(4, rng), rng)
    pupils.networks[0, trainer.layers[-1][0][12, 3]] = np.nan
    pupils.learn_for_a_year()
    judged = judge(pupils, function)
    assert judged[0] == -np.inf and np.isfinite(judged[1:]).all()


def test_a_diverged_network_puts_no_nan_in_a_table(rng, monkeypatch):
    trainer = Trainer(STUDY.network("gated", "ce"))
    monkeypatch.setattr(trainer, "draws", lambda n, _: np.full((n, trainer.weight_count), np.nan))
    genes = GATED.founders(4, rng)
    tables = examine(trainer, History(genes, genes * 0, genes, np.zeros(4), True), 5, 0)
    assert not tables["population"]["mastered"].any()
    assert all(np.isfinite(column).all() for table in tables.values() for column in table.values())


@pytest.mark.parametrize("stop", [True, False])
def test_training_stops_at_mastery_only_if_asked(rng, stop):
    trainer = Trainer(STUDY.network("basic", "ce"))
    genes = np.tile(BASIC.typical(), (4, 1))
    pupils = pupils_of(trainer, genes, rng, epochs_per_year=500, stop_at_mastery=stop)
    pupils.learn_for_a_year()
    assert not pupils.wrong.any()
    before = pupils.networks.copy()
    pupils.learn_for_a_year()
    assert np.array_equal(before, pupils.networks) == stop


def test_the_users_fitness_steers_the_genes(tmp_path, monkeypatch):
    (tmp_path / "my_fitness.py").write_text(
        "def small(pupils):\n    return pupils.gates[:, :, 1].sum(axis=1)\n"
        "def misshapen(pupils):\n    return pupils.wrong\n"
    )
    monkeypatch.syspath_prepend(tmp_path)
    trainer = Trainer(STUDY.network("gated", "ce"))
    small = {"population": 40, "years": 150, "extra_years": 0, "epochs_per_year": 1}
    history = evolve(trainer, Evolution(fitness="my_fitness:small", **small), 1)
    assert history.means[-1, [1, 4]].min() > 0.7
    with pytest.raises(InputError, match="one number per individual"):
        evolve(trainer, Evolution(fitness="my_fitness:misshapen", **small), 1)


def test_a_seed_gives_one_history():
    trainer = Trainer(STUDY.network("basic", "sse"))
    first, again, other = (evolve(trainer, TINY, seed).means for seed in (1, 1, 2))
    assert np.array_equal(first, again) and not np.array_equal(first, other)
    assert len(first) == 7
