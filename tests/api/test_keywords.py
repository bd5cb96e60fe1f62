"""Every keyword and option changes the work or is refused. The cases come from the declarations."""

import inspect
import sys
from functools import reduce
from pathlib import Path

import pytest

import modulab
from modulab import InputError
from modulab.api import mazes, whatwhere
from modulab.cli import maze as maze_commands
from modulab.cli import whatwhere as whatwhere_commands
from modulab.cli.main import main
from modulab.settings.base import Section, parse
from modulab.settings.files import merged, to_yaml
from modulab.settings.mazes import BUILT_IN, MazeSettings
from modulab.settings.whatwhere import WhatWherePoint

ROOT = Path(__file__).parents[2]
TASK = str(ROOT / "examples/arithmetic.csv")
SHAPES = "shapes.txt"
CLASSIFIER = "sklearn.svm:SVC"
# A key is tried with the first of these that it accepts, and that is not its value already.
CANDIDATES = [0.11, 7, 25, False, True, [3], [0.11], ["wrong"], TASK, SHAPES, CLASSIFIER, {"C": 2}]
CALLS = [
    (function, {"network": network, "cost": cost} | more)
    for function, more in [
        ("train", {}),
        ("evolve", {}),
        ("landscape", {}),
        ("landscape", {"gene": {"momentum": 0.5}}),
    ]
    for network, cost in [("basic", "ce"), ("gated", "sse"), ("spatial", "ce")]
]
CALLS.append(("evolve", {"network": "sparse", "cost": "sse"}))


class Resolved(Exception):
    """Carries a call's work out, before anything is trained."""


@pytest.fixture(autouse=True)
def nothing_trains(monkeypatch, tmp_path):
    def stop_after(module, name):
        resolve = getattr(module, name)

        def stop(**keywords):
            raise Resolved(resolve(**keywords))

        monkeypatch.setattr(module, name, stop)

    def stop_before_generating(*work):
        raise Resolved(work)

    for name in ("training", "evolving", "surveying"):
        stop_after(whatwhere, name)
    stop_after(mazes, "trial_of")
    monkeypatch.setattr(mazes, "generate", stop_before_generating)
    monkeypatch.chdir(tmp_path)
    Path(SHAPES).write_text("111 010 010\n100 100 111\n")


def work_of(function, **keywords):
    """The work that a call would do, or else its error's message."""
    with pytest.raises((Resolved, InputError)) as stopped:
        getattr(modulab, function)(**keywords)
    return stopped.value.args[0]


def is_refused(work):
    return isinstance(work, str)


def nested(path, value):
    return reduce(lambda inner, key: {key: inner}, reversed(path), value)


def keys_of(section):
    """Each key's path, and the words that it may take."""
    for name, field in type(section).model_fields.items():
        if isinstance(getattr(section, name), Section):
            yield from (((name, *path), words) for path, words in keys_of(getattr(section, name)))
        else:
            yield (name,), [w for w in getattr(field.annotation, "__args__", ()) if type(w) is str]


def changes_to(section_type, usual):
    """For every key that can change from `usual`, its path and another value."""
    section = parse(section_type, usual)
    for path, words in keys_of(section):
        for value in words or CANDIDATES:
            try:
                other = parse(section_type, merged(usual, nested(path, value)))
            except InputError:
                continue
            if reduce(getattr, path, other) != reduce(getattr, path, section):
                yield path, value
                break
        else:
            assert words, f"add a value for {path} to CANDIDATES"


@pytest.mark.parametrize(("function", "usual"), CALLS, ids=str)
def test_every_key_changes_the_work_or_is_refused(function, usual):
    before = work_of(function, **usual)
    assert not is_refused(before)
    network = {key: usual[key] for key in ("network", "cost")}
    for path, value in changes_to(WhatWherePoint, network):
        change = nested(path, value)
        work = work_of(function, **usual | change)
        assert work != before, path
        if path[0] == "evolution":
            assert is_refused(work_of(function, **usual, **change["evolution"])) == is_refused(work)
        if not is_refused(work):
            continue
        assert work.startswith(f"{'.'.join(path)} would be ignored: ") and "\n" not in work
        # It is rightly refused: a file may hold it, and there it changes nothing. But no file has
        # `gating`, and in a landscape `cap` times the evolved population, not the landscape.
        if path != ("gating",) and (function, path) != ("landscape", ("cap",)):
            Path("own.yaml").write_text(to_yaml({"whatwhere": change}))
            assert work_of(function, **usual, configfile="own.yaml") == before, path


@pytest.mark.parametrize("learner", BUILT_IN)
def test_every_learners_option_changes_the_work_or_is_refused(learner):
    before = work_of("run_mazes", learner=learner)
    for _, options in BUILT_IN.values():
        usual = {
            name: before.options[name] for name in before.options.keys() & options.model_fields
        }
        for (name,), value in changes_to(options, usual):
            work = work_of("run_mazes", learner=learner, **{name: value})
            assert work != before, name
            assert work == work_of("run_mazes", learner=learner, option={name: value})
            assert not is_refused(work) or (name in work and "\n" not in work)


def test_every_size_of_a_data_set_changes_it():
    for (name,), value in changes_to(MazeSettings, {}):
        settings, _ = work_of("make_mazes", **{name: value})
        assert getattr(settings, name) == value


