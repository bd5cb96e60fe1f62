"""Resuming, tasks in turn, held-out patterns, and the sparse network as a user meets them."""

import json
import sys
from itertools import product
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_digits

import modulab
from modulab import InputError
from modulab.cli.main import main

FORMAT_1 = Path(__file__).with_name("format1")
BITS = np.array(list(product([0, 1], repeat=5)))
AND = {"input": BITS, "left": BITS[:, 0] & BITS[:, 1], "right": BITS[:, 3] & BITS[:, 4]}
OR = {"input": BITS, "left": BITS[:, 0] | BITS[:, 1], "right": BITS[:, 3] | BITS[:, 4]}
REAL = {"input": np.random.default_rng(0).normal(size=(40, 3)), "kind": list("abcd") * 10}
SMALL = {"population": 12, "cap": 5, "seed": 100}


def sparse(task=AND, years=4, **keywords):
    return modulab.evolve(network="sparse", task=task, years=years, **SMALL | keywords)


def assert_same(one, other):
    pd.testing.assert_frame_equal(one.table, other.table, check_exact=True)
    pd.testing.assert_frame_equal(one.population, other.population, check_exact=True)
    np.testing.assert_equal(one.summary, other.summary)


@pytest.mark.parametrize(
    "keywords",
    [
        {"network": "basic", "epochs_per_year": 1},
        {"network": "gated", "cost": "sse", "epochs_per_year": 1},
        {"network": "sparse", "task": [AND, OR], "switch_every": 7, "held_out": 0.25},
        {"network": "sparse", "task": REAL, "connection_cost": 0.01},
    ],
    ids=["basic", "gated", "sparse in turn", "sparse on real inputs"],
)
def test_a_hundred_years_saved_and_resumed_for_a_hundred_give_two_hundred(tmp_path, keywords):
    whole = modulab.evolve(years=200, **SMALL, **keywords)
    half = modulab.evolve(years=100, save=tmp_path / "half.npz", **SMALL, **keywords)
    assert_same(modulab.evolve(resume=tmp_path / "half.npz", years=100), whole)
    assert_same(modulab.evolve(resume=half, years=100), whole)
    assert_same(modulab.evolve(resume=half), whole)  # as many again, and `half` was left alone
    assert whole.table["year"].tolist() == list(range(201))


def test_resuming_with_another_task_is_a_switch():
    in_turn = sparse([AND, OR], years=20, switch_every=10, held_out=0.25)
    resumed = modulab.evolve(resume=sparse(AND, years=10, held_out=0.25), task=OR, years=10)
    assert_same(resumed, in_turn)
    assert resumed.table["switches"].tolist() == [0] * 11 + [1] * 10


def test_a_resumed_evolution_keeps_its_input_scale_and_what_it_held_out():
    first = sparse(REAL, held_out=0.25)
    more = np.vstack([REAL["input"][::-1], 10 * REAL["input"]])
    later = modulab.evolve(resume=first, task={"input": more, "kind": list("abcd") * 20}, years=2)
    np.testing.assert_array_equal(later.networks.trainer.scale, first.networks.trainer.scale)
    assert len(later.held_out_inputs) == 20
    np.testing.assert_array_equal(later.held_out_inputs[:10], first.held_out_inputs[::-1])


@pytest.mark.parametrize("network", ["basic", "sparse"])
def test_those_who_had_mastered_one_task_learn_the_next(network):
    costs, wrong = [], []

    def noting(population):
        costs.append(population.cost())
        wrong.append(population.wrong.sum(axis=1))
        return -wrong[-1]

    settings = SMALL | {"network": network, "epochs_per_year": 100, "fitness": noting}
    table = modulab.evolve(task=[AND, OR], switch_every=3, years=7, **settings).table
    assert table["switches"].tolist() == [0, 0, 0, 0, 1, 1, 1, 2]
    had_mastered = wrong[2] == 0
    # The tasks differ in 32 outputs. Had they stopped for good, each would cost over -log(0.2).
    assert had_mastered.sum() > 6 and np.median(costs[3][had_mastered]) < -16 * np.log(0.2)


