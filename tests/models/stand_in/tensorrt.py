"""A strict stand-in for TensorRT that runs the real ONNX on onnxruntime.

test_tensorrt_api.py holds every public name here to NVIDIA's own bindings. As there, failure is a None or
a False, not an exception. STAND_IN_TENSORRT chooses the version, and STAND_IN_BUILD a way to misbehave.
"""

import enum
import hashlib
import os
import time

import numpy as np
import onnxruntime
from pycuda import driver

__version__ = os.environ.get("STAND_IN_TENSORRT", "10.3.0")

NetworkDefinitionCreationFlag = enum.IntEnum(
    "NetworkDefinitionCreationFlag",
    {"EXPLICIT_BATCH": 0, "STRONGLY_TYPED": 1} if __version__.startswith("10.") else {"STRONGLY_TYPED": 0},
    module=__name__,
)


class DataType(enum.Enum):
    FLOAT = 0
    HALF = 1


class MemoryPoolType(enum.Enum):
    WORKSPACE = 0


class TensorIOMode(enum.Enum):
    NONE = 0
    INPUT = 1
    OUTPUT = 2


class Logger:
    ERROR = 1

    def __init__(self, min_severity=2):
        pass


class IProgressMonitor:
    def __init__(self):
        self._is_initialised = True

    def phase_start(self, phase_name, parent_phase, num_steps):
        raise NotImplementedError

    def step_complete(self, phase_name, step):
        raise NotImplementedError

    def phase_finish(self, phase_name):
        raise NotImplementedError


class INetworkDefinition:
    __slots__ = ("_model",)


class IBuilderConfig:
    __slots__ = ("progress_monitor",)

    def set_memory_pool_limit(self, pool, pool_size):
        assert isinstance(pool, MemoryPoolType) and pool_size > 0


class OnnxParser:
    num_errors = 0

    def __init__(self, network, logger):
        assert isinstance(logger, Logger)
        self._network = network

    def parse(self, model, path=None):
        try:
            _open(model)
        except Exception as error:
            self._error, self.num_errors = error, 1
            return False
        self._network._model = bytes(model)
        return True

    def get_error(self, index):
        return [self._error][index]


class Builder:
    def __init__(self, logger):
        driver.require_context()
        assert isinstance(logger, Logger)

    def create_network(self, flags=0):
        assert flags == 1 << NetworkDefinitionCreationFlag.STRONGLY_TYPED, "FP16 would silently become FP32"
        return INetworkDefinition()

    def create_builder_config(self):
        return IBuilderConfig()

    def build_serialized_network(self, network, config):
        driver.require_context()
        behaviour = os.environ.get("STAND_IN_BUILD")
        if behaviour == "crash":
            os._exit(139)
        is_static = all(isinstance(size, int) for size in _open(network._model).get_inputs()[0].shape)
        if behaviour == "fail" or not is_static:  # a free size needs an optimisation profile
            return None
        monitor = config.progress_monitor
        assert monitor._is_initialised
        monitor.phase_start("Building engine", None, 2)
        for step in range(2):
            monitor.phase_start("Timing tactics", "Building engine", 2)
            assert monitor.step_complete("Timing tactics", 0) is True
            time.sleep(0.25 if behaviour == "slow" else 0)
            monitor.phase_finish("Timing tactics")
            assert monitor.step_complete("Building engine", step) is True
        monitor.phase_finish("Building engine")
        return memoryview(_seal(network._model) + network._model)


class Runtime:
    def __init__(self, logger):
        driver.require_context()
        assert isinstance(logger, Logger)

    def deserialize_cuda_engine(self, serialized_engine):
        driver.require_context()
        seal, model = serialized_engine[:32], serialized_engine[32:]
        if seal != _seal(model):
            return None
        engine = ICudaEngine()
        engine._session = _open(model)
        tensors = [*engine._session.get_outputs(), *engine._session.get_inputs()]  # no order is promised
        engine._tensors = {tensor.name: tensor for tensor in tensors}
        return engine


class ICudaEngine:
    @property
    def num_io_tensors(self):
        return len(self._tensors)

    def get_tensor_name(self, index):
        return list(self._tensors)[index]

    def get_tensor_mode(self, name):
        return TensorIOMode.INPUT if name == self._session.get_inputs()[0].name else TensorIOMode.OUTPUT

    def get_tensor_shape(self, name):
        return [size if isinstance(size, int) else -1 for size in self._tensors[name].shape]

    def get_tensor_dtype(self, name):
        return {"tensor(float)": DataType.FLOAT, "tensor(float16)": DataType.HALF}[self._tensors[name].type]

    def create_execution_context(self):
        driver.require_context()
        context = IExecutionContext()
        context._engine, context._addresses = self, {}
        return context


class IExecutionContext:
    def set_tensor_address(self, name, memory):
        assert type(memory) is int
        self._addresses[name] = memory
        return name in self._engine._tensors

    def execute_async_v3(self, stream_handle):
        driver.require_context()
        if self._addresses.keys() != self._engine._tensors.keys():
            return False
        driver.streams[stream_handle].append(self._execute)
        return True

    def _execute(self):
        session = self._engine._session
        inputs = {tensor.name: self._view(tensor) for tensor in session.get_inputs()}
        for tensor, values in zip(session.get_outputs(), session.run(None, inputs), strict=True):
            self._view(tensor)[...] = values

    def _view(self, tensor):
        return driver.memory[self._addresses[tensor.name]].view(np.float32).reshape(tensor.shape)


def _open(model):
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads, options.log_severity_level = 1, 3
    return onnxruntime.InferenceSession(bytes(model), options, providers=["CPUExecutionProvider"])


def _seal(model):
    """An engine fits one version and one GPU."""
    return hashlib.sha256(f"{__version__} {driver.Device(0).name()}".encode() + model).digest()
