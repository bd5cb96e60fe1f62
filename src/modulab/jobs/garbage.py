"""Python's collector, for processes that are ours and mostly import or compile."""

import atexit
import gc


def collect_seldom() -> None:
    """Both make many objects that last, and searching those takes a sixth of the time."""
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
