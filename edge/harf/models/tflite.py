"""TFLite on the CPU, through LiteRT."""

from harf.core.arrays import Floats
from harf.core.errors import BackendError
from harf.core.native import muted_stderr
from harf.models.bundle import Bundle
from harf.models.runtime import Progress

try:
    from ai_edge_litert.interpreter import Interpreter
except ModuleNotFoundError:
    try:
        from tflite_runtime.interpreter import Interpreter  # type: ignore[no-redef]
    except ModuleNotFoundError as missing:
        raise BackendError("There is no TFLite runtime; run `pip install ai-edge-litert`.") from missing


class TFLiteNetwork:
    """Takes float32, or uint8 pictures, and gives float32: any quantising happens inside the file."""

    def __init__(self, model: bytes, *, threads: int = 1) -> None:
        with muted_stderr():  # LiteRT announces its CPU delegate there
            self._interpreter = Interpreter(model_content=model, num_threads=threads)
            self._interpreter.allocate_tensors()
        (details,) = self._interpreter.get_input_details()
        self.input_shape = tuple(details["shape"][1:].tolist())
        self._input = self._interpreter.tensor(details["index"])
        if self._interpreter.get_signature_list():
            outputs = self._interpreter.get_signature_runner().get_output_details()
        else:  # Google's own files name their tensors alone
            outputs = {output["name"]: output for output in self._interpreter.get_output_details()}
        self._outputs = {name: self._interpreter.tensor(output["index"]) for name, output in outputs.items()}

    def run(self, values: Floats) -> dict[str, Floats]:
        self._input()[0] = values
        self._interpreter.invoke()
        return {name: view()[0].copy() for name, view in self._outputs.items()}


class TFLiteRuntime:
    name = "tflite"
    notice: str | None = None

    def __init__(self, *, threads: int, progress: Progress | None) -> None:
        self._threads = threads

    def load(self, bundle: Bundle, network: str) -> TFLiteNetwork:
        model = bundle.read(f"{network}.tflite")
        try:
            return TFLiteNetwork(model, threads=self._threads)
        except SystemError as error:
            raise BackendError(
                "The TFLite runtime was built for another numpy; use numpy 1, or install ai-edge-litert."
            ) from error
        except (ValueError, RuntimeError) as error:
            raise BackendError(
                f"TFLite cannot load the {network} network of {bundle.path} ({error}); "
                "update Harf or convert the model again."
            ) from error

    def close(self) -> None:
        """Interpreters hold only memory, which goes with them."""
