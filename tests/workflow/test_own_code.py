"""A result is remade when anything that the user's code loaded or opened has changed."""

import pytest

from modulab.files.tables import load

LEARNER = """
import numpy as np

class Always:
    def __init__(self, seed): pass
    def fit(self, inputs, targets): pass
    def predict(self, inputs):
        import glob, importlib, sys
        {}
        return np.full(inputs.shape[:2], door)
"""
CLASSIFIER = """
from sklearn.dummy import DummyClassifier
from modulab.mazes.learners.morphognosis import Morphognosis

class Sure(DummyClassifier):
    def __init__(self): super().__init__(strategy="constant", constant=0)

class Subclass(Morphognosis): pass
"""
WAYS = {  # how `door` is found, and the file that it comes from
    "dynamic": ("door = importlib.import_module('dyn' + 'amic').DOOR", "dynamic.py"),
    "path": ("sys.path.insert(0, 'lib'); from on_path import DOOR as door", "lib/on_path.py"),
    "data": ("door = int(open('door.txt').read()[7])", "door.txt"),
    "listed": ("door = len(glob.glob('doors/*')) - 1", "doors/0"),
    "installed": ("from reinstalled import DOOR as door", "site-packages/reinstalled/__init__.py"),
}


def test_each_way_of_finding_an_answer_is_followed(project, monkeypatch):
    path = f"{project.folder / 'src'}:{project.folder / 'site-packages'}"
    monkeypatch.setitem(project.environment, "PYTHONPATH", path)
    learners = {"lstm": False, "morphognosis": False, project.awkward_name: False}
    for way, (line, name) in WAYS.items():
        (project.folder / name).parent.mkdir(exist_ok=True, parents=True)
        (project.folder / name).write_text("DOOR = 0\n")
        (project.folder / f"by_{way}.py").write_text(LEARNER.format(line))
        learners[way] = {"learner": f"by_{way}:Always"}
    (project.folder / "inside.py").write_text(CLASSIFIER)
    (project.folder / "outside.py").write_text(CLASSIFIER)
    for label, learner in [("subclass", "outside:Subclass"), ("spelled", "Morphognosis")]:
        learners[label] = {"learner": learner, "classifier": "inside:Sure"}
    target, overlay = "results/tiny run/mazes/walks.csv", {"mazes": {"learners": learners}}

    def answers():
        project.snakemake(target, **overlay)
        return load(project.folder / target).groupby("learner")["given"].mean().tolist()

    assert answers() == [0] * 7
    (project.folder / "unrelated.txt").touch()
    assert not project.would_run(target, **overlay)
    edited = [name for way, (_, name) in WAYS.items() if way != "listed"]
    for name in edited:
        project.edit(name, "0", "1 ")
    project.edit("inside.py", "constant=0", "constant=1 ")
    (project.folder / "doors/1").touch()
    assert answers() == [1] * 7
    assert not project.would_run(target, **overlay)

    for name in edited:
        project.edit(name, "1 ", "0")
    assert not project.would_train(target, **overlay)  # the earlier shards serve again


def test_a_fitness_that_opens_a_file_is_followed(project):
    (project.folder / "own.py").write_text(
        "def fit(p):\n    return p.wrong[:, int(open('task').read())]"
    )
    (project.folder / "task").write_text("0")
    overlay = {
        "experiments": {"own": {"study": "whatwhere", "set": {"evolution.fitness": "own:fit"}}}
    }
    project.snakemake("own", **overlay)
    assert not project.would_train("own", **overlay)
    (project.folder / "task").write_text("1")
    assert project.would_train("own", **overlay) == {"evolutions": 1}


@pytest.mark.parametrize(
    ("entry", "message"), [({"learner": "my_learner:Never"}, "cannot load"), ({"size": 1}, "size")]
)
def test_code_that_cannot_be_built_stops_the_run_before_any_job(project, entry, message):
    output = project.snakemake(succeeds=False, mazes={"learners": {project.awkward_name: entry}})
    assert message in output and "rule maze_trials" not in output
