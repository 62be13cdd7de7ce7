"""TFLite on the CPU, through LiteRT."""

import time
from collections.abc import Callable, Sequence

import numpy as np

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

_CLEARLY = 0.85
_SLOW_SECONDS = 0.012  # a third of a frame; below it, a second thread only spends power on waiting
_MOST_RUNS, _RACE_SECONDS = 6, 0.02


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


def fastest(models: Sequence[bytes], threads: int | None) -> TFLiteNetwork:
    """Times forms of one network on this CPU. The first keeps its place unless another is clearly faster."""
    networks = [TFLiteNetwork(model, threads=threads or 1) for model in models]
    if threads and len(networks) == 1:
        return networks[0]
    # CPU time, so that a busy machine makes the same choice as an idle one.
    costs = [_seconds(network, time.thread_time) for network in networks]
    best = costs.index(min(costs)) if min(costs) < _CLEARLY * costs[0] else 0
    if threads or costs[best] < _SLOW_SECONDS:
        return networks[best]
    shared = TFLiteNetwork(models[best], threads=2)
    return shared if _seconds(shared, time.perf_counter) < _CLEARLY * costs[best] else networks[best]


def _seconds(network: TFLiteNetwork, clock: Callable[[], float]) -> float:
    picture = np.zeros(network.input_shape, np.uint8)
    times: list[float] = []
    while len(times) < 2 or (len(times) < _MOST_RUNS and sum(times) < _RACE_SECONDS):
        began = clock()
        network.run(picture)
        times.append(clock() - began)
    return min(times)


class TFLiteRuntime:
    """With no `threads` given, a slow network gets two if they help."""

    name = "tflite"
    notice: str | None = None

    def __init__(self, *, threads: int | None, progress: Progress | None) -> None:
        self._threads = threads

    def load(self, bundle: Bundle, network: str) -> TFLiteNetwork:
        forms = [f"{network}.tflite", *({f"{network}.float.tflite"} & bundle.checksums.keys())]
        models = [bundle.read(form) for form in forms]
        try:
            return fastest(models, self._threads)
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
