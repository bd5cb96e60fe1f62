"""TensorFlow, quiet and on one thread: its results can change with its thread count."""

import contextlib
import os
import sys
from collections.abc import Callable
from typing import Any

from modulab.jobs.caches import keep_compiled_graphs

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")
# The folder of compiled graphs, which can be chosen only before TensorFlow is imported.
GRAPHS = None if "tensorflow" in sys.modules else keep_compiled_graphs()

# TensorFlow imports Keras if it can, which doubles the wait and can fail on a user's Keras
# settings. No learner needs it, and `tf.keras` still loads it on demand.
_keras = sys.modules.setdefault("keras", None)  # type: ignore[arg-type]
try:
    import tensorflow as tf
    from tensorflow.compiler.tf2xla.python import xla
finally:
    if _keras is None:
        del sys.modules["keras"]

# A program that has already used TensorFlow keeps its own choices.
with contextlib.suppress(RuntimeError):
    tf.config.set_visible_devices([], "GPU")
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)

__all__ = ["compiled", "tf", "xla"]


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    """`function`, compiled by XLA. A kept graph that is damaged is compiled again."""
    graph = tf.function(function, jit_compile=True, autograph=False)

    def call(*arguments: Any) -> Any:
        try:
            return graph(*arguments)
        except tf.errors.OpError:
            if GRAPHS is not None:
                for kept in GRAPHS.glob("*.pb"):
                    kept.unlink(missing_ok=True)
            return tf.function(function, jit_compile=True, autograph=False)(*arguments)

    return call
