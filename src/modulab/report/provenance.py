"""Where a run came from, and what it cost."""

import platform
import re
import shutil
import subprocess
from importlib import metadata
from pathlib import Path

from modulab.jobs.digests import library_version

LIBRARIES = (
    "numpy",
    "scipy",
    "numba",
    "sklearn",
    "tensorflow",
    "pandas",
    "matplotlib",
    "snakemake",
)


def processor() -> str:
    listing = Path("/proc/cpuinfo")
    text = listing.read_text() if listing.exists() else ""
    named = re.search(r"model name\s*: (.*)", text)
    vectors = [name for name in ("avx2", "avx512f") if f" {name} " in text]
    return ", ".join([named[1] if named else platform.processor() or platform.machine(), *vectors])


def _commit() -> str:
    checkout = Path(__file__).parents[3]
    if not ((checkout / ".git").exists() and shutil.which("git")):
        return "not a checkout"
    describe = ["git", "-C", str(checkout), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(describe, capture_output=True, text=True, check=False).stdout.strip()


def provenance() -> dict[str, str]:
    return {
        "modulab": metadata.version("modulab"),
        "commit": _commit(),
        "processor": processor(),
        "system": platform.system(),
        "python": platform.python_version(),
    } | {name: library_version(name) for name in LIBRARIES}
