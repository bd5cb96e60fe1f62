import re
from pathlib import Path

import pytest
from modulab.settings.paper import departures

from modulab.errors import InputError
from modulab.files.tables import load
from modulab.project.checks import checked, own_code
from modulab.settings.base import Section
from modulab.settings.experiments import Experiment
from modulab.settings.files import from_yaml, to_yaml, typed
from modulab.settings.mazes import BUILT_IN, MazePoint
from modulab.settings.project import Settings
from modulab.settings.whatwhere import WhatWherePoint

ROOT = Path(__file__).parents[2]
CONFIG = ROOT / "config"


def resolved(changes, *overlays):
    return checked(ROOT, list(overlays), changes)


def test_the_paper_scale_file_changes_no_default_but_the_trials():
    dumped, defaults = resolved({"mazes": {"trials": 25}}).model_dump(), Settings().model_dump()
    for study in ("mazes", "whatwhere"):
        assert dumped[study] == defaults[study]
        assert not any(departures(resolved({}), study))
        assert "REDUCED" in departures(resolved({}, CONFIG / "quick.yaml"), study).notice


@pytest.mark.parametrize(
    ("text", "kind", "named"),
    [
        ("mazes: {learners: {lstm: {units: 1}}}", "contrary", "learners.lstm.units: 1"),
        ("mazes: {learners: {lstm: {learner: LSTM, epochs: 1}}}", "contrary", "lstm.epochs"),
        ("mazes: {learners: {lstm: {epochs: 2000}}}", "contrary", "lstm.epochs"),
        ("mazes: {learners: {lstm: {learner: 'json:JSONDecoder'}}}", "contrary", "lstm.learner"),
        ("mazes: {sweeps: {doors: [5]}}", "contrary", "sweeps.doors"),
        ("mazes: {centre: {length: 6}}", "contrary", "centre.length"),
        ("mazes: {wait_in_blank_rooms: true}", "contrary", "wait_in_blank_rooms"),
        ("experiments: {trials: {set: {trials: 3}}}", "contrary", "experiments.trials"),
        ("whatwhere: {hidden: 2}", "contrary", "hidden: 2"),
        ("whatwhere: {retina: 6}", "contrary", "task"),
        ("whatwhere: {evolution: {population: 400}}", "contrary", "population"),
        ("whatwhere: {evolution: {connection_cost: 1}}", "contrary", "connection_cost"),
        ("whatwhere: {tuning: {search_cap: 1}}", "smaller", "tuning.search_cap"),
        ("whatwhere: {tuning: {basic_networks: 2}}", "smaller", "tuning.basic_networks"),
        ("experiments: {basic_ce: {set: {runs: 3}}}", "smaller", "experiments.basic_ce.runs"),
        ("whatwhere: {tolerance: 0.5}", "assumed", "tolerance: 0.5"),
        ("whatwhere: {target_offsets: {sse: 0.1}}", "assumed", "target_offsets.sse: 0.1"),
        ("whatwhere: {weight_range: 1}", "assumed", "weight_range"),
    ],
)
def test_a_departure_from_the_papers_is_named(text, kind, named):
    settings = resolved(from_yaml(text, ""))
    (found,) = filter(any, (departures(settings, study) for study in ("mazes", "whatwhere")))
    assert [name for name, keys in found._asdict().items() if keys] == [kind]
    assert named in " ".join(getattr(found, kind))
    assert bool(found.withheld) == (kind != "assumed")


def test_seeds_larger_counts_and_additions_are_still_the_papers():
    mazes = {"seed": 1, "trials": 50, "sweeps": {"doors": [2, 3, 4, 5, 9]}, "learners": {"gru": {}}}
    settings = resolved({"mazes": mazes, "whatwhere": {"seed": 1, "runs": 99, "cap": 5000}})
    assert not any(departures(settings, "mazes")) and not any(departures(settings, "whatwhere"))


def test_printed_settings_give_the_same_run():
    own = {"learner": "json:JSONDecoder", "tags": ["007", "1e3", "inf", "no", 1e-9]}
    settings = resolved(
        {"mazes": {"learners": {"lstm": False, "own": own}}, "experiments": {"phases": False}}
    )
    again = resolved(from_yaml(to_yaml(settings.model_dump(mode="json")), ""))
    assert again.model_dump() == settings.model_dump()
    assert again.mazes.learners["own"].options["tags"] == own["tags"]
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
        ({"run": "published"}, "run: 'published' is reserved"),
        ({"run": "../elsewhere"}, "run: must be a name"),
    ],
)
def test_a_bad_setting_is_named(config, message):
    with pytest.raises(InputError, match=message):
        resolved(config)


def test_numbers_and_flags_that_arrive_as_text():
    as_text = {"learners": {"lstm": {"learning_rate": "1e-3"}}, "trials": "50"}
    evolution = {"stop_at_mastery": "true", "rate_noise": "3e-2"}
    given = typed({"mazes": as_text, "whatwhere": {"evolution": evolution}})
    assert resolved(given).model_dump() == resolved({}).model_dump()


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
    assert "&lt;script&gt;" in report and "<script>'" not in report
    assert not list(project.folder.rglob("hacked"))


def test_a_reduced_run_gives_no_verdicts(project):
    claims = load(project.results / "claims.csv")
    assert len(claims) == 24 and set(claims["verdict"]) == {""}
    assert claims["note"].str.contains("no verdict: .*(?:trials|runs): 2").all()


def test_the_report_needs_no_other_file(project):
    report = re.sub(
        "<script.*?</script>", "", (project.results / "report.html").read_text(), flags=re.S
    )
    for figure in project.figures.glob("[pbs][ou]*/*.png"):
        assert f'alt="{figure.parent.name}/{figure.stem}"' in report
    assert not re.search(r'(src|href)="(?!data:|#)', report)
    assert report.index('id="verdicts"') < report.index('id="figures"')


def test_a_users_learner_can_take_a_papers_label():
    own = {"learner": "examples.lookup:Lookup", "window": 3}
    settings = resolved(
        {"mazes": {"learners": {"lstm": own, "morphognosis": {"learner": "nearest"}}}}
    )
    assert [
        learner.options for learner in own_code(settings)[0] if "Lookup" in learner.learner
    ] == [{"window": 3}]
    for point in settings.points["ablations"] + settings.points["history_alone"]:
        ((label, chosen),) = point.settings.chosen.items()
        assert chosen.learner == label
