import inspect
import json
import re
import subprocess
import sys
from pathlib import Path

import nbformat
import numpy as np
import pandas as pd
import pytest
from scipy.special import expit

import modulab
from modulab.settings.mazes import BUILT_IN
from modulab.settings.whatwhere import WhatWhereStudy
from modulab.whatwhere.networks.encoding import bits

ROOT = Path(__file__).parents[2]
ARITHMETIC = ROOT / "examples/arithmetic.csv"
SAVED = Path(__file__).parent / "format1"
KINDS = [{"network": "basic"}, {"network": "gated"}, {"network": "spatial", "gating": "pre"}]
SMALL = {"years": 5, "population": 8, "cap": 30}


def python(code, folder):
    return subprocess.check_output([sys.executable, "-c", code], cwd=folder, text=True)


def test_the_python_page_runs_from_top_to_bottom(tmp_path):
    blocks = re.findall(r"```python\n(.*?)```", (ROOT / "docs/python.md").read_text(), re.DOTALL)
    printed = python("\n".join(blocks), tmp_path)
    assert "same responses: True" in printed
    assert float(re.search(r"held-out digits read rightly: (.*)", printed)[1]) > 0.9
    assert (tmp_path / "evolved.png").read_bytes().startswith(b"\x89PNG")
    assert modulab.load(tmp_path / "evolved.npz").networks.kind.task.names == ("parity", "majority")


def test_the_notebook_reaches_its_finding(tmp_path):
    nbformat.validate(notebook := nbformat.read(ROOT / "examples/wiring.ipynb", 4))
    code = "\n".join(cell.source for cell in notebook.cells if cell.cell_type == "code")
    free, charged = re.search(r"from ([\d.]+) to ([\d.]+),", python(code, tmp_path)).groups()
    assert float(charged) > float(free)


@pytest.mark.parametrize("kind", KINDS)
def test_the_built_in_task_as_a_file_gives_the_same_results(tmp_path, kind):
    task = WhatWhereStudy().task
    groups = dict(zip(["input", *task.names], map(bits, [task.inputs, *task.targets]), strict=True))
    columns = [pd.DataFrame(values).add_prefix(f"{name}.") for name, values in groups.items()]
    pd.concat(columns, axis=1).to_csv(tmp_path / "task.csv", index=False)
    built_in = modulab.evolve(**kind, **SMALL)
    for source in (tmp_path / "task.csv", groups):
        own = modulab.evolve(task=source, **kind, **SMALL)
        pd.testing.assert_frame_equal(own.table, built_in.table)
        pd.testing.assert_frame_equal(own.population, built_in.population)


@pytest.mark.parametrize("kind", KINDS)
def test_own_tasks_are_learned_named_saved_and_reloaded(tmp_path, kind):
    targets = pd.read_csv(ARITHMETIC)
    trained = modulab.train(
        task=ARITHMETIC, networks=3, epochs=5000, save=tmp_path / "m.npz", **kind
    )
    assert trained.table["mastered"].all()
    assert list(trained.curves) == ["network", "epoch", "wrong_sum", "wrong_larger"]
    again = modulab.load(tmp_path / "m.npz")
    pd.testing.assert_frame_equal(again.curves, trained.curves)
    np.testing.assert_equal(again.networks.predict(), trained.networks.predict())
    for task, outputs in again.networks[-1].predict(targets.filter(like="input")[::-2]).items():
        np.testing.assert_allclose(outputs, targets.filter(like=task)[::-2], atol=0.2)

    surveyed = modulab.landscape(task=ARITHMETIC, networks=2, epochs=5, years=2, **kind)
    assert list(surveyed.table)[:2] == ["sum", "larger"]
    assert "larger" in surveyed.plot().axes[0].get_xlabel()


@pytest.mark.parametrize("hidden", [18, 60])
def test_named_layers_give_the_networks_responses(hidden):
    network = modulab.train(hidden=hidden, networks=2, epochs=20).networks[1]
    weights, biases = network.layers["input_to_hidden"]
    activity = expit(bits(WhatWhereStudy().task.inputs) @ weights + biases)
    for task, outputs in network.predict().items():
        weights, biases = network.layers[f"hidden_to_{task}_outputs"]
        np.testing.assert_allclose(outputs, expit(activity @ weights + biases), atol=1e-5)


