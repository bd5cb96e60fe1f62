"""Where compiled code is kept between processes."""

import os
import platform
import re
from pathlib import Path

from modulab.jobs.digests import digest_of, library_version


def cache_folder(name: str) -> Path:
    """A folder of this name in numba's cache, if the user has set one, or else in ours."""
    user_cache = os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache")
    return Path(os.environ.get("NUMBA_CACHE_DIR") or Path(user_cache, "modulab"), name)


def _processor_features() -> list[str]:
    listing = Path("/proc/cpuinfo").read_text() if platform.system() == "Linux" else ""
    return re.findall(r"^(?:flags|Features).*", listing, re.MULTILINE)[:1]


def keep_compiled_graphs() -> Path | None:
    """Tell TensorFlow, before it is imported, where to keep its compiled graphs.

    Return that folder, or None if it cannot be used or the user has chosen their own.
    """
    flags = os.environ.get("TF_XLA_FLAGS", "")
    try:
        # Machines may share a home, so the processor is in the name.
        name = digest_of(_processor_features(), platform.machine(), library_version("tensorflow"))
        folder = cache_folder(f"xla{name}")
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return None
    can_be_quoted = '"' not in str(folder)
    if "persistent_cache" in flags or not os.access(folder, os.W_OK) or not can_be_quoted:
        return None
    os.environ["TF_XLA_FLAGS"] = f'{flags} --tf_xla_persistent_cache_directory="{folder}"'.strip()
    return folder
