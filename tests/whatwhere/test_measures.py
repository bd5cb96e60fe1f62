import logging

import numpy as np
import pandas as pd
import pytest

from modulab.errors import InputError
from modulab.settings.shapes import shapes_task
from modulab.settings.whatwhere import LEARNED, Tuning, WhatWhereStudy
from modulab.whatwhere.measures import learning_time
from modulab.whatwhere.measures.fastest import fastest_tenth
from modulab.whatwhere.measures.landscape import landscape, survey
from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
from modulab.whatwhere.measures.lesions import lesion_damage
from modulab.whatwhere.measures.modularity import modularity
from modulab.whatwhere.measures.tuning import tune, tuned
from modulab.whatwhere.networks.encoding import bits
from modulab.whatwhere.networks.trainer import Trainer
from modulab.whatwhere.tables import gates
from modulab.whatwhere.tables.landscapes import summarise

STUDY = WhatWhereStudy()


def typical(trainer, *architectures):
    genes = np.tile(trainer.genome.typical(), (len(architectures), 1))
    genes[:, trainer.genome.architecture_genes] = architectures
    return genes


def test_the_task_has_81_different_images():
    pixels, (what, where) = bits(STUDY.task.inputs), (bits(t).argmax(1) for t in STUDY.task.targets)
    assert len(np.unique(pixels, axis=0)) == 81
    assert (what[5], where[5]) == (0, 5)
    assert np.flatnonzero(pixels[5]).tolist() == [7, 8, 9, 13, 18]


def test_learning_time_is_the_first_epoch_with_no_wrong_output():
    trainer = Trainer(STUDY.network_of("basic", "ce"))
    (networks,) = newborns(trainer, typical(trainer, *[[18, 18]] * 9, [18, 0]), [1])
    slowly, rng, clean = networks.copy(), np.random.default_rng([1, 1]), []
    for _ in range(300):
        trainer.train(slowly, np.arange(10), trainer.orders(1, rng))
        clean.append(trainer.test(slowly)[0].sum(axis=1) == 0)
    epochs, mastered = train_to_mastery(trainer, networks, 300, [1])
    assert mastered.tolist() == [True] * 9 + [False]
    assert epochs.tolist() == [*(np.argmax(clean, axis=0)[:9] + 1), 300]


def pool_of(network, *changes):
    genome = Trainer(network).genome
    genes = np.tile(genome.typical(), (len(changes), 1))
    for row, changed in zip(genes, changes, strict=True):
        row[[genome.place[name] for name in changed]] = list(changed.values())
    return genome.columns(genes) | {"seed": np.arange(len(changes))}


def test_a_landscape_does_not_depend_on_its_batches(monkeypatch):
    network = STUDY.network_of("gated", "ce", "pre")
    pool = pool_of(network, {}, {"eta_ih_18": 0})
    whole = survey(network, pool, 5, 2, 150, 1)
    assert whole["mastered"].any()
    monkeypatch.setattr(learning_time, "FLOATS_AT_ONCE", 1)
    np.testing.assert_equal(survey(network, pool, 5, 2, 150, 1), whole)


def test_each_point_takes_the_parameters_that_suit_it():
    network = STUDY.network_of("gated", "ce")
    idle = [{f"eta_{rate}_{size}": -3 for rate in ("ih", "ho")} for size in (18, 36)]
    points = pd.DataFrame(
        survey(network, pool_of(network, *idle, idle[0] | idle[1], idle[0] | idle[1]), 2, 1, 300, 1)
    )
    source = points.set_index(["what", "where"])["source_seed"]
    assert (source[0, 0], source[1, 1]) == (0, 1)
    assert (points["wrong"] > 0).tolist() == (~points["mastered"]).tolist()


def runs_of(network, count):
    rng = np.random.default_rng(100)
    changes = [
        {"eta_ih_18": rng.uniform(-1, 0), "eta_ih_36": rng.uniform(-1, 0)} for _ in range(count)
    ]
    return [{"runs": pool_of(network, *changes)}]


