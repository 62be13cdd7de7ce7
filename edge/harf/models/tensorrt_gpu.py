"""The GPU, with the two libraries that reach it."""

import importlib
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from harf.core.errors import BackendError

OLDEST_TENSORRT = 10


class Gpu:
    """Belongs to the thread that made it, because a CUDA context does."""

    def __init__(self) -> None:
        try:
            self.trt = importlib.import_module("tensorrt")
            self.cuda = importlib.import_module("pycuda.driver")
        except (ImportError, OSError, ValueError) as error:
            raise BackendError(
                f"TensorRT and pycuda cannot be imported ({error}); on a Jetson, install nvidia-jetpack "
                "and run `make flash HOST=` again."
            ) from error
        if int(self.trt.__version__.split(".")[0]) < OLDEST_TENSORRT:
            raise BackendError(f"TensorRT {self.trt.__version__} is too old; install JetPack 6.1 or later.")
        try:
            self.cuda.init()
            device = self.cuda.Device(0)
            self.description = (
                f"TensorRT {self.trt.__version__}, {device.name()} {device.compute_capability()}"
            )
            self._context = device.retain_primary_context()  # the one that TensorRT uses too
        except self.cuda.Error as error:
            raise BackendError(
                f"CUDA finds no GPU ({error}); check its driver, and that this user is in the group video."
            ) from error
        self.logger = self.trt.Logger(self.trt.Logger.ERROR)
        self._thread = threading.get_ident()

    @contextmanager
    def current(self) -> Iterator[None]:
        """Around every use. pycuda aborts the process if a context is still pushed at exit."""
        assert threading.get_ident() == self._thread, "the GPU belongs to the thread that opened it"
        try:
            self._context.push()
            try:
                yield
            finally:
                self.cuda.Context.pop()
        except self.cuda.Error as error:
            raise BackendError(f"CUDA has failed ({error}); restart the device.") from error
