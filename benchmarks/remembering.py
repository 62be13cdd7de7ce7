"""A runtime for playing one clip many times: a network that is given the same input is not run again."""

from harf.core.arrays import Floats
from harf.models.bundle import Bundle
from harf.models.runtime import Network, Runtime

_Outputs = dict[tuple[Network, bytes], dict[str, Floats]]


class RememberingRuntime:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._outputs: _Outputs = {}
        self.name, self.notice, self.close = runtime.name, runtime.notice, runtime.close

    def load(self, bundle: Bundle, network: str) -> Network:
        return _RememberingNetwork(self._runtime.load(bundle, network), self._outputs)

    def forget(self) -> None:
        self._outputs.clear()


class _RememberingNetwork:
    def __init__(self, network: Network, outputs: _Outputs) -> None:
        self._network, self._outputs = network, outputs
        self.input_shape = network.input_shape

    def run(self, values: Floats) -> dict[str, Floats]:
        key = self, values.tobytes()
        if (outputs := self._outputs.get(key)) is None:
            outputs = self._outputs[key] = self._network.run(values)
        return {name: output.copy() for name, output in outputs.items()}
