"""TFLite on the CPU, through LiteRT."""

import numpy as np

from edge.arrays import Floats
from edge.bundle import Bundle
from edge.errors import BackendError

try:
    from ai_edge_litert.interpreter import Interpreter
except ModuleNotFoundError:
    from tflite_runtime.interpreter import Interpreter  # type: ignore[no-redef]


class TFLiteNetwork:
    def __init__(self, model: bytes, *, threads: int = 1) -> None:
        self._interpreter = Interpreter(model_content=model, num_threads=threads)
        signature = self._interpreter.get_signature_runner()
        (self._input,) = signature.get_input_details().values()
        self._outputs = signature.get_output_details()
        del signature  # LiteRT refuses to run while a signature runner is alive
        self._interpreter.allocate_tensors()
        self.input_shape = tuple(self._input["shape"][1:].tolist())

    def run(self, values: Floats) -> dict[str, Floats]:
        dtype, (scale, zero) = self._input["dtype"], self._input["quantization"]
        if scale and values.dtype != dtype:
            limits = np.iinfo(dtype)
            values = np.clip(np.rint(values / scale + zero), limits.min, limits.max)
        self._interpreter.tensor(self._input["index"])()[0] = values
        self._interpreter.invoke()
        return {name: self._read(output) for name, output in self._outputs.items()}

    def _read(self, output: dict) -> Floats:
        values = self._interpreter.tensor(output["index"])()[0].astype(np.float32)
        scale, zero = output["quantization"]
        return (values - zero) * scale if scale else values


class TFLiteRuntime:
    name = "tflite"

    def __init__(self, *, threads: int = 1, notice: str | None = None) -> None:
        self._threads = threads
        self.notice = notice

    def load(self, bundle: Bundle, network: str) -> TFLiteNetwork:
        model = bundle.read(f"{network}.tflite")
        try:
            return TFLiteNetwork(model, threads=self._threads)
        except (ValueError, RuntimeError) as error:
            raise BackendError(
                f"TFLite cannot load the {network} network of {bundle.path} ({error}); "
                "update Harf or convert the model again."
            ) from error

    def close(self) -> None:
        """Interpreters hold only memory, which goes with them."""