def test_each_years_row_has_the_populations_means():
    seen = []

    def noting(population):
        units = population.feeds
        shares = units / units.sum(axis=2, keepdims=True)
        modularity = 1 - shares.min(axis=1).sum(axis=1).mean()
        seen.append((population.wrong.sum(axis=1).mean(), modularity))
        return -2.0 * population.wrong.sum(axis=1)

    evolved = modulab.evolve(years=30, fitness=noting, epochs_per_year=1, **SMALL)
    wrong, modularity = np.transpose(seen)
    np.testing.assert_allclose(evolved.table["wrong"][1:], wrong)
    np.testing.assert_allclose(evolved.table["fitness"][1:], -2 * wrong)
    np.testing.assert_allclose(evolved.table["modularity"][:-1], modularity, atol=1e-5)
    assert evolved.table["modularity"].iloc[-1] == pytest.approx(evolved.summary["modularity"])


@pytest.mark.parametrize("network", ["basic", "gated", "sparse"])
def test_held_out_patterns_affect_nothing_but_their_accuracy(network):
    keywords = SMALL | {"network": network, "held_out": 0.25, "years": 10}
    one = modulab.evolve(task=AND, **keywords)
    is_held_out = (BITS[:, None] == one.held_out_inputs).all(axis=2).any(axis=1)
    assert is_held_out.sum() == 8
    flipped = {name: AND[name] ^ is_held_out for name in ("left", "right")}
    other = modulab.evolve(task=AND | flipped, **keywords)

    tables = [each.table.set_index("year") for each in (one, other)]
    accuracies = [table.pop("held_out_accuracy")[1:] for table in tables]
    pd.testing.assert_frame_equal(*tables)
    np.testing.assert_allclose(accuracies[0], 1 - accuracies[1])
    answers = one.networks.predict(one.held_out_inputs)["left"][:, :, 0] > 0.5
    by_hand = (answers == AND["left"][is_held_out]).mean()
    assert one.summary["held_out_accuracy_left"] == pytest.approx(by_hand)


def test_the_digits_are_read_rightly_in_over_nine_tenths_of_held_out_patterns():
    images, digits = load_digits(return_X_y=True)
    task = {"input": images, "digit": digits, "odd": digits % 2}
    evolved = sparse(task, years=20, held_out=0.25, hidden=32, epochs_per_year=2, cap=20)
    assert len(evolved.held_out_inputs) == 449
    assert evolved.summary["held_out_accuracy_digit"] > 0.9
    assert evolved.summary["held_out_accuracy_odd"] > 0.9


def test_a_sparse_network_gives_its_wiring_and_activations_and_is_saved_whole(tmp_path):
    evolved = sparse(REAL, hidden=6, save=tmp_path / "e.npz", plot=tmp_path / "e.png")
    loaded = modulab.load(tmp_path / "e.npz")
    assert_same(loaded, evolved)
    network = loaded.networks[-1]
    to_hidden, to_outputs = network.layers.values()
    assert (network.wiring == np.hstack([to_hidden.weights.T != 0, to_outputs.weights != 0])).all()
    assert network.wiring_in_use.sum() == evolved.population["connections"].iloc[-1]
    assert network.activations(REAL["input"][:7]).shape == (7, 6)
    by_kernel = evolved.networks.predict()["kind"]
    np.testing.assert_allclose(loaded.networks.predict(REAL["input"])["kind"], by_kernel, atol=1e-5)
    assert loaded.networks.kind.task.labels == (("a", "b", "c", "d"),)
    with pytest.raises(InputError, match="rows of 3 finite numbers"):
        network.predict([[1, 2, np.nan]])


def test_a_population_that_has_lost_every_connection_has_no_q():
    evolved = sparse(hidden=2, years=400, fitness="none", connection_cost=1, wiring_flips=0.3)
    assert evolved.summary["connections"] == 0 and np.isnan(evolved.summary["q_excess"])
    assert "no connections" in evolved.plot().axes[0].get_title()


def test_a_fitness_of_your_own_is_kept_by_a_result_but_not_by_a_file(tmp_path):
    def thrifty(population):
        return -population.wiring.sum(axis=(1, 2))

    whole = sparse(years=8, fitness=thrifty)
    half = sparse(years=4, fitness=thrifty, save=tmp_path / "half.npz")
    assert_same(modulab.evolve(resume=half), whole)
    assert_same(modulab.evolve(resume=tmp_path / "half.npz", fitness=thrifty), whole)
    with pytest.raises(InputError, match="give `fitness` again"):
        modulab.evolve(resume=tmp_path / "half.npz")


@pytest.mark.parametrize(
    "change", [{"connection_cost": 9}, {"fitness": "none"}, {"stop_at_mastery": False}], ids=str
)
def test_a_resumed_evolution_takes_new_settings(change):
    earlier = sparse(years=10, epochs_per_year=30, fitness="cost")
    usual, changed = (modulab.evolve(resume=earlier, **each).table for each in ({}, change))
    pd.testing.assert_frame_equal(usual[:11], changed[:11])
    assert usual["fitness"][11] != changed["fitness"][11]


