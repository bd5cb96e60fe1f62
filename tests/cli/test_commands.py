import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from modulab import load

ROOT = Path(__file__).parents[2]


def test_help_imports_nothing_heavy():
    code = "import sys, modulab, modulab.cli.main; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numpy", "pydantic", "pandas", "snakemake"} & set(loaded)


def test_maze_run_gives_the_authors_scores(modulab):
    result = modulab("maze run F --epochs 1000 --json")
    assert [(result[s]["correct"], result[s]["total"]) for s in result] == [(19, 19), (8, 12)]
    assert result["test"]["responses"][0] == [0, 2, 1, 0, 2, 0, 0]


def test_mazes_and_wrong_responses_are_shown(modulab):
    assert "4  begin0>0 entry0>1 interior>0 interior>1 interior>2" in modulab("maze show F")
    assert len(re.findall(r"\d .*\[not \w+\]", modulab("maze run F --epochs 1000 --errors"))) == 4


def example(marker):
    blocks = re.findall(r"```\w+\n(.*?)```", (ROOT / "docs/extending.md").read_text(), re.DOTALL)
    return next(block for block in blocks if marker in block)


def test_the_documented_learner_runs_from_the_users_folder(modulab):
    Path("lookup.py").write_text((ROOT / "examples/lookup.py").read_text() + "\nprint('chatter')\n")
    result = modulab("maze run F --learner lookup:Lookup --option window=7 --json")
    assert (result["train"]["correct"], result["test"]["correct"]) == (19, 0)


def test_the_documented_fitness_and_shapes_run(modulab):
    Path("wiring.py").write_text(example("def thrifty"))
    Path("shapes.txt").write_text(example("111 010 010"))
    line = "whatwhere evolve --fitness wiring:thrifty --shapes shapes.txt --retina 6 --years 3"
    assert sum(modulab(f"{line} --json")["hidden"].values()) == pytest.approx(18)


def test_evolve_prints_gates_and_keeps_its_years(modulab):
    line = "whatwhere evolve --network gated --gating pre --years 4 --population 8 --out years.csv"
    gates = modulab(f"{line} --json")["gates"]
    assert [len(gates["what"]), sum(gates["where"])] == pytest.approx([3, 1])
    assert pd.read_csv("years.csv")["year"].tolist() == [0, 1, 2, 3, 4]


def test_no_stop_trains_on_but_changes_no_learning_time(modulab):
    line = "whatwhere train --networks 3 --epochs 300 --json --save"
    stopped, unstopped = modulab(f"{line} a.npz"), modulab(f"{line} b.npz --no-stop")
    assert all(stopped["mastered"]) and stopped["epochs"] == unstopped["epochs"]
    assert stopped["genes"]["what_units"] == stopped["genes"]["where_units"] == 18
    ends = [
        load(file).curves.groupby("network")["epoch"].max().tolist() for file in ("a.npz", "b.npz")
    ]
    assert ends == [stopped["epochs"], [300] * 3]
    early, late = (load(file).networks.predict()["what"] for file in ("a.npz", "b.npz"))
    assert abs(late - late.round()).mean() < abs(early - early.round()).mean() / 2


def test_one_network_can_be_trained_at_the_quick_runs_settings(modulab):
    result = modulab(f"whatwhere train --networks 1 --configfile {ROOT}/config/quick.yaml --json")
    assert len(result["epochs"]) == 1 and result["mean_epochs"] <= 300


def test_a_correct_walk_can_be_shown(modulab):
    last = modulab("maze run F --learner nearest --walk 2").splitlines()[-1]
    assert last.split()[:2] == ["2", "begin0>0"] and "[not" not in last


def test_quoted_text_stays_text(modulab):
    Path("told.py").write_text("def learner(seed, **options):\n    raise ValueError(options)\n")
    error = modulab(
        """maze run F --learner told:learner --option a="007" --option b='1e3' """
        "--option c=inf --option d=030 --hidden 5,6"
    )
    assert "{'hidden': [5, 6], 'a': '007', 'b': '1e3', 'c': 'inf', 'd': 30}" in error


