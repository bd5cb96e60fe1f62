"""Python's collector, for processes that are ours and mostly import or compile."""

import atexit
import gc


def collect_seldom() -> None:
    """Search for garbage less often, and not at all on exit.

    Importing and compiling make many objects that last, which are a sixth of the time to search.
    """
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
