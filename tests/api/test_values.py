"""Values and paths as people pass them, on machines as people set them up."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.model_selection import ParameterGrid

import modulab
from modulab.api.tasks import task_from
from modulab.settings.base import parse
from modulab.settings.whatwhere import WhatWhereStudy

ROOT = Path(__file__).parents[2]
TINY = {"doors": 2, "length": 1, "context_mazes": 2, "independent_mazes": 2}


def test_numpys_values_run_and_save_as_pythons_do(tmp_path):
    ours = {"seed": 1, "walk": 2, "epochs": 3, "hidden": [4, 3], "durations": [1, 2]}
    theirs = {name: np.array(value)[()] for name, value in ours.items()}
    mazes = modulab.make_mazes(**pd.Series(TINY), seed=np.uint8(3))
    np.testing.assert_equal(mazes.test, modulab.make_mazes(**TINY, seed=3).test)
    modulab.run_mazes(mazes, **ours).save(tmp_path / "ours.npz")
    modulab.run_mazes(mazes, **theirs).save(tmp_path / "theirs.npz")
    with np.load(tmp_path / "ours.npz") as first, np.load(tmp_path / "theirs.npz") as second:
        np.testing.assert_equal(dict(first), dict(second))


def test_a_parameter_grid_of_arrays_works():
    mazes = modulab.make_mazes(**TINY)
    grid = ParameterGrid({"hidden": np.arange(3, 5), "momentum": np.float32([0.5])})
    runs = [modulab.run_mazes(mazes, epochs=1, **keywords) for keywords in grid]
    assert [run.learner.networks_["current"].coefs_[0].shape[1] for run in runs] == [3, 4]


def test_a_row_of_a_table_gives_keywords_and_genes(tmp_path):
    row = pd.Series({"networks": 1, "epochs": 3, "hidden": 4, "seed": 5, "tolerance": 0.25})
    genes = pd.Series({"eta_ih": 0.5, "momentum": 0.25})
    modulab.train(**row, gene=genes, stop=np.False_, save=tmp_path / "m.npz")
    trained = modulab.load(tmp_path / "m.npz")
    assert trained.table["epochs"].tolist() == [3]
    assert trained.networks[0].layers["input_to_hidden"].weights.shape == (25, 4)
    assert trained.networks[0].genes["eta_ih"] == pytest.approx(0.5)


def test_a_flag_is_no_number_in_numpy_either():
    with pytest.raises(modulab.InputError, match="seed: must be a number, not true"):
        parse(WhatWhereStudy, {"seed": np.True_})


IMAGES = np.array([[[0, 1], [0, 0]], [[1, 1], [0, 1]]])
TARGETS = {"a": [0, 1], "b": [[0, 1], [1, 0]]}


@pytest.mark.parametrize(
    "changes",
    [
        {"input": IMAGES},
        {"input": IMAGES[..., None].astype(np.float32)},
        {"input": list(IMAGES > 0)},
        {"a": pd.Series([False, True], index=[7, 3], dtype="boolean")},
        {"b": sparse.csr_array(TARGETS["b"])},
        {"b": pd.get_dummies(["y", "x"])},
    ],
)
def test_a_task_takes_arrays_of_any_shape_and_kind(changes):
    task = task_from({"input": IMAGES.reshape(2, 4)} | TARGETS | changes)
    assert (task.inputs, task.targets) == (("0100", "1101"), (("0", "1"), ("01", "10")))


@pytest.mark.parametrize(
    ("inputs", "message"),
    [([[0], [0, 1]], "differ in size"), (1, "a row for each"), ([[0], [np.nan]], "is 'nan'")],
)
def test_a_task_of_bad_arrays_is_named(inputs, message):
    with pytest.raises(modulab.InputError, match=message):
        task_from({"input": inputs} | TARGETS)


def test_every_path_may_start_at_home(tmp_path, monkeypatch):
    home, here = tmp_path / "home", tmp_path / "here"
    home.mkdir()
    here.mkdir()
    monkeypatch.setenv("HOME", str(home))
    monkeypatch.chdir(here)
    shutil.copy(ROOT / "examples/arithmetic.csv", home / "task.csv")
    (home / "shapes.txt").write_text("111 010 010\n100 100 111\n")
    (home / "own.yaml").write_text("whatwhere: {task_file: ~/task.csv, cap: 2}")

    modulab.make_mazes(**TINY, out="~/mazes.csv")
    modulab.run_mazes("~/mazes.csv", learner="nearest").save("~/a.npz")
    modulab.load(Path("~/a.npz")).plot("~/a.svg")
    modulab.train(task="~/task.csv", networks=1, epochs=1, save="~/b.npz")
    modulab.train(shapes=Path("~/shapes.txt"), networks=1, epochs=1)
    modulab.evolve(configfile="~/own.yaml", years=2, population=4, out="~/years.csv")
    assert os.listdir(here) == []
    assert {"mazes.csv", "a.npz", "a.svg", "b.npz", "years.csv"} <= set(os.listdir(home))
    with pytest.raises(modulab.InputError, match="named twice"):
        modulab.evolve(out="~/both", save=home / "both")


NEWER = f"""
import hashlib, modulab

mazes = modulab.make_mazes(**{TINY})
weights = hashlib.sha256()
for learner in ("gru", "tcn", "transformer"):
    for array in modulab.run_mazes(mazes, learner=learner, epochs=2, units=4).learner.weights_:
        weights.update(array.tobytes())
print(weights.hexdigest())
"""
SEEDED = f"""
import random, numpy as np, tensorflow as tf, keras, modulab

def draws_after(calls):
    keras.utils.set_random_seed(0)  # and Python's, NumPy's and TensorFlow's
    calls()
    by_libraries = keras.random.uniform(()), tf.random.uniform(())
    return random.random(), np.random.random(), *map(float, by_libraries)

def use_everything():
    mazes = modulab.make_mazes(**{TINY})
    modulab.run_mazes(mazes, learner="nearest").plot()
    for learner in ("morphognosis", "lstm", "gru", "tcn", "transformer"):
        modulab.run_mazes(mazes, learner=learner, epochs=2).predict(mazes.test.inputs)
    modulab.run_mazes(mazes, classifier="sklearn.tree:DecisionTreeClassifier")
    modulab.train(networks=1, epochs=1, save="m.npz")
    modulab.load("m.npz")
    modulab.landscape(years=2, population=4, networks=2, epochs=1)

assert draws_after(use_everything) == draws_after(lambda: None)
"""
FIRST_USE = f"""
import random, numpy as np, modulab

def states():
    return random.getstate(), np.random.get_state()

before = states()
modulab.run_mazes(modulab.make_mazes(**{TINY}), learner="gru", epochs=2, units=4)
np.testing.assert_equal(states(), before)
"""


def python(code, folder, **variables):
    environment = os.environ | {"KERAS_HOME": str(folder)} | variables
    command = [sys.executable, "-c", code]
    return subprocess.check_output(command, cwd=folder, env=environment, text=True)


def test_the_users_keras_settings_change_nothing(tmp_path):
    usual = python(NEWER, tmp_path)
    unusual = {"floatx": "float64", "epsilon": 0.1, "image_data_format": "channels_first"}
    (tmp_path / "keras.json").write_text(json.dumps(unusual))
    assert python(NEWER, tmp_path, KERAS_BACKEND="torch", TF_USE_LEGACY_KERAS="1") == usual


@pytest.mark.parametrize("code", [SEEDED, FIRST_USE], ids=["seeded", "first use"])
def test_the_callers_random_numbers_are_left_alone(tmp_path, code):
    python(code, tmp_path)
