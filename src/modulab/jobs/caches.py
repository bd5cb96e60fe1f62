"""Where compiled code is kept between processes."""

import os
import platform
import re
from contextlib import suppress
from pathlib import Path

from modulab.jobs.digests import digest_of, library_version


def cache_folder(name: str) -> Path:
    usual = Path(os.environ.get("XDG_CACHE_HOME") or os.path.expanduser("~/.cache"), "modulab")
    return Path(os.environ.get("NUMBA_CACHE_DIR") or usual, name)


def keep_compiled_graphs() -> Path | None:
    """Before TensorFlow is imported. Machines may share a home, so the processor is in the name."""
    flags = os.environ.get("TF_XLA_FLAGS", "")
    with suppress(OSError):
        listing = Path("/proc/cpuinfo").read_text() if platform.system() == "Linux" else ""
        processor = re.findall(r"^(?:flags|Features).*", listing, re.MULTILINE)[:1]
        folder = cache_folder(
            f"xla{digest_of(processor, platform.machine(), library_version('tensorflow'))}"
        )
        folder.mkdir(parents=True, exist_ok=True)
        if (
            os.access(folder, os.W_OK)
            and "persistent_cache" not in flags
            and '"' not in str(folder)
        ):
            os.environ["TF_XLA_FLAGS"] = (
                f'{flags} --tf_xla_persistent_cache_directory="{folder}"'.strip()
            )
            return folder
    return None
