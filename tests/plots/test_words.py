"""Figures and captions speak in words, and leave a user's own labels alone."""

import re
from pathlib import Path

import pandas as pd
import pytest
import yaml
from pydantic import BaseModel

from modulab.drawing import style, words
from modulab.drawing.caption import experiment_caption
from modulab.drawing.experiment import experiment
from modulab.files.tables import load
from modulab.mazes.plots import ablations, errors, sweeps
from modulab.mazes.plots import captions as maze_captions
from modulab.mazes.plots import diagrams as maze_diagrams
from modulab.settings.mazes import MazePoint, MazeStudy
from modulab.settings.whatwhere import GenomeSettings, WhatWherePoint, WhatWhereStudy
from modulab.whatwhere.plots import (
    captions,
    comparisons,
    diagrams,
    histories,
    landscapes,
    outcomes,
    readings,
    sensitivity,
)

ROOT = Path(__file__).parents[2]
# Joined by an underscore, a dot or a slash, as keys, columns and paths are; or a cost's key.
NOT_WORDS = re.compile(r"\w_\w|[a-z]{2}[./][a-z]{2}|\b(sse|ce|CE)\b")
GATED = GenomeSettings(has_gates=True, experts=(0, 18, 36), tasks=("what", "where"))
MEASURES = {"mazes": MazeStudy.MEASURES, "whatwhere": WhatWhereStudy.MEASURES}

BUILT_IN = {}
for file in [ROOT / "config/papers.yaml", *sorted(ROOT.glob("config/beyond/*.yaml"))]:
    BUILT_IN |= yaml.safe_load(file.read_text())["experiments"]


def published(name):
    return load(ROOT / f"results/published/{name}.csv")


def post_ce(table):
    return {"post_ce": published(f"whatwhere/post_ce/{table}")}


def dotted_keys(section):
    for name, field in section.model_fields.items():
        if isinstance(field.default, BaseModel):
            yield from (f"{name}.{key}" for key in dotted_keys(type(field.default)))
        else:
            yield name


def test_every_settings_key_and_built_in_experiment_has_words():
    keys = {*dotted_keys(MazePoint), *dotted_keys(WhatWherePoint)}
    assert "evolution.fittest" in keys
    assert keys - set(words.KEYS) == set()
    assert set(BUILT_IN) - set(words.EXPERIMENTS) == set()


def test_captions_are_in_words():
    every = [*captions.CAPTIONS.values(), *maze_captions.CAPTIONS.values()]
    for name, design in BUILT_IN.items():
        crossed, single = list(design.get("vary", {})), list(design.get("each", {}))
        every.append(experiment_caption(name, design["study"], crossed, single))
    assert [caption for caption in every if NOT_WORDS.search(" ".join(caption))] == []


FIGURES = {
    "basic network": lambda: diagrams.basic(published("whatwhere/task"), 18, [9, 9]),
    "gated network": lambda: diagrams.gated(published("whatwhere/task"), [0, 18, 36], 9),
    "map": lambda: landscapes.landscapes(
        {"post_ce": published("whatwhere/landscapes/post_ce")}, post_ce("runs"), [""], GATED
    ),
    "single maps": lambda: landscapes.single_runs(published("whatwhere/single_landscapes"), GATED),
    "typical run": lambda: histories.typical_run(
        published("whatwhere/post_ce/history"), published("whatwhere/post_ce/runs")
    ),
    "hidden units": lambda: histories.hidden_units(
        {"basic_ce": published("whatwhere/basic_ce/history")}
    ),
    "gates by run": lambda: histories.gates_by_run(post_ce("history")),
    "final gates": lambda: outcomes.final_gates(post_ce("runs")),
    "learned gates": lambda: outcomes.learned_gates(published("whatwhere/learned_gates")),
    "modularity": lambda: outcomes.modularity(post_ce("runs"), post_ce("drift")),
    "rates": lambda: outcomes.rates(post_ce("runs")),
    "tuned": lambda: comparisons.tuned_and_evolved(
        post_ce("tuned"), post_ce("runs"), published("whatwhere/controls")
    ),
    "retuned": lambda: comparisons.retuned(published("whatwhere/retuning")),
    "sensitivity": lambda: sensitivity.sensitivity(published("whatwhere/sensitivity")),
    "readings": lambda: readings.readings(published("experiments/readings")),
    "sequences": lambda: maze_diagrams.training_and_testing(published("mazes/example")),
    "sweeps": lambda: sweeps.all_sweeps(published("mazes/trials"), published("mazes/nearest")),
    "errors": lambda: errors.errors_by_room(published("mazes/trials")),
    "ablations": lambda: ablations.ablations(published("mazes/ablations")),
}


@pytest.mark.parametrize("name", FIGURES)
def test_a_figure_is_in_words(text_of, name):
    text = text_of(FIGURES[name]())
    assert text.strip() and not NOT_WORDS.search(text), text


@pytest.mark.parametrize("name", ["learners", "nearest", "phases", "readings", "sensitivity"])
def test_an_experiments_figure_names_its_keys_in_words(text_of, name):
    design = BUILT_IN[name]
    crossed = list(design.get("vary", {}))
    figure = experiment(published(f"experiments/{name}"), crossed, MEASURES[design["study"]])
    text = " ".join(text_of(figure).split())
    assert not NOT_WORDS.search(text), text
    for key in design.get("each", crossed):
        assert words.key_words(key).lower() in text.lower()


def test_levels_that_stand_close_together_are_turned_and_others_are_not():
    levels = {"near": [0, 0.025, 0.05, 0.1], "apart": [1, 2, 3, 4]}
    table = pd.DataFrame(levels).assign(modularity=0.5)
    figure = experiment(table.assign(other=1), [*levels, "other"], {"modularity": ("", True)})
    near, apart, _ = (axes.get_xticklabels()[0].get_rotation() for axes in figure.axes)
    assert near > apart == 0


@pytest.mark.parametrize("keys", [[], ["hidden"], ["hidden", "cap"]])
def test_a_users_labels_stay_text_however_many_runs_each_has(text_of, tmp_path, keys):
    labels = [r"$\nonsense$ and $5", "_mine"]
    cases = [labels[0], labels[1], labels[1], labels[1]]
    table = pd.DataFrame({"case": cases, "hidden": 4, "cap": 50, "modularity": [0, 0.5, 1, 1]})
    figure = experiment(table.assign(epochs=50, mastered=0), keys, WhatWhereStudy.MEASURES)
    style.save(figure, tmp_path / "mine.png")  # as mathematics, the first label would fail here
    assert set(labels) <= set(text_of(figure).splitlines())


def test_learned_gates_on_two_experts_have_a_row_for_each_gate():
    gates = {"g18_what": [0, 1], "g36_what": [1, 0], "g18_where": [1, 1], "g36_where": [0, 0]}
    (axes, _) = outcomes.learned_gates(pd.DataFrame(gates).assign(cost="ce")).axes
    labels = [label.get_text() for label in axes.get_yticklabels()]
    rows = dict(zip(labels, axes.collections[0].get_array().tolist(), strict=True))
    assert rows == {
        '"what", 18 units': [1, 0],
        '"what", 36 units': [0, 1],
        '"where", 18 units': [1, 1],
        '"where", 36 units': [0, 0],
    }
