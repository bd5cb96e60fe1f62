import numpy as np
import pytest
from modulab.whatwhere.task import images

from modulab.errors import InputError
from modulab.settings.shapes import PAPER_SHAPES, load_shapes
from modulab.settings.whatwhere import Landscapes, Tuning, WhatWhereStudy
from modulab.whatwhere import learning_time
from modulab.whatwhere.measures.landscape import survey
from modulab.whatwhere.measures.learning_time import newborns, train_to_mastery
from modulab.whatwhere.measures.lesions import lesion_damage
from modulab.whatwhere.measures.modularity import innate_modularity, modularity
from modulab.whatwhere.measures.tuning import tune
from modulab.whatwhere.networks.trainer import Trainer
from modulab.whatwhere.tables.landscapes import tied_with_fastest

STUDY = WhatWhereStudy()


def typical(trainer, *architectures):
    genes = np.tile(trainer.genome.typical(), (len(architectures), 1))
    genes[:, trainer.genome.architecture] = architectures
    return genes


def test_the_task_has_81_different_images():
    pixels, what, where = images(PAPER_SHAPES, 5)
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


def test_a_landscape_does_not_depend_on_its_batches(monkeypatch):
    network = STUDY.network_of("gated", "ce", "pre")
    trainer = Trainer(network)
    parameters = trainer.genome.columns(trainer.genome.typical()[None])
    settings = Landscapes(grid=5, networks=2, cap=150)
    whole = survey(network, parameters, settings, 1)
    assert whole["networks"]["mastered"].any()
    monkeypatch.setattr(learning_time, "FLOATS_AT_ONCE", 1)
    np.testing.assert_equal(survey(network, parameters, settings, 1), whole)


def test_ties_with_the_fastest_point():
    noise = np.random.default_rng(0).normal(size=(3, 32))
    noise -= noise.mean(axis=1, keepdims=True)
    epochs = np.vstack([noise + np.array([[20], [20.05], [25]]), np.full(32, 300)])
    assert tied_with_fastest(epochs).tolist() == [True, True, False, False]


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
    assert innate_modularity(basic.genome, genes).tolist() == [1, 0, 0.8]
    genes = typical(gated, [0, 0, 1, 0, 1, 0], [0, 0, 1, 0, 0, 1], [0, 0.6, 0.4, 0, 1, 0])
    assert innate_modularity(gated.genome, genes).tolist() == [1, 0, 0.4]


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
    assert load_shapes(str(tmp_path / "shapes.txt"), 4) == (("11", "10"), ("01", "11"))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("11 10\n11 10", "line 2 gives a duplicate of an image of the shape on line 1"),
        ("10 10\n01 01", "line 2 gives a duplicate"),
        ("11 10\n11 1", "line 2 is ragged"),
        ("11 10\n11 10 01", "line 2 is ragged"),
        ("11111\n10101", "too large for a retina of 4"),
        ("11 1O\n01 11\n10 11", "line 1 should be rows of 0 and 1"),
        ("", "at least two shapes"),
    ],
)
def test_bad_shapes_are_named(tmp_path, text, message):
    (tmp_path / "shapes.txt").write_text(text)
    with pytest.raises(InputError, match=f"shapes.txt: .*{message}"):
        load_shapes(str(tmp_path / "shapes.txt"), 4)
