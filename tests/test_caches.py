"""Compiled code is kept as a convenience. No state of that cache stops a command."""

import os
import subprocess
import sys

import pytest

KERNEL = """
from modulab.simd.compile import kernel

@kernel
def double(x):
    return 2 * x
"""
NO_LOCKS = """
import errno, fcntl
def refuse(*_): raise OSError(errno.{0}, "no locks")
fcntl.flock = refuse
"""


@pytest.fixture
def python(tmp_path):
    """Runs code in a new process, and returns what it printed, or else its error."""
    (tmp_path / "tiny.py").write_text(KERNEL)

    def run(before="", code="import tiny; print(tiny.double(21))", **environment):
        environment = os.environ | {"NUMBA_CACHE_DIR": str(tmp_path / "cache")} | environment
        command = [sys.executable, "-c", f"{before}\n{code}"]
        done = subprocess.run(
            command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=100
        )
        return done.stdout.strip() or done.stderr

    return run


@pytest.mark.parametrize("pattern", ["*.nbi", "*.nbc"])
def test_a_damaged_kernel_is_compiled_again_and_kept(python, tmp_path, pattern):
    python()
    (file,) = tmp_path.rglob(pattern)
    file.write_bytes(b"")
    assert python() == "42"
    assert file.stat().st_size


@pytest.mark.parametrize("error", ["ENOSYS", "ENOLCK"])
def test_no_locks_are_needed(python, error):
    assert python(NO_LOCKS.format(error)) == "42"


def test_no_writable_cache_is_needed(python, tmp_path):
    (tmp_path / "__pycache__").touch()  # a file, so that not even root can write beneath it
    nowhere = str(tmp_path / "tiny.py" / "cache")
    assert python(NUMBA_CACHE_DIR=nowhere, XDG_CACHE_HOME=nowhere, HOME=nowhere) == "42"


def test_disabled_compilation_is_named(python):
    error = python(code="from modulab import WekaMLPClassifier", NUMBA_DISABLE_JIT="1")
    assert "NUMBA_DISABLE_JIT is set" in error.splitlines()[-1]


def test_a_damaged_graph_is_compiled_again(python, tmp_path):
    code = "from modulab.mazes.learners.tensorflow_setup import *\n"
    code += "print(int(compiled(lambda x: 2 * x)(tf.constant(21))))"
    assert python(code=code, TF_XLA_FLAGS="") == "42"
    (file,) = tmp_path.rglob("*.pb")
    file.write_bytes(file.read_bytes()[:100])
    assert python(code=code, TF_XLA_FLAGS="") == "42"
