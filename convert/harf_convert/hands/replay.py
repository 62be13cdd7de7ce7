"""A float TFLite file as TensorFlow operations, so that it can be adjusted and converted again."""

from collections.abc import Callable
from typing import Any

import numpy as np
import tensorflow as tf
from ai_edge_litert import schema_py_generated as schema

_OPERATOR_NAMES = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
_TYPES = {schema.TensorType.FLOAT32: "f4", schema.TensorType.FLOAT16: "f2", schema.TensorType.INT32: "i4"}


def _padding(options: Any) -> str:
    return "SAME" if options.padding == schema.Padding.SAME else "VALID"


def _convolve(options: Any, x: Any, kernel: Any, bias: Any) -> Any:
    strides = (options.strideH, options.strideW)
    return tf.nn.conv2d(x, kernel.transpose(1, 2, 3, 0), strides, _padding(options)) + bias


def _convolve_depthwise(options: Any, x: Any, kernel: Any, bias: Any) -> Any:
    strides = (1, options.strideH, options.strideW, 1)
    return tf.nn.depthwise_conv2d(x, kernel.transpose(1, 2, 3, 0), strides, _padding(options)) + bias


OPERATORS: dict[str, Callable[..., Any]] = {
    "ADD": lambda _, a, b: a + b,
    "CONCATENATION": lambda options, *parts: tf.concat(parts, options.axis),
    "CONV_2D": _convolve,
    "DEPTHWISE_CONV_2D": _convolve_depthwise,
    "FULLY_CONNECTED": lambda _, x, weights, bias: x @ weights.T + bias,
    "LOGISTIC": lambda _, x: tf.sigmoid(x),
    "MAX_POOL_2D": lambda o, x: tf.nn.max_pool2d(x, o.filterHeight, o.strideH, _padding(o)),
    "MEAN": lambda _, x, axes: tf.reduce_mean(x, axes),
    "PAD": lambda _, x, widths: tf.pad(x, widths),
    "PRELU": lambda _, x, slopes: tf.nn.relu(x) + -slopes * tf.nn.relu(-x),
    # These two drop the stored sizes, so that the palm network takes any multiple of 32 pixels.
    "RESHAPE": lambda _, x, shape: tf.reshape(x, (x.shape[0], -1, shape[-1])),
    "RESIZE_BILINEAR": lambda _, x, __: tf.image.resize(x, (2 * x.shape[1], 2 * x.shape[2])),
}


class Replay:
    """Takes BGR pictures in 0..255: the first kernel absorbs the colour order and the scaling."""

    def __init__(self, content: bytes) -> None:
        model = schema.ModelT.InitFromPackedBuf(content, 0)
        self._graph = graph = model.subgraphs[0]
        self.constants = {
            index: np.frombuffer(bytes(data), _TYPES[tensor.type]).reshape(tensor.shape)
            for index, tensor in enumerate(graph.tensors)
            if (data := model.buffers[tensor.buffer].data) is not None and len(data)
        }
        self.steps = []
        for operator in graph.operators:
            code = model.operatorCodes[operator.opcodeIndex]
            name = _OPERATOR_NAMES[max(code.builtinCode, code.deprecatedBuiltinCode)]
            if name == "DEQUANTIZE":
                self.constants[operator.outputs[0]] = self.constants[operator.inputs[0]].astype(np.float32)
            else:
                self.steps.append((name, operator))
        first_kernel = self.steps[0][1].inputs[1]
        self.constants[first_kernel] = self.constants[first_kernel][..., ::-1] / 255

    def readers(self, tensor: int) -> list[tuple[str, Any]]:
        return [(name, operator) for name, operator in self.steps if tensor in operator.inputs]

    def tensors(self, pictures: Any) -> dict[int, Any]:
        """Every tensor of the network, by its index in the file."""
        tensors = {**self.constants, self._graph.inputs[0]: pictures}
        for name, operator in self.steps:
            options = operator.builtinOptions
            result = OPERATORS[name](options, *(tensors[index] for index in operator.inputs))
            tensors[operator.outputs[0]] = tf.nn.relu6(result) if ends_in_relu6(operator) else result
        return tensors


def ends_in_relu6(operator: Any) -> bool:
    activation = getattr(operator.builtinOptions, "fusedActivationFunction", None)
    return activation == schema.ActivationFunctionType.RELU6
