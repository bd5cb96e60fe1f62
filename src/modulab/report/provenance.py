"""Where a run came from."""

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
    """Its model and its vector instructions, which decide how results are rounded."""
    listing = Path("/proc/cpuinfo")
    if not listing.exists():
        return platform.processor() or platform.machine()
    text = listing.read_text()
    named = re.search(r"model name\s*: (.*)", text)
    model = named[1] if named else platform.machine()
    vectors = [name for name in ("avx2", "avx512f") if name in text.split()]
    return ", ".join([model, *vectors])


def _commit() -> str:
    """The commit of this code, ending in -dirty if the checkout has been edited since."""
    checkout = Path(__file__).parents[3]
    if not ((checkout / ".git").exists() and shutil.which("git")):
        return "not a checkout"
    describe = ["git", "-C", str(checkout), "describe", "--always", "--dirty", "--abbrev=12"]
    return subprocess.run(describe, capture_output=True, text=True, check=False).stdout.strip()


def provenance() -> dict[str, str]:
    """The code, the machine and the libraries' versions that are running now, by name."""
    origin = {
        "modulab": metadata.version("modulab"),
        "commit": _commit(),
        "processor": processor(),
        "system": platform.system(),
        "python": platform.python_version(),
    }
    versions = {name: library_version(name) for name in LIBRARIES}
    return origin | versions
