import json
import re
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

from modulab.cli.main import main

ROOT = Path(__file__).parents[2]
SMALL = "maze make --doors 3 --length 4 --context-mazes 4 --independent-mazes 4 --seed 7 --out F"


@pytest.fixture
def modulab(tmp_path, monkeypatch, capsys):
    """Run a command in a folder with the data set F. Return its output, or else its error."""

    def run(line):
        monkeypatch.setattr(sys, "argv", ["modulab", *line.split()])
        with pytest.raises(SystemExit) as stopped:
            main()
        output = capsys.readouterr().out
        return stopped.value.code or (json.loads(output) if "--json" in line else output)

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path[:])
    run(SMALL)
    return run


def test_help_imports_nothing_heavy():
    code = "import sys, modulab.cli.main; print(*sys.modules)"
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
    Path("lookup.py").write_text(example("class Lookup") + "\nprint('chatter')\n")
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


def test_no_stop_changes_no_learning_time(modulab):
    line = "whatwhere train --networks 3 --epochs 300 --json"
    stopped, unstopped = modulab(line), modulab(f"{line} --no-stop")
    assert all(stopped["mastered"]) and stopped["epochs"] == unstopped["epochs"]
    assert stopped["genes"]["what_units"] == stopped["genes"]["where_units"] == 18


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
        ("compare absent", "claim_parts.csv is missing"),
        ("prune", "no results/shards here"),
    ],
)
def test_bad_input_is_one_clear_error(modulab, line, message):
    error = modulab(line)
    assert error.startswith("Error: ") and message in error


def test_make_keeps_a_file_that_is_no_data_set(modulab):
    Path("notes.txt").write_text("mine")
    assert "--force" in modulab("maze make --out notes.txt")
    assert Path("notes.txt").read_text() == "mine"
