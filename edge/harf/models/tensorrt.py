"""TensorRT 10 or 11 on an NVIDIA GPU: pinned buffers, and one stream on a thread of its own."""

import weakref
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import Any, NamedTuple, TypeVar

import numpy as np

from harf.core.arrays import Floats
from harf.core.errors import BackendError
from harf.models.bundle import Bundle
from harf.models.runtime import Progress
from harf.models.tensorrt_engines import build_apart, engine_path
from harf.models.tensorrt_gpu import Gpu

T = TypeVar("T")


class _Buffer(NamedTuple):
    host: Floats
    device: Any


class _Session:
    """What one network holds on the GPU. Use it only on the GPU's thread."""

    def __init__(self, gpu: Gpu, engine: Any, stream: Any) -> None:
        self._cuda, self._engine, self._stream = gpu.cuda, engine, stream
        self._context = engine.create_execution_context()
        if self._context is None:
            raise BackendError("TensorRT has no memory for a network; close other programs on the device.")
        self._outputs: dict[str, _Buffer] = {}
        for name in map(engine.get_tensor_name, range(engine.num_io_tensors)):
            host = gpu.cuda.pagelocked_empty(tuple(engine.get_tensor_shape(name)), np.float32)
            buffer = _Buffer(host, gpu.cuda.mem_alloc(host.nbytes))
            is_float = engine.get_tensor_dtype(name) == gpu.trt.DataType.FLOAT
            if not (is_float and self._context.set_tensor_address(name, int(buffer.device))):
                raise BackendError(f"TensorRT cannot bind {name} as float32; convert the model again.")
            if engine.get_tensor_mode(name) == gpu.trt.TensorIOMode.INPUT:
                self.input = buffer
            else:
                self._outputs[name] = buffer

    def run(self, values: Floats) -> dict[str, Floats]:
        self.input.host[0] = values
        self._cuda.memcpy_htod_async(self.input.device, self.input.host, self._stream)
        if not self._context.execute_async_v3(self._stream.handle):
            raise BackendError("TensorRT could not run a network; restart the device.")
        for output in self._outputs.values():
            self._cuda.memcpy_dtoh_async(output.host, output.device, self._stream)
        self._stream.synchronize()
        return {name: np.array(output.host[0]) for name, output in self._outputs.items()}

    def free(self) -> None:
        del self._context, self._engine  # in this order: a context must not outlive its engine
        for buffer in (self.input, *self._outputs.values()):
            buffer.device.free()
        del self.input, self._outputs, self._stream


class _GpuThread:
    """Makes every CUDA call, so that the caller of `load` can wait for a build while frames are read."""

    def __init__(self) -> None:
        self._worker = ThreadPoolExecutor(1, "gpu")
        self.gpu = self._worker.submit(Gpu).result()

    def call(self, work: Callable[..., T], *arguments: Any) -> T:
        def with_context() -> T:
            with self.gpu.current():
                return work(*arguments)

        return self._worker.submit(with_context).result()


class TensorRTNetwork:
    def __init__(self, thread: _GpuThread, session: _Session) -> None:
        self._thread, self._session = thread, session
        self.input_shape = tuple(session.input.host.shape[1:])

    def run(self, values: Floats) -> dict[str, Floats]:
        return self._thread.call(self._session.run, values)


class TensorRTRuntime:
    name = "tensorrt"
    notice: str | None = None

    def __init__(self, *, threads: int | None, progress: Progress | None) -> None:
        self._thread, self._progress = _GpuThread(), progress
        self._gpu = self._thread.gpu
        self._sessions: dict[_Session, weakref.ref[TensorRTNetwork]] = {}
        self._runtime = self._thread.call(self._gpu.trt.Runtime, self._gpu.logger)
        self._stream = self._thread.call(self._gpu.cuda.Stream)

    def load(self, bundle: Bundle, network: str) -> TensorRTNetwork:
        path = engine_path(self._gpu, bundle, network)
        try:
            for _ in range(2):
                if not path.exists():
                    build_apart(bundle, self._progress)
                if loaded := self._thread.call(self._deserialise, path.read_bytes()):
                    return loaded
                path.unlink()  # damaged, or stale in a way that its name does not show
        except OSError as error:
            raise BackendError(f"TensorRT's engines cannot be kept ({error}); free some space.") from error
        raise BackendError(
            f"TensorRT refuses the {network} engine that it has just built; restart the device."
        )

    def close(self) -> None:
        self._thread.call(self._free_all)

    def _deserialise(self, plan: bytes) -> TensorRTNetwork | None:
        # Networks of a replaced bundle are freed here, on the right thread, never by a finaliser.
        self._free([session for session, user in self._sessions.items() if user() is None])
        if (engine := self._runtime.deserialize_cuda_engine(plan)) is None:
            return None
        session = _Session(self._gpu, engine, self._stream)
        loaded = TensorRTNetwork(self._thread, session)
        self._sessions[session] = weakref.ref(loaded)
        return loaded

    def _free_all(self) -> None:
        self._free(list(self._sessions))
        self._stream = self._runtime = None

    def _free(self, sessions: list[_Session]) -> None:
        for session in sessions:
            session.free()
            del self._sessions[session]