def test_a_pool_is_the_runs_with_its_seeds():
    network = STUDY.network_of("gated", "ce", "pre")
    runs = runs_of(network, 6)
    only_those = [{"runs": {name: column[2:4] for name, column in runs[0]["runs"].items()}}]
    points = landscape(runs, [2, 3], network, 3, 1, 10, 100)["points"]
    assert set(points["source_seed"]) <= {2, 3}
    np.testing.assert_equal(
        landscape(only_those, range(6), network, 3, 1, 10, 100)["points"], points
    )


def test_fig_7a_takes_the_parameters_of_fig_6b_and_is_timed_in_blocked_order():
    random = STUDY.network_of("gated", "ce", "pre")
    blocked = STUDY.network_of("gated", "ce", "pre", order="blocked")

    def points(network, **chosen_with):
        runs = runs_of(random, 6)
        return landscape(runs, list(range(6)), network, 4, 2, 20, 100, **chosen_with)["points"]

    fig_6b, fig_7a, chosen_again = (
        points(random),
        points(blocked, chosen_with=random),
        points(blocked),
    )
    np.testing.assert_equal(fig_7a["source_seed"], fig_6b["source_seed"])
    same_choice = fig_7a["source_seed"] == chosen_again["source_seed"]
    assert same_choice.any() and not same_choice.all()
    np.testing.assert_equal(fig_7a["wrong"][same_choice], chosen_again["wrong"][same_choice])
    assert (fig_7a["wrong"] != fig_6b["wrong"]).any()


SEARCH = Tuning(candidates=8, tries=1, generations=2, search_cap=10, networks=4)


def test_an_architecture_is_tuned_alike_whichever_others_are():
    network = STUDY.network_of("basic", "ce")
    alone = pd.DataFrame(tuned(network, ["distributed"], SEARCH, 200, 100)["networks"])
    both = pd.DataFrame(tuned(network, ["centre", "distributed"], SEARCH, 200, 100)["networks"])
    among_others = both[both["architecture"] == "distributed"].reset_index(drop=True)
    pd.testing.assert_frame_equal(among_others, alone, check_exact=True)


def test_gates_can_be_learned_on_the_two_experts_of_fig_5():
    network = STUDY.network_of("gated", "ce", experts=(18, 36), learn_gates=True)
    table = pd.DataFrame(tuned(network, [LEARNED], SEARCH, 30, 100)["networks"])
    final = gates.gates(table)
    assert final.shape == (4, 2, 2)
    np.testing.assert_allclose(final.sum(axis=2), 1, atol=1e-5)
    assert abs(final - 0.5).max() > 0.2


@pytest.mark.parametrize("sizes", [(18, 36), (0, 18, 36)])
@pytest.mark.parametrize("tasks", [("what", "where"), ("sd", "g2_b")])
def test_gates_are_read_by_name_for_two_experts_or_three(sizes, tasks):
    names = [f"g{size}_{task}" for task in tasks for size in sizes]
    table = pd.DataFrame(0.0, range(2), ["generation", *names, *(f"{name}_sd" for name in names)])
    table.loc[0, [f"g36_{tasks[0]}", f"g18_{tasks[1]}"]] = 0.7, 0.9
    small, large = gates.small_expert(table), gates.large_expert(table)
    assert gates.expert_sizes(table) == list(sizes)
    assert gates.gates(table)[0, gates.WHAT, large] == 0.7
    assert gates.gates(table)[0, gates.WHERE, small] == 0.9
    assert gates.using_large_expert(table).index.tolist() == [0]


def test_landscapes_and_searches_log_how_far_they_are(caplog):
    network = STUDY.network_of("basic", "ce")
    with caplog.at_level(logging.INFO, "modulab"):
        landscape([{"runs": pool_of(network, {})}], [0], network, 0, 2, 1, 100)
        tuned(network, ["centre"], SEARCH, 1, 100)
    assert caplog.messages[-2:] == ["Replicate 2 of 2", "Seed 100: search 1 of 1 (centre)"]


def test_the_fastest_tenth_is_rounded_up():
    assert fastest_tenth(np.arange(10, 0, -1)) == 1
    assert fastest_tenth(np.arange(11, 0, -1)) == 1.5