FAULTY = """
import numpy as np

class Ragged:
    def __init__(self, seed): pass
    def fit(self, inputs, targets): pass
    def predict(self, inputs): return [[0], [0, 0]]

class Unlucky(Ragged):
    def fit(self, inputs, targets): raise OSError("no licence")

class Dividing(Ragged):
    def predict(self, inputs): return 1 / 0

def text(pupils): return "fit"
def nothing(pupils): return None
def undefined(pupils): return np.full(len(pupils.wrong), np.nan)
def wiring(pupils): return pupils.feeds.sum(axis=(1, 2))
"""


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("maze run F --learner faulty:Ragged", "rows of unequal length"),
        ("maze run F --learner faulty:Unlucky", "Unlucky.fit failed: OSError: no licence"),
        ("maze run F --learner faulty:Dividing", "faulty.py, line 13"),
        ("whatwhere evolve --years 2 --fitness faulty:text", "one number per individual"),
        ("whatwhere evolve --years 2 --fitness faulty:nothing", "one number per individual"),
        ("whatwhere evolve --years 2 --fitness faulty:undefined", "NaN for every individual"),
        (
            "whatwhere evolve --years 2 --fitness faulty:wiring --network gated",
            "only basic networks",
        ),
    ],
)
def test_a_fault_in_the_users_code_is_one_line(modulab, line, message):
    Path("faulty.py").write_text(FAULTY)
    assert message in (error := modulab(line)) and "\n" not in error


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("mazes: {learners: {own: {learner: 'examples.lookup:Absent'}}}", "cannot load"),
        ("mazes: {learners: {own: {learner: 'examples.lookup:Lookup', widow: 3}}}", "widow"),
        (
            "mazes: {learners: {morphognosis: {classifier: 'sklearn.svm:SVR'}}}",
            "not a scikit-learn",
        ),
        ("whatwhere: {evolution: {fitness: 'math:pi'}}", "not a function"),
        ("run: 2026-13-45", "own.yaml: 2026-13-45 looks like a date"),
        ("run: a/b", "run: must be a name"),
        ("mazes: 5", "mazes: "),
    ],
)
def test_check_passes_only_what_can_run(modulab, monkeypatch, text, message):
    monkeypatch.syspath_prepend(ROOT)
    Path("own.yaml").write_text(text)
    assert message in modulab("check own.yaml")


def test_a_post_sigmoid_landscape_is_slow_in_the_middle(modulab):
    line = "whatwhere landscape --network gated --grid 3 --networks 2 --gene eta_ih_36=0.5 --json"
    epochs = {(p["where"], p["what"]): p["epochs"] for p in modulab(line)["points"]}
    assert epochs[1, 0] < epochs[0.5, 0.5] / 2


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("maze run absent.csv", "absent.csv: No such file"),
        ("maze run F --learner lstn", "did you mean 'lstm'"),
        ("maze run F --epochs 0", "epochs: must be from 1"),
        ("maze run F --learner nearest --epochs 5", "unknown key 'epochs'"),
        ("maze run F --hidden 5,x", "hidden.1"),
        ("maze make --doors 0", "doors: must be from 1"),
        ("maze make --out F/inside", "F"),
        ("whatwhere train --order blocked", "only the gated network"),
        ("whatwhere train --gene eta=1", "did you mean"),
        ("whatwhere train --gene what_units=3 --gene where_units=3", "sum to at least 18"),
        ("whatwhere train --network gated --gene g18_what=0.5", "must sum to 1"),
        ("whatwhere evolve --population 1000000", "population: must be from 4"),
        ("whatwhere evolve --retina 2", "too large for a retina of 2"),
        ("maze run F --hidden 5 --classifier sklearn.svm:SVC", "hidden would be ignored"),
        ("maze run F --epochs 5 --classifier sklearn.svm:SVC", "epochs would be ignored"),
        ("maze run F --option classifier_options={a:1}", "would be ignored"),
        ("maze run F --epochs 5 --option epochs=6", "given twice"),
        ("maze run F --errors --json", "--errors would be ignored"),
        ("maze run F --walk 1 --json", "--walk would be ignored"),
        ("maze run F --walk 13", "1 to 12"),
        ("maze run F --classifier sklearn.svm:SVC --save m.npz", "only built-in learners"),
        ("whatwhere train --gating pre", "gating would be ignored"),
        ("whatwhere train --network gated --hidden 9", "hidden would be ignored"),
        ("whatwhere evolve --swap-rate 0.5", "swap_rate would be ignored"),
        ("whatwhere evolve --task config/beyond/retina.csv --retina 6", "retina would be ignored"),
        ("whatwhere landscape --gene eta_ih=1 --years 5", "years would be ignored"),
        ("whatwhere landscape --gene what_units=14", "what_units would be ignored"),
        ("whatwhere landscape --grid 5", "grid would be ignored"),
        ("compare absent", "claim_parts.csv is missing"),
        ("prune", "no results/shards here"),
    ],
)
def test_bad_input_is_one_clear_error(modulab, line, message):
    error = modulab(line)
    assert error.startswith("Error: ") and message in error
