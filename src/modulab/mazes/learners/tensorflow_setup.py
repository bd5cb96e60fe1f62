"""TensorFlow, quiet and on one thread: its results can change with its thread count."""

import contextlib
import os

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

import tensorflow as tf
from tensorflow.compiler.tf2xla.python import xla

# A program that has already used TensorFlow keeps its own choices.
with contextlib.suppress(RuntimeError):
    tf.config.set_visible_devices([], "GPU")
    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)

__all__ = ["tf", "xla"]