def test_a_tie_must_be_shown():
    wobble = np.sin(np.arange(8))
    times = [20 + wobble, 21 - wobble, 30 + wobble, 21 + 18 * np.cos(np.arange(8) * np.pi)]
    rows = pd.concat(
        pd.DataFrame({"a": k, "epochs": t, "pool": range(8)}) for k, t in enumerate(times)
    )
    rows = rows.assign(b=0, networks=1, mastered=1, wrong=0, source_seed=0)
    assert summarise(rows, ["a", "b"], "pool")["tied"].tolist() == [True, True, False, False]


def test_tuning_beats_mid_range_parameters():
    trainer = Trainer(STUDY.network_of("basic", "ce"))
    genes = tune(trainer, [18, 18], Tuning(generations=10), 0)
    assert genes[:2].tolist() == [18, 18]
    both = np.repeat([genes, trainer.genome.typical()], 16, axis=0)
    epochs = train_to_mastery(trainer, next(newborns(trainer, both, [9])), 500, [9]).epochs
    assert np.median(epochs[:16]) < 0.7 * np.median(epochs[16:])


def test_modularity_is_one_minus_the_overlap():
    basic, gated = (Trainer(STUDY.network_of(kind, "ce")) for kind in ("basic", "gated"))
    genes = typical(basic, [14, 4], [18, 18], [10, 10])
    assert modularity(basic.genome.architecture.reliance(genes)).tolist() == [1, 0, 0.8]
    genes = typical(gated, [0, 0, 1, 0, 1, 0], [0, 0, 1, 0, 0, 1], [0, 0.6, 0.4, 0, 1, 0])
    assert modularity(gated.genome.architecture.reliance(genes)).tolist() == [1, 0, 0.4]


@pytest.mark.parametrize(
    ("kind", "architectures", "harmed"),
    [
        ("basic", [[14, 4], [18, 18]], [[[1, 0, 0], [0, 0, 1]], [[0, 1, 0], [0, 1, 0]]]),
        (
            "gated",
            [[0, 0, 1, 0, 1, 0], [0, 0, 1, 0, 0, 1]],
            [[[0, 0, 1], [0, 1, 0]], [[0, 0, 1]] * 2],
        ),
    ],
)
def test_a_lesion_harms_the_tasks_that_use_the_module(kind, architectures, harmed):
    trainer = Trainer(STUDY.network_of(kind, "ce"))
    (networks,) = newborns(trainer, typical(trainer, *architectures), [1])
    train_to_mastery(trainer, networks, 200, [1])
    damage = lesion_damage(trainer, networks)
    np.testing.assert_equal(damage > 0, harmed)
    assert modularity(damage).tolist() == [1, 0]


@pytest.mark.parametrize(
    "text",
    ["11 10\n01 11\n", "\ufeffMy 2 shapes\r\n\r\n11;10;\r\n01;11 # hook", '"11","10"\n01\t11'],
)
def test_a_shapes_file_as_people_save_it(tmp_path, text):
    (tmp_path / "shapes.txt").write_bytes(text.encode())
    assert shapes_task(str(tmp_path / "shapes.txt"), 2).inputs == ("1110", "0111")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("11 10\n11 10", "line 2 gives a duplicate of an image of the shape on line 1"),
        ("10 10\n01 01", "line 2 gives a duplicate"),
        ("11 10\n11 1", "line 2 is ragged"),
        ("11 10\n11 10 01", "line 2 is ragged"),
        ("11111\n10101", "too large for a retina of 4"),
        ("11 1O\n01 11\n10 11", "line 1 should be rows of 0 and 1"),
        ("111 O1O O1O\n101 010 101\n010 111 010", "line 1 should be rows"),
        ("lll 010 OIO\n101 010 101\n010 111 010", "line 1 should be rows"),
        ("111\n101\n\n110\n100", "drawn as grids"),
        ("# T\r\n111\r\n010\r\n# L\r\n100\r\n110", "drawn as grids"),
        ("", "at least two shapes"),
    ],
)
def test_bad_shapes_are_named(tmp_path, text, message):
    (tmp_path / "shapes.txt").write_text(text)
    with pytest.raises(InputError, match=f"shapes.txt: .*{message}"):
        shapes_task(str(tmp_path / "shapes.txt"), 4)
