"""The devices and the number format that this host trains fastest with."""

import contextlib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import keras
import tensorflow as tf


def choose_strategy() -> Any:
    """Mirrors the model over all GPUs, or over logical CPU devices where several have been set up."""
    devices = tf.config.list_logical_devices("GPU") or tf.config.list_logical_devices("CPU")
    if len(devices) == 1:
        return tf.distribute.get_strategy()
    return tf.distribute.MirroredStrategy([device.name for device in devices])


def fastest_policy() -> str:
    if tf.config.list_physical_devices("GPU"):
        return "mixed_float16"
    # Without these instructions a CPU emulates bfloat16, many times slower than float32.
    cpu = Path("/proc/cpuinfo")
    return "mixed_bfloat16" if cpu.is_file() and "avx512_bf16" in cpu.read_text() else "float32"


@contextlib.contextmanager
def precision(policy: str) -> Iterator[None]:
    before = keras.config.dtype_policy()
    keras.config.set_dtype_policy(policy)
    try:
        yield
    finally:
        keras.config.set_dtype_policy(before)
