"""One project is built at a tiny scale, and put back as it was before each test."""

import os
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import yaml

ROOT = Path(__file__).parents[2]
COPIED = ["src", "workflow", "config", "profiles", "envs", "docs", "examples", "results/published"]
AWKWARD_NAME = """=my "own" $(touch hacked) <script>'learner'"""

LEARNER = """
import numpy as np
from helper import DOOR

class Always:
    def __init__(self, seed):
        pass

    def fit(self, inputs, targets):
        pass

    def predict(self, inputs):
        return np.full(inputs.shape[:2], DOOR)
"""

TINY = {
    "run": "tiny run",
    "mazes": {
        "trials": 2,
        "trials_per_job": 2,
        "centre": {"doors": 2, "mazes": 2, "length": 1},
        "sweeps": {"doors": [2], "mazes": [2], "length": [1]},
        "learners": {
            "morphognosis": {"epochs": 20},
            "lstm": {"epochs": 5, "units": 8},
            AWKWARD_NAME: {"learner": "my_learner:Always", "reads": []},
        },
    },
    "whatwhere": {
        "runs": 2,
        "frequency_runs": 2,
        "runs_per_job": 2,
        "shapes_file": "my shapes.txt",
        "retina": 3,
        "cap": 40,
        "evolution": {"population": 8, "years": 4, "extra_years": 0},
        "tuning": {
            "candidates": 8,
            "tries": 1,
            "generations": 1,
            "searches": 2,
            "basic_networks": 2,
            "networks": 2,
        },
        "landscapes": {"grid": 3, "networks": 2, "basic_multiple": 1, "cap": 40, "basic_cap": 40},
    },
    "experiments": {
        "readings": {"set": {"evolution.years": 4}, "sample": 3},
        **dict.fromkeys(["spatial_pre_sse", "spatial_pre_ce", "basic_sse_more_hidden"], False),
    },
}


class Project:
    awkward_name = AWKWARD_NAME

    def __init__(self, folder):
        self.folder = folder
        self.results, self.figures = folder / "results/tiny run", folder / "figures/tiny run"
        self.environment = os.environ | {"PYTHONPATH": str(folder / "src")}

    def restore(self, saved=None):
        shutil.rmtree(self.folder)
        shutil.copytree(saved or self.folder.with_name("saved"), self.folder)
        return self

    def start(self, *arguments, overlays=()):
        command = [
            sys.executable,
            "-P",  # as the `snakemake` command has it: the working folder is not on the path
            "-m",
            "snakemake",
            *arguments,
            "--configfile",
            "tiny.yaml",
            *overlays,
        ]
        return subprocess.Popen(
            command,
            cwd=self.folder,
            env=self.environment,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
            # A shell makes its background jobs ignore Ctrl-C, and their children too.
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )

    def snakemake(self, *arguments, succeeds=True, **overlay):
        process = self.start(*arguments, overlays=self.overlay(overlay))
        output = process.communicate()[0]
        assert (process.returncode == 0) == succeeds, output
        assert "Traceback" not in output
        return output

    @staticmethod
    def jobs_in(output):
        """Rule -> jobs, apart from the targets and the report, which nearly everything changes."""
        counts = re.findall(r"^((?:simulate|table|figure)\.\w+) +(\d+)$", output, re.MULTILINE)
        return {rule: int(count) for rule, count in counts}

    def would_run(self, *arguments, **overlay):
        return self.jobs_in(self.snakemake(*arguments, "-n", **overlay))

    def overlay(self, settings):
        (self.folder.parent / "overlay.yaml").write_text(yaml.safe_dump(settings, sort_keys=False))
        return ["../overlay.yaml"]

    def would_train(self, *arguments, **overlay):
        """Kind of simulation -> jobs."""
        jobs = self.would_run(*arguments, **overlay)
        return {
            rule.removeprefix("simulate."): count
            for rule, count in jobs.items()
            if rule.startswith("simulate.")
        }

    def modulab(self, *arguments):
        return self.run(
            sys.executable, "-c", "from modulab.cli.main import main; main()", *arguments
        )

    def run(self, *command):
        return subprocess.run(
            command,
            cwd=self.folder,
            env=self.environment,
            check=True,
            capture_output=True,
            text=True,
        ).stdout

    def git(self, *arguments):
        return self.run("git", "-c", "user.name=test", "-c", "user.email=test", *arguments)

    def edit(self, name, old="", new=""):
        file = self.folder / name
        assert old in file.read_text()
        file.write_text(file.read_text().replace(old, new, 1))

    def add_code(self, name):
        with (self.folder / name).open("a") as file:
            file.write("\nEDITED = True\n")

    def add_prose_everywhere(self):
        """A comment, a docstring and blank lines, in every source file."""
        for file in [*self.folder.glob("src/**/*.py"), *self.folder.glob("*.py")]:
            text = re.sub(r'( +""")(?=[A-Z])', r"\1Reworded. ", file.read_text())
            file.write_text(f"# A comment\n\n{text}\n# and another\n")
        for file in self.folder.glob("workflow/rules/*.smk"):
            file.write_text(f"# A comment\n{file.read_text()}")

    def contents(self):
        files = [*self.results.rglob("*.csv*"), *self.figures.rglob("*.p*")]
        return {file: file.read_bytes() for file in files if not file.name.startswith(".")}


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("project") / "répertoire d'essai")
    for name in COPIED:
        shutil.copytree(ROOT / name, project.folder / name, ignore=shutil.ignore_patterns("__py*"))
    for name in ("Snakefile", ".gitignore"):
        shutil.copy(ROOT / name, project.folder)
    for name, text in {
        "tiny.yaml": yaml.safe_dump(TINY, sort_keys=False),
        "my_learner.py": LEARNER,
        "helper.py": "DOOR = 0\n",
        "my shapes.txt": "11 10\n01 11\n",
    }.items():
        (project.folder / name).write_text(text)
    project.environment["NUMBA_CACHE_DIR"] = str(project.folder.with_name("kernels"))
    project.git("init", "-b", "main")
    project.git("add", ".")
    project.git("commit", "-m", "Start")
    project.snakemake("all", "readings")
    shutil.copytree(project.folder, project.folder.with_name("saved"))
    return project


@pytest.fixture
def project(built):
    return built.restore()
