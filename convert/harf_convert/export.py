"""A TensorFlow function of one input to TFLite and to ONNX."""

import contextlib
import io
import tempfile
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import Any

import numpy as np
import onnx
import onnxruntime
import tensorflow as tf
import tf2onnx

from harf.core.arrays import Floats

Graph = Callable[[Any], dict[str, Any]]
"""A float32 batch of one to outputs by name."""


def to_tflite(
    graph: Graph,
    shape: Sequence[int],
    *,
    samples: Iterable[Floats] | None = None,
    half: bool = False,
    pixels: bool = False,
    float_operators: Sequence[str] = (),
    variables: Any = None,
) -> bytes:
    """Int8 calibrated on `samples`, or float without them. Shapes have no batch axis.

    With `half` a float network's weights are stored in 16 bits, and widened as they are loaded.
    With `pixels` an int8 network takes uint8 pictures as they are. `variables` is the Keras model that
    `graph` calls, if any; unless it is saved along, the converter silently leaves its weights out.
    """
    module = tf.Module()
    module.weights = [
        getattr(variable, "value", variable) for variable in getattr(variables, "variables", ())
    ]
    function = tf.function(graph, input_signature=_signature(shape), autograph=False)
    with tempfile.TemporaryDirectory() as folder, contextlib.redirect_stdout(io.StringIO()):
        tf.saved_model.save(module, folder, signatures=function)
        converter = tf.lite.TFLiteConverter.from_saved_model(folder)
        if half:
            converter.optimizations = [tf.lite.Optimize.DEFAULT]
            converter.target_spec.supported_types = [tf.float16]
        if samples is None:
            return converter.convert()
        # Black and white pin the input's scale to exactly one grey level.
        extremes = [np.zeros(shape), np.full(shape, 255)] if pixels else []
        inputs = [*samples, *extremes]

        def batches() -> Iterator[list[Floats]]:
            return ([sample[None].astype(np.float32)] for sample in inputs)

        converter.optimizations = [tf.lite.Optimize.DEFAULT]
        converter.representative_dataset = batches
        converter.inference_input_type = tf.uint8 if pixels else tf.float32
        if not float_operators:
            return converter.convert()
        warnings.filterwarnings("ignore", message=".*tf.lite.Interpreter is deprecated")
        debugging = tf.lite.experimental
        options = debugging.QuantizationDebugOptions(denylisted_ops=list(float_operators))
        debugger = debugging.QuantizationDebugger(
            converter=converter, debug_dataset=batches, debug_options=options
        )
        return debugger.get_nondebug_quantized_model()


def to_onnx(graph: Graph, shape: Sequence[int], *, half: bool = True) -> bytes:
    """Static shapes and float32 ends; FP16 inside, as a strongly typed TensorRT network needs it written."""
    from onnxruntime.transformers.float16 import convert_float_to_float16
    from onnxruntime.transformers.onnx_model import OnnxModel

    signature = _signature(shape)
    function = tf.function(graph, input_signature=signature, autograph=False)
    model, _ = tf2onnx.convert.from_function(function, input_signature=signature, opset=17)
    if half:
        model = convert_float_to_float16(model, keep_io_types=True)
        OnnxModel.graph_topological_sort(model.graph, is_deterministic=True)
    onnx.checker.check_model(model)
    return model.SerializeToString()


class OnnxNetwork:
    """An ONNX file on the host's CPU, behind the device's network interface."""

    def __init__(self, model: bytes) -> None:
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1
        options.log_severity_level = 3
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        (self._input,) = self._session.get_inputs()
        self._names = [output.name for output in self._session.get_outputs()]
        self.input_shape = tuple(self._input.shape[1:])

    def run(self, values: Floats) -> dict[str, Floats]:
        outputs = self._session.run(None, {self._input.name: values[None].astype(np.float32)})
        return {name: output[0] for name, output in zip(self._names, outputs, strict=True)}


def _signature(shape: Sequence[int]) -> list[tf.TensorSpec]:
    return [tf.TensorSpec((1, *shape), tf.float32, name="input")]