def test_the_command_resumes_a_file_and_prints_valid_json(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("and.csv").write_text("input.a,input.b,and.x\n0,0,0\n0,1,0\n1,1,1\n")
    Path("or.csv").write_text("input.a,input.b,or.x\n0,0,0\n0,1,1\n1,1,1\n")
    for line in [
        "--network sparse --task and.csv --task or.csv --switch-every 2 --save e.npz",
        "--resume e.npz --save e.npz --out years.csv",
    ]:
        words = f"modulab whatwhere evolve --years 3 --json {line}".split()
        monkeypatch.setattr(sys, "argv", words)
        with pytest.raises(SystemExit) as stopped:
            main()
        assert not stopped.value.code
        printed = json.loads(capsys.readouterr().out)
    assert (printed["years"], printed["modularity"]) == (6, None)
    assert pd.read_csv("years.csv")["switches"].tolist() == [0, 0, 0, 1, 1, 2, 2]


WITH_NAN = REAL | {"input": np.where(np.eye(40, 3, -5), np.nan, REAL["input"])}
NINE_TASKS = {"input": BITS} | {f"task{k}": BITS[:, 0] for k in range(9)}
WIDE = {"input": np.eye(4, 1025), "odd": [0, 1, 0, 1]}


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"task": WITH_NAN}, "task row 5: input.0 is 'nan', not a finite number"),
        ({"task": REAL | {"kind": [None, *"abc"] * 10}}, "task row 0: kind.0 is .*, not a label"),
        ({"task": REAL | {"kind": REAL["input"][:, 0]}}, "not a label, which is a whole number"),
        (
            {"task": REAL | {"kind": range(40)}, "held_out": 0.1},
            "label '.*' of kind is only in held",
        ),
        ({"task": AND, "held_out": 0.01}, "held_out: 0.01 of 32 patterns leaves 32 to train on"),
        (
            {"task": [AND, REAL]},
            "task 2 of 2 has 3 inputs and 4 outputs, but .* 5 inputs and 1 \\+ 1",
        ),
        ({"task": NINE_TASKS}, "the groups must be `input` and 1 to 8 tasks"),
        ({"task": WIDE}, "input has 1,025 columns; the limit is 1,024$"),
        ({"population": 20_000, "hidden": 512}, "the limit is 250,000,000, or a population of"),
        ({"switch_every": 5}, "switch_every would be ignored: there is only one task file"),
        ({"network": "basic", "task": REAL}, "two tasks, not input, kind; the network `sparse`"),
        (
            {"network": "gated", "task": AND | {"input": BITS / 2}},
            "not 0 or 1; the network `sparse`",
        ),
        ({"network": "basic", "task": AND | {"left": BITS.sum(axis=1)}}, "the network `sparse`"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_bad_input_is_refused_in_one_line(keywords, message):
    with pytest.raises(InputError, match=message) as refused:
        modulab.evolve(**{"network": "sparse", "years": 2} | keywords)
    assert "\n" not in str(refused.value)


@pytest.mark.parametrize("function", [modulab.train, modulab.landscape])
def test_only_an_evolution_takes_sparse_networks_or_tasks_in_turn(function):
    with pytest.raises(InputError, match="cannot take sparse"):
        function(network="sparse")
    with pytest.raises(InputError, match="several take turns only in `evolve`"):
        function(task=[AND, OR])


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"resume": FORMAT_1 / "evolve.npz"}, "evolve.npz was saved in format 1"),
        ({"resume": FORMAT_1 / "train.npz"}, "needs an evolution or its saved file, not a Trained"),
        ({"resume": "absent.npz"}, "resume: absent.npz: No such file"),
        ({"task": REAL}, "the new task has 3 inputs and 4 outputs"),
        ({"population": 20}, "population would be ignored: the resumed evolution decides"),
        ({"seed": 5}, "seed would be ignored"),
        ({"configfile": "own.yaml"}, "configfile would be ignored"),
        ({"swap_rate": 0.1}, "swap_rate would be ignored: the sparse network has no gates"),
        ({"years": 0}, "years: must be from 2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_resumed_is_refused_in_one_line(keywords, message):
    with pytest.raises(InputError, match=message) as refused:
        modulab.evolve(**{"resume": sparse(population=4, years=2)} | keywords)
    assert "\n" not in str(refused.value)
