"""Inference runtimes behind one interface."""

import logging
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path
from pkgutil import resolve_name
from typing import Protocol

from harf.core.arrays import Floats
from harf.core.errors import BackendError, InputError
from harf.core.machine import detect_board
from harf.models.bundle import Bundle

log = logging.getLogger(__name__)

BACKENDS = {
    "tflite": "harf.models.tflite:TFLiteRuntime",
    "tensorrt": "harf.models.tensorrt:TensorRTRuntime",
}
"""Each is imported only when it is asked for, and built with `threads` and `progress`."""

Progress = Callable[[str], None]
"""Called about once a second during a slow step, on the thread that asked for it."""


class Network(Protocol):
    input_shape: tuple[int, ...]
    """Without the batch axis."""

    def run(self, values: Floats) -> dict[str, Floats]:
        """One input to float32 outputs by name, without batch axes. Pictures are uint8, 0..255."""


class Runtime(Protocol):
    """Any thread may load or run a network, but each network runs on one thread at a time."""

    name: str
    notice: str | None
    """Why this is not the runtime that `auto` would have preferred."""

    def load(self, bundle: Bundle, network: str) -> Network:
        """`network` is `palm`, `tracker`, `landmarks` or `classifier`."""

    def close(self) -> None: ...


def open_runtime(
    backend: str = "auto", *, threads: int | None = None, progress: Progress | None = None
) -> Runtime:
    """A back end asked for by name works or raises BackendError. Only `auto` falls back."""
    if backend == "auto":
        if find_spec("tensorrt") or detect_board().kind == "jetson":
            return _TensorRTOrTFLite(threads, progress)
        backend = "tflite"
    if backend not in BACKENDS:
        raise InputError(f"There is no back end named {backend}; choose auto, {' or '.join(BACKENDS)}.")
    return resolve_name(BACKENDS[backend])(threads=threads, progress=progress)


def load_face_network() -> Network:
    """It is in no bundle, since no classifier depends on it, and runs too seldom to need a GPU."""
    content = Path(__file__).with_name("faces.tflite").read_bytes()
    return resolve_name("harf.models.tflite:TFLiteNetwork")(content)


class _TensorRTOrTFLite:
    def __init__(self, threads: int | None, progress: Progress | None) -> None:
        self.name = "tensorrt"
        self.notice: str | None = None
        self._threads = threads
        self._gpu: Runtime | None = None
        try:
            self._gpu = open_runtime("tensorrt", progress=progress)
        except BackendError as error:
            self._fall_back(error)

    def load(self, bundle: Bundle, network: str) -> Network:
        if self._gpu and self.notice is None:
            try:
                return self._gpu.load(bundle, network)
            except BackendError as error:
                self._fall_back(error)
        return open_runtime("tflite", threads=self._threads).load(bundle, network)

    def close(self) -> None:
        if self._gpu:
            self._gpu.close()

    def _fall_back(self, cause: BackendError) -> None:
        self.name, self.notice = "tflite", f"Running on the CPU: {cause}"
        log.warning("%s", self.notice)
