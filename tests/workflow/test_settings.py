import re
from pathlib import Path

import pytest
from modulab.pipeline.plan import checked_plan

from modulab.errors import InputError
from modulab.files.tables import load
from modulab.settings.base import Section
from modulab.settings.files import merged, read_settings
from modulab.settings.mazes import BUILT_IN
from modulab.settings.project import Settings

CONFIG = Path(__file__).parents[2] / "config"


def digests(config):
    return [task.digest for task in checked_plan(config).tables]


def test_the_paper_scale_file_changes_no_default():
    stored = read_settings(CONFIG / "config.yaml")
    assert digests(stored) == digests({})
    full, quick = (
        checked_plan(merged(stored, changes)).settings
        for changes in ({}, read_settings(CONFIG / "quick.yaml"))
    )
    assert not (full.mazes.is_reduced or full.whatwhere.is_reduced)
    assert quick.mazes.is_reduced and quick.whatwhere.is_reduced


def test_every_key_is_documented():
    def keys(section):
        for name, field in section.model_fields.items():
            yield name
            if isinstance(field.default, Section):
                yield from keys(type(field.default))

    every = {
        key for s in [Settings, *(options for _, options in BUILT_IN.values())] for key in keys(s)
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
        ({"run": "published"}, "run: 'published' is reserved"),
        ({"run": "../elsewhere"}, "run: must be a name"),
    ],
)
def test_a_bad_setting_is_named(config, message):
    with pytest.raises(InputError, match=message):
        checked_plan(config)


def test_numbers_and_flags_that_arrive_as_text():
    as_text = {"learners": {"lstm": {"learning_rate": "1e-3"}}, "trials": "25"}
    evolution = {"stop_at_mastery": "true", "rate_noise": "3e-2"}
    assert digests({"mazes": as_text, "whatwhere": {"evolution": evolution}}) == digests({})


def test_bad_settings_stop_the_workflow_before_any_job(project):
    output = project.snakemake("--config", "mazes={trails: 5}", succeeds=False)
    assert "did you mean 'trials'" in output and "Traceback" not in output
    project.edit("tiny.yaml", "", "run: other\n")
    assert "repeats the key 'run'" in project.snakemake(succeeds=False)


def test_an_awkward_name_stays_text(project):
    trials = project.results / "mazes/trials.csv"
    assert project.awkward_name in set(load(trials)["learner"])
    assert "\n\"'=my" in trials.read_text()
    report = (project.results / "report.html").read_text()
    assert "&lt;b&gt;" in report and "<b>" not in report
    assert not list(project.folder.rglob("hacked"))


def test_a_reduced_run_gives_no_verdicts(project):
    claims = load(project.results / "claims.csv")
    assert len(claims) == 24 and set(claims["verdict"]) == {""}


def test_the_report_needs_no_other_file(project):
    report = (project.results / "report.html").read_text()
    assert report.count('src="data:image/png') == len(list(project.figures.rglob("*.png")))
    assert not re.search(r'(src|href)="(?!data:|#)', report)
    assert report.index('id="verdicts"') < report.index('id="figures"')
