"""Reading and checking the settings."""

import re

import pytest
from planning import CONFIG, planned

from modulab.errors import InputError
from modulab.project.checks import with_outside_code
from modulab.settings.base import Section
from modulab.settings.experiments import Experiment
from modulab.settings.files import from_yaml, to_yaml, typed
from modulab.settings.mazes import BUILT_IN, MazePoint
from modulab.settings.project import Settings
from modulab.settings.whatwhere import WhatWherePoint


def resolved(changes):
    return planned(changes).settings


def test_the_paper_scale_file_changes_no_default():
    dumped, defaults = resolved({}).model_dump(), Settings().model_dump()
    assert (dumped["mazes"], dumped["whatwhere"]) == (defaults["mazes"], defaults["whatwhere"])


def test_printed_settings_give_the_same_run():
    own = {"learner": "json:JSONDecoder", "tags": ["007", "1e3", "inf", "no", 1e-9], "reads": []}
    settings = resolved(
        {"mazes": {"learners": {"lstm": False, "own": own}}, "experiments": {"phases": False}}
    )
    again = resolved(from_yaml(to_yaml(settings.model_dump(mode="json")), ""))
    assert again.model_dump() == settings.model_dump()
    assert again.mazes.learners["own"].options["tags"] == own["tags"]
    assert again.mazes.learners["own"].reads == []
    assert "lstm" not in again.mazes.learners and "phases" not in again.named()


def test_numbers_are_read_as_people_mean_them():
    text = "[030, 1e-3, '007', inf, 12:30, 2026-12-25, 0x10, 1_000]"
    assert from_yaml(text, "") == [30, 0.001, "007", "inf", "12:30", "2026-12-25", "0x10", 1000]


def test_every_key_is_documented():
    def keys(section):
        for name, field in section.model_fields.items():
            yield name
            if isinstance(field.default, Section):
                yield from keys(type(field.default))

    every = {
        key
        for s in [
            Settings,
            Experiment,
            MazePoint,
            WhatWherePoint,
            *(options for _, options in BUILT_IN.values()),
        ]
        for key in keys(s)
    }
    assert every <= set(re.findall(r"\w+", (CONFIG / "README.md").read_text()))


@pytest.mark.parametrize(
    ("config", "message"),
    [
        ({"mazes": {"trails": 5}}, "mazes: unknown key 'trails'; did you mean 'trials'"),
        ({"whatwhere": {"evolution": {"reach": 2}}}, "evolution.reach: must be from 0 to 1, not 2"),
        ({"mazes": {"trials": True}}, "mazes.trials: must be a number"),
        ({"mazes": {"trials": 10**9}}, "mazes.trials: must be from 2 to 10,000"),
        ({"mazes": {"centre": {"doors": 100, "mazes": 1000}}}, "the limit is 20,000,000"),
        ({"whatwhere": {"retina": 16, "evolution": {"population": 9000}}}, "the limit is 250,"),
        ({"mazes": {"learners": {"lstm": {"epoch": 5}}}}, "did you mean 'epochs'"),
        ({"mazes": {"learners": {"mine": {"learner": "absent:X"}}}}, "cannot find the module"),
        ({"whatwhere": {"shapes_file": "absent.txt"}}, "absent.txt: No such file"),
        ({"mazes": {"centre": {"mazes": 30}, "sweeps": {"length": [200]}}}, "windows hold"),
        ({"mazes": {"learners": {"morphognosis": {"classifier": "a:B", "epochs": 1}}}}, "ignored"),
        ({"whatwhere": {"evolution": {"reads": ["$HOME/x"]}}}, "not a plain .VARIABLE"),
        ({"mazes": {"learners": {"own": {"learner": "json:JSONDecoder", "reads": "."}}}}, "holds"),
        ({"run": "published"}, "run: 'published' is reserved"),
        ({"run": "../elsewhere"}, "run: must be a name"),
    ],
)
def test_a_bad_setting_is_named(config, message):
    with pytest.raises(InputError, match=message):
        resolved(config)


def test_numbers_and_flags_that_arrive_as_text():
    as_text = {"learners": {"lstm": {"learning_rate": "1e-3"}}, "trials": "25"}
    evolution = {"stop_at_mastery": "true", "rate_noise": "3e-2"}
    given = typed({"mazes": as_text, "whatwhere": {"evolution": evolution}})
    assert resolved(given).model_dump() == resolved({}).model_dump()


def test_a_users_learner_can_take_a_papers_label():
    own = {"learner": "examples.lookup:Lookup", "window": 3}
    plan = planned({"mazes": {"learners": {"lstm": own, "morphognosis": {"learner": "nearest"}}}})
    options = [each.arguments["options"] for each in with_outside_code(plan)]
    assert {"window": 3} in options
    for point in plan.designs["ablations"].points + plan.designs["history_alone"].points:
        ((label, chosen),) = point.settings.chosen.items()
        assert chosen.learner == label
