"""A runtime for playing one clip many times: a network that is given the same input is not run again."""


class RememberingRuntime:
    def __init__(self, runtime):
        self._runtime, self._outputs = runtime, {}
        self.name, self.notice, self.close = runtime.name, runtime.notice, runtime.close

    def load(self, bundle, network):
        return _RememberingNetwork(self._runtime.load(bundle, network), self._outputs)

    def forget(self):
        self._outputs.clear()


class _RememberingNetwork:
    def __init__(self, network, outputs):
        self._network, self._outputs = network, outputs
        self.input_shape = network.input_shape

    def run(self, values):
        key = self, values.tobytes()
        if (outputs := self._outputs.get(key)) is None:
            outputs = self._outputs[key] = self._network.run(values)
        return {name: output.copy() for name, output in outputs.items()}