@pytest.mark.parametrize("learner", BUILT_IN)
def test_a_saved_learner_gives_the_same_responses(tmp_path, learner):
    mazes = modulab.make_mazes(doors=3, length=4, context_mazes=4, independent_mazes=4, seed=7)
    options = {} if learner == "nearest" else {"epochs": 300}
    run = modulab.run_mazes(mazes, learner=learner, seed=3, save=tmp_path / "m.npz", **options)
    again = modulab.load(tmp_path / "m.npz")
    np.testing.assert_equal(again.predict(mazes.test.inputs), run.responses["test"])
    pd.testing.assert_frame_equal(again.table, run.table)
    assert len(np.unique(run.responses["test"])) > 1 and again.plot().axes and mazes.plot().axes


@pytest.mark.parametrize("learner", BUILT_IN)
def test_a_learner_saved_by_version_0_2_gives_the_responses_that_it_gave(learner):
    run = modulab.load(SAVED / f"{learner}.npz")
    for split, sequences in run.mazes.splits.items():
        np.testing.assert_equal(run.predict(sequences.inputs), run.responses[split])


def test_networks_saved_by_version_0_2_get_as_many_outputs_wrong_as_they_did():
    trained = modulab.load(SAVED / "train.npz")
    outputs = np.concatenate(list(trained.networks.predict().values()), axis=2)
    targets = np.hstack([bits(rows) for rows in WhatWhereStudy().task.targets])
    wrong = (abs(outputs - targets) > 0.2).sum(axis=(1, 2))
    assert wrong.tolist() == trained.table["wrong"].tolist()
    evolved = modulab.load(SAVED / "evolve.npz")
    assert len(evolved.networks) == len(evolved.population) == 4 and evolved.plot().axes


def test_a_file_that_is_no_model_is_named(tmp_path):
    modulab.run_mazes(epochs=1, save=(file := tmp_path / "m.npz"))
    with np.load(file, allow_pickle=False) as stored:
        arrays = dict(stored)
    about = json.loads(arrays["made by modulab"].tobytes())
    assert about["format"] == 2
    for changes, message in [
        ({"format": 3}, "has format 3"),
        ({"learner": "os:abort"}, "only built-in"),
    ]:
        text = json.dumps(about | changes).encode()
        np.savez(file, **arrays | {"made by modulab": np.frombuffer(text, np.uint8)})
        with pytest.raises(modulab.InputError, match=message):
            modulab.load(file)
    file.write_bytes(file.read_bytes()[:999])
    with pytest.raises(modulab.InputError, match=r"m\.npz is damaged"):
        modulab.load(file)


@pytest.mark.parametrize(
    ("keywords", "message"),
    [
        ({"hiden": 5}, "did you mean 'hidden'"),
        ({"years": 5}, "years would be ignored"),
        ({"runs": 5}, "runs would be ignored"),
        ({"task": {"input": [[0], [1]], "a": [0, 1], "b": [0]}}, "differ in rows"),
        ({"task": {"input": [[0], [1]], "a": [0, 1], "b": [0, 0.5]}}, "row 1: b.0 is '0.5'"),
    ],
)
def test_a_bad_keyword_is_named(keywords, message):
    with pytest.raises(modulab.InputError, match=message):
        modulab.train(**keywords)


def test_an_editor_can_read_the_signature_of_every_public_function_and_method():
    trained = modulab.train(networks=2, epochs=1)
    results = [modulab.make_mazes(), modulab.evolve(**SMALL), trained]
    signatures = {}
    for owner in [modulab, *results, trained.networks, trained.networks[0]]:
        for name, member in inspect.getmembers(owner, inspect.isroutine):
            if not name.startswith("_"):
                signatures[name] = inspect.signature(member)
    assert "file" in signatures["plot"].parameters and "years" in signatures["evolve"].parameters
