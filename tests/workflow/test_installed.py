"""`./run`, and `modulab reproduce` from a package installed outside the checkout."""

import os
import shutil
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

import pytest

from modulab.files.tables import load
from modulab.report.stored import judged_afresh

ROOT = Path(__file__).parents[2]
pytestmark = pytest.mark.slow


def run(*command, cwd=None):
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    done = subprocess.run(command, cwd=cwd, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout + done.stderr


@pytest.mark.parametrize("source", ["wheel", "git"])
def test_reproduce_from_an_installed_package(tmp_path, source):
    pip = [sys.executable, "-m", "pip"]
    package = f"git+{ROOT.as_uri()}"
    if source == "wheel":
        run(*pip, "wheel", "--no-deps", "--no-build-isolation", "-w", tmp_path, ROOT)
        (package,) = tmp_path.glob("*.whl")
    # The new environment borrows this one's libraries, but not its editable modulab.
    environment = tmp_path / "environment"
    venv.create(environment, symlinks=True)
    (packages,) = environment.glob("lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    install = ["install", "--no-deps", "--no-build-isolation", "--ignore-installed", package]
    run(environment / "bin/python", "-m", "pip", *install)
    assert (packages / "modulab/bundled/workflow/Snakefile").exists()

    folder = tmp_path / "my study"
    reproduce = [environment / "bin/modulab", "reproduce", folder]
    assert "evolutions" in run(*reproduce, "-n", cwd=tmp_path)
    assert not (folder / "figures").exists()

    settings = folder / "config/config.yaml"
    edited = settings.read_text().replace("run: full", "run: mine")
    settings.write_text(edited)
    (tmp_path / "small.yaml").write_text("whatwhere: {frequency_runs: 2, evolution: {years: 3}}")
    small = ["--configfile", "small.yaml", "--config", "whatwhere={evolution: {extra_years: 0}}"]
    run(*reproduce, "figures/mine/bullinaria/fig4.png", *small, cwd=tmp_path)
    assert (folder / "figures/mine/bullinaria/fig4.png").exists()
    assert settings.read_text() == edited

    run(*reproduce, "redraw" if source == "wheel" else "results/redrawn/claims.csv", cwd=tmp_path)
    assert source == "git" or len(list(folder.glob("figures/redrawn/[pb][ou]*/*.png"))) == 15
    redrawn = load(folder / "results/redrawn/claims.csv")
    assert redrawn["verdict"].tolist() == judged_afresh(ROOT)[0]["verdict"].tolist()


def test_run_repairs_an_interrupted_install_and_follows_the_lock(tmp_path):
    for name in ("run", ".python-version", "pyproject.toml", "README.md", "LICENSE", "Snakefile"):
        shutil.copy(ROOT / name, tmp_path)
    for name in ("src", "envs", "workflow", "config", "profiles", "docs", "results/published"):
        shutil.copytree(ROOT / name, tmp_path / name)
    lock = tmp_path / "envs/requirements.txt"
    needed = ("hatchling", "editables", "packaging", "pathspec", "pluggy", "trove-", "tomlkit")
    pins = lock.read_text().splitlines(keepends=True)
    lock.write_text("".join(pin for pin in pins if pin.startswith(needed)))

    (tmp_path / ".venv/bin").mkdir(parents=True)  # as an interrupted install leaves it
    assert "Installing" in run(tmp_path / "run", "python", "-c", "import modulab")
    assert "Installing" not in run(tmp_path / "run", "python", "-c", "import modulab")
    lock.write_text(lock.read_text() + next(pin for pin in pins if pin.startswith("filelock")))
    assert "Installing" in run(tmp_path / "run", "python", "-c", "import filelock")


def test_run_finds_a_supported_python_and_needs_no_locks_or_compiler(tmp_path, monkeypatch):
    """Its own interpreter is made to look too new."""
    script = (ROOT / "run").read_text().replace("platform.python_version()", "'3.99.0'")
    refusal = "def refuse(*_): raise OSError(37, 'No locks')\nfcntl.flock = refuse\nROOT ="
    script = script.replace("ROOT =", refusal, 1).replace("keep_installed(install_modulab,", "(")
    (tmp_path / "run").write_text(script)
    for name in (".python-version", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "envs").mkdir()
    (tmp_path / "envs/requirements.txt").write_text("immutables")  # the one without a wheel
    for compiler in ("CC", "LDSHARED"):
        monkeypatch.setenv(compiler, "absent")
    monkeypatch.setenv("UV_NO_CACHE", "1")
    code = "import immutables; print(immutables.Map(state='ready')['state'])"
    output = run(sys.executable, tmp_path / "run", "python", "-c", code, cwd=tmp_path.parent)
    assert "looking for one" in output and "ready" in output