# What these do is tested on the files and text that they give.
OUTPUTS = {"out", "plot", "save", "force", "as_json", "errors"}
TYPED = {
    "network": "spatial",
    "cost": "sse",
    "gating": "pre",
    "order": "blocked",
    "task": TASK,
    "shapes": SHAPES,
    "configfile": "own.yaml",
    "gene": "momentum=0.5",
    "fitness": "cost",
    "learner": "nearest",
    "classifier": CLASSIFIER,
    "precision": "float32",
    "option": "networks=history",
}
COMMANDS = ["maze make", "maze run F"] + [
    f"whatwhere {command} --network {network}"
    for command in ("train", "evolve", "landscape")
    for network in ("basic", "gated")
]
COMMANDS.append("whatwhere evolve --network sparse")


def words_for(option):
    """The option on a command line, with a value that is not its default."""
    name = option.name.replace("_", "-")
    if option.default is True:
        return [f"--no-{name}"]
    number = "0.11" if option.annotation.__origin__ is float else "7"
    return [f"--{name}", TYPED.get(option.name, number)]


@pytest.mark.parametrize("line", COMMANDS)
def test_every_option_changes_the_work_or_is_refused(line, monkeypatch):
    def work(*words):
        monkeypatch.setattr(sys, "argv", ["modulab", *line.split(), *words])
        with pytest.raises((Resolved, SystemExit)) as stopped:
            main()
        return stopped.value.args[0]

    Path("own.yaml").write_text("whatwhere: {tolerance: 0.3}")
    group, name = line.split()[:2]
    commands = {"maze": maze_commands, "whatwhere": whatwhere_commands}[group]
    options = inspect.signature(getattr(commands, name)).parameters.values()
    before = work()
    for option in options:
        if option.name not in {*OUTPUTS, "mazes"}:
            after = work(*words_for(option))
            assert after != before and after != 2, option.name  # 2 is the status of a misused line
            assert not is_refused(after) or (option.name in after and "\n" not in after)


@pytest.mark.parametrize(
    ("function", "keywords", "message"),
    [
        ("train", {"epochs": 5, "cap": 9}, "cap would be ignored: epochs is given too"),
        ("landscape", {"epochs": 5, "cap": 9}, "cap would be ignored"),
        ("landscape", {"epochs": 5, "landscapes": {"basic_cap": 9}}, "epochs is given too"),
        ("train", {"landscapes": {"grid": 5}}, "landscapes.grid would be ignored"),
        ("train", {"networks": 4, "landscapes": {"networks": 5}}, "networks is given too"),
        ("evolve", {"years": 5, "evolution": {"years": 6}}, "years is given too"),
        ("evolve", {"fitness": len, "evolution": {"fitness": "cost"}}, "fitness is given too"),
        ("evolve", {"shapes": SHAPES, "shapes_file": SHAPES}, "shapes is given too"),
        ("evolve", {"task": TASK, "task_file": TASK}, "task gives the task"),
        ("evolve", {"target_offset": 0.1, "target_offsets": {"ce": 0}}, "target_offset is given"),
        ("train", {"gene": {"eta_ih": 1, "ETA_IH": 2}}, "eta_ih is given twice"),
        ("train", {"gene": "eta_ih"}, "gene needs NAME=VALUE"),
        ("train", {"epochs": 0}, "epochs: must be from 1"),
        ("train", {"configfile": {"cap": 9}}, "configfile must be a path"),
        ("train", {"out": "table.csv"}, "unknown keyword 'out'"),
        ("evolve", {"evolution": {"yeers": 5}}, "did you mean 'years'"),
        ("evolve", {"evolution": 5, "years": 5}, "evolution"),
        ("landscape", {"gene": {"eta_ih": 1}, "fitness": len}, "nothing evolves"),
        ("landscape", {"networks": 1}, "networks: a landscape needs at least 2"),
        ("make_mazes", {"force": True}, "force would be ignored"),
        ("make_mazes", {"door": 3}, "did you mean 'doors'"),
        ("run_mazes", {"seed": 1, "network_seed": 2}, "seed would be ignored"),
        ("run_mazes", {"seed": -1}, "seed: must be from 0"),
        ("run_mazes", {"learner": 5}, "learner must be a name"),
    ],
    ids=str,
)
def test_keywords_that_clash_or_mean_nothing_are_named(function, keywords, message):
    error = work_of(function, **keywords)
    assert is_refused(error) and message in error and "\n" not in error


def test_years_are_exact_unless_more_are_allowed():
    assert work_of("evolve", years=5).evolution.extra_years == 0
    assert work_of("evolve", years=5, evolution={"extra_years": 9}).evolution.extra_years == 9


@pytest.mark.parametrize("file", sorted(ROOT.glob("config/**/*.yaml")), ids=lambda file: file.name)
def test_any_settings_file_of_ours_can_be_given(file):
    assert not is_refused(work_of("train", configfile=file))


def test_keywords_lie_over_the_settings_file():
    quick = work_of("train", configfile=ROOT / "config/quick.yaml")
    assert (quick.cap, quick.networks) == (300, 4)
    Path("own.yaml").write_text(f"whatwhere: {{cap: 50, shapes_file: {SHAPES}}}")
    own = work_of("train", configfile="own.yaml", epochs=7, task_file=TASK)
    assert (own.cap, own.networks, own.network.task.names) == (7, 32, ("sum", "larger"))


@pytest.mark.parametrize("text", ["whatwere: {cap: 9}", "whatwhere: {cup: 9}", "cap: 9"])
def test_a_slip_in_a_settings_file_is_still_named(text):
    Path("own.yaml").write_text(text)
    error = work_of("train", configfile="own.yaml")
    assert error.startswith("own.yaml: ") and "unknown key" in error
