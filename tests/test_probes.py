"""The pinned values never change: if one differs, the code no longer gives the same study."""

import json
from pathlib import Path

import pytest

from modulab import probes

PINNED_FILE = Path(__file__).with_name("probes.json")
PINNED = json.loads(PINNED_FILE.read_text())


@pytest.mark.parametrize("study", ["mazes", "whatwhere"])
def test_the_code_gives_the_pinned_values(study):
    pinned = {name: values for name, values in PINNED.items() if name.startswith(f"{study}/")}
    now = probes.measure(study)
    assert probes.differences(pinned, now) == []
    assert set(now) == set(pinned), "pin every new probe"
    assert json.loads(json.dumps(now, allow_nan=False)) == now


def test_the_probes_are_small_enough_for_a_manifest():
    assert PINNED_FILE.stat().st_size < 100_000


@pytest.mark.parametrize(
    ("name", "now", "differs"),
    [
        ("whatwhere/evolution/any", [2.0], False),
        ("whatwhere/evolution/any", [2.00001], True),
        ("whatwhere/learning/any", [2.00001], False),
        ("whatwhere/learning/any", [2.01], True),
        ("whatwhere/learning/any", [float("nan")], True),
        ("whatwhere/learning/any", [2.0, 2.0], True),
        ("whatwhere/counts/any", [3.0], False),
        ("whatwhere/counts/any", [4.0], True),
    ],
)
def test_each_probe_has_its_own_tolerance(name, now, differs):
    assert probes.differences({name: [2.0]}, {name: now}) == ([name] if differs else [])


def test_a_missing_probe_is_a_difference_and_a_new_one_is_not():
    stored, now = {"mazes/data/old": [1.0]}, {"mazes/data/new": [1.0]}
    assert probes.differences(stored, now) == ["mazes/data/old"]
