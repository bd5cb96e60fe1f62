"""What nearly every job would import or set up. The process that jobs fork from does it once."""

import gc
import importlib

from numba.core.registry import cpu_target

from modulab.jobs.garbage import collect_seldom
from modulab.jobs.process import PRELOADED

collect_seldom()
for module in PRELOADED:
    importlib.import_module(module)
cpu_target.target_context.refresh()
gc.freeze()  # or each job's collector would copy every page that it shares with us
