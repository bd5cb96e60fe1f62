"""Experiments on the sparse network, on tasks in turn and with held-out patterns."""

import pytest

from modulab.errors import InputError
from modulab.plan.distinct import refuse_indistinct
from modulab.plan.tables import Plan
from modulab.settings.base import parse
from modulab.settings.project import Settings

RETINA = "config/beyond/retina.csv"


def planned(**experiment):
    settings = parse(Settings, {"experiments": {"own": {"study": "whatwhere"} | experiment}})
    design = Plan(settings).designs["own"]
    refuse_indistinct(design)
    return design


@pytest.mark.parametrize(
    ("key", "levels", "read_with", "unread_with"),
    [
        ("evolution.switch_every", [5, 9], {"task_file": [RETINA] * 2}, {"task_file": [RETINA]}),
        ("evolution.wiring_flips", [1, 2], {"network": "sparse"}, {"network": "gated"}),
        ("evolution.architecture_noise", [0, 1], {"network": "basic"}, {"network": "sparse"}),
        ("evolution.swap_rate", [0, 1], {"network": "gated"}, {"network": "sparse"}),
    ],
)
def test_a_key_may_vary_only_where_it_is_read(key, levels, read_with, unread_with):
    assert len(planned(set=read_with, vary={key: levels}).points) == 2
    with pytest.raises(InputError, match=f"{key} changes no simulation"):
        planned(set=unread_with, vary={key: levels})


def test_the_new_keys_are_in_a_simulations_settings_only_when_used():
    usual, held_out = planned(set={"runs": 1}, vary={"held_out": [0, 0.25]}).simulations
    assert usual.settings["task"] == "99125365f8cb70f6"  # as published plans have it
    assert held_out.settings.keys() - usual.settings.keys() == {"held_out"}
    assert held_out.settings["held_out"].startswith("0.25 ")


@pytest.mark.parametrize(
    ("experiment", "message"),
    [
        ({"under": "papers", "set": {"network": "sparse"}}, "cannot be under `papers`"),
        ({"set": {"task_file": [RETINA, "examples/arithmetic.csv"]}}, "arithmetic.csv has .* same"),
        ({"set": {"task_file": []}}, "task_file: must be a file, or a list"),
        ({"set": {"network": "sparse", "order": "blocked"}}, "only the gated network"),
    ],
)
def test_what_cannot_run_is_refused_in_one_line(experiment, message):
    with pytest.raises(InputError, match=message) as refused:
        planned(**experiment)
    assert "\n" not in str(refused.value)
