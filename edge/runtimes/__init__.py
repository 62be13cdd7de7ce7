"""Inference runtimes behind one interface."""

from collections.abc import Callable
from typing import Protocol

from edge.arrays import Floats
from edge.bundle import Bundle

BACKENDS = ("tflite",)


class Network(Protocol):
    input_shape: tuple[int, ...]
    """Without the batch axis."""

    def run(self, values: Floats) -> dict[str, Floats]:
        """One input to float32 outputs by name, without batch axes. Pictures are uint8, 0..255."""


class Runtime(Protocol):
    """Belongs to the thread that opened it, as do its networks."""

    name: str
    notice: str | None
    """Why this is not the runtime that `auto` would have preferred."""

    def load(self, bundle: Bundle, network: str) -> Network:
        """`network` is `palm`, `landmarks` or `classifier`."""

    def close(self) -> None: ...


def open_runtime(
    backend: str = "auto", *, threads: int = 1, progress: Callable[[str], None] | None = None
) -> Runtime:
    from edge.runtimes.tflite import TFLiteRuntime

    return TFLiteRuntime(threads=threads)
