"""A user's code reruns on every call, unless it declares what it reads."""

import sqlite3
from contextlib import closing

import pytest

from modulab.files.tables import load

LEARNER = """
import numpy as np

class Always:
    def __init__(self, seed): pass
    def fit(self, inputs, targets): pass
    def predict(self, inputs):
        import ctypes, glob, importlib, os, sqlite3, tempfile
        {}
        return np.full(inputs.shape[:2], door)
"""
# How `door` is found, and what declares it. Python's audit hooks see few of these.
WAYS = {
    "absent at first": ("door = int(os.path.exists('flag'))", "flag"),
    "variable": ("door = int(os.environ['DOOR'])", "$DOOR"),
    "c library": (  # as HDF5 opens a file
        "c, b = ctypes.CDLL(None), ctypes.create_string_buffer(2); "
        "f = c.open(b'door.bin', 0); c.read(f, b, 1); c.close(f); door = int(b.value)",
        "door.bin",
    ),
    "sqlite uri": (
        "(door,) = sqlite3.connect('file:door.db?mode=ro', uri=True)"
        ".execute('select door from doors').fetchone()",
        "door.db",
    ),
    "folder": ("door = len(glob.glob('doors/deep/*')) - 1", "doors/"),
    "pattern": ("door = int(open('data_1.txt').read())", "data_*.txt"),
    "temporary folder": (
        "t = tempfile.TemporaryDirectory(); os.listdir(t.name); "
        "door = int(open('data_1.txt').read())",
        "data_1.txt",
    ),
}
TARGET = "results/tiny run/mazes/walks.csv"


def set_door(project, monkeypatch, door):
    folder = project.folder
    monkeypatch.setitem(project.environment, "DOOR", str(door))
    for name in ("door.bin", "data_1.txt"):
        (folder / name).write_text(str(door))
    (folder / "doors/deep").mkdir(parents=True, exist_ok=True)
    (folder / f"doors/deep/{door}").touch()
    if door:
        (folder / "flag").touch()
    with closing(sqlite3.connect(folder / "door.db")) as database:
        database.executescript(
            f"drop table if exists doors; create table doors as select {door} door"
        )


def only(project, learners):
    removed = dict.fromkeys(["lstm", "morphognosis", project.awkward_name], False)
    return {"mazes": {"learners": removed | learners}}


def each_way(project, declared):
    learners = {}
    for number, (way, (line, reads)) in enumerate(WAYS.items()):
        (project.folder / f"way{number}.py").write_text(LEARNER.format(line))
        learners[way] = {"learner": f"way{number}:Always"} | (
            {"reads": [reads]} if declared else {}
        )
    return only(project, learners)


def answers(project):
    return set(load(project.folder / TARGET)["given"])


def test_undeclared_code_is_never_stale_and_the_call_says_why_it_reruns(project, monkeypatch):
    overlay = each_way(project, declared=False)
    for door in (0, 1):
        set_door(project, monkeypatch, door)
        output = project.snakemake(TARGET, **overlay)
        assert answers(project) == {door}
    assert "way1:Always is run again on every call" in output and "`reads: []`" in output


def test_declared_code_reruns_when_what_it_reads_changes_and_only_then(project, monkeypatch):
    overlay = each_way(project, declared=True)
    set_door(project, monkeypatch, 0)
    output = project.snakemake(TARGET, **overlay)
    assert answers(project) == {0}
    assert "flag, which way0:Always is said to read, does not exist" in output
    for name in ("unrelated.txt", "door.bin"):
        (project.folder / name).touch()
    assert not project.would_run(TARGET, **overlay)

    set_door(project, monkeypatch, 1)
    project.snakemake(TARGET, **overlay)
    assert answers(project) == {1}
    assert not project.would_run(TARGET, **overlay)


def test_a_job_that_plans_again_as_on_a_cluster_finds_the_same_name(project, monkeypatch):
    (project.folder / "own.py").write_text(LEARNER.format(WAYS["variable"][0]))
    overlay = only(project, {"own": {"learner": "own:Always"}})
    monkeypatch.setitem(project.environment, "DOOR", "1")
    # Without the profile, each job is a Snakemake of its own.
    apart = ["--workflow-profile", "none", "--cores", "2", "--scheduler", "greedy"]
    project.snakemake(TARGET, *apart, **overlay)
    assert answers(project) == {1}


def test_an_input_that_changes_during_a_job_leaves_no_result(project):
    (project.folder / "own.py").write_text(LEARNER.format("door = open('log', 'a').write('x')"))
    overlay = only(project, {"own": {"learner": "own:Always", "reads": "log"}})
    assert "(log) changed after" in project.snakemake(TARGET, succeeds=False, **overlay)


def test_an_installed_package_of_the_users_counts_by_its_source(project, monkeypatch):
    packages = project.folder / "site-packages"
    packages.mkdir()
    monkeypatch.setitem(project.environment, "PYTHONPATH", f"{project.folder / 'src'}:{packages}")
    (packages / "installed.py").write_text(LEARNER.format("door = 0"))
    overlay = only(project, {"own": {"learner": "installed:Always", "reads": []}})
    project.snakemake(TARGET, **overlay)
    project.edit("site-packages/installed.py", "door = 0", "door = 1")
    assert project.would_train(TARGET, **overlay) == {"maze_trials": 1}


def test_a_class_from_our_own_libraries_needs_no_reads(project):
    inside = {"learner": "morphognosis", "classifier": "sklearn.dummy:DummyClassifier"}
    overlay = only(project, {"dummy": inside})
    assert "run again" not in project.snakemake(TARGET, **overlay)
    assert not project.would_run(TARGET, **overlay)


def test_a_users_fitness_reaches_the_landscapes_that_read_its_runs(project):
    fitness = "def fit(population):\n    return population.wrong[:, int(open('task').read())]"
    (project.folder / "own.py").write_text(fitness)
    (project.folder / "task").write_text("0")
    target = "results/tiny run/whatwhere/landscapes/basic_ce.csv"
    undeclared = {"whatwhere": {"evolution": {"fitness": "own:fit"}}}
    declared = {"whatwhere": {"evolution": {"fitness": "own:fit", "reads": ["task"]}}}
    everything = {"evolutions": 1, "landscapes": 2}

    project.snakemake(target, **undeclared)
    assert project.would_train(target, **undeclared) == everything
    project.snakemake(target, **declared)
    assert not project.would_train(target, **declared)
    (project.folder / "task").write_text("1")
    assert project.would_train(target, **declared) == everything


@pytest.mark.parametrize(
    ("entry", "message"), [({"learner": "my_learner:Never"}, "cannot load"), ({"size": 1}, "size")]
)
def test_code_that_cannot_be_built_stops_the_run_before_any_job(project, entry, message):
    output = project.snakemake(succeeds=False, mazes={"learners": {project.awkward_name: entry}})
    assert message in output and "Job 1" not in output and "Finished" not in output
