"""One of Google's TFLite files as a replay."""

import numpy as np
from ai_edge_litert import schema_py_generated as schema

from harf_training.distillation.originals import Original, fetch
from harf_training.distillation.replay import Replay, Step

_OPERATOR_NAMES = {code: name for name, code in vars(schema.BuiltinOperator).items() if name.isupper()}
_TYPES = {schema.TensorType.FLOAT32: "f4", schema.TensorType.FLOAT16: "f2", schema.TensorType.INT32: "i4"}


def read_original(original: Original) -> Replay:
    """The first kernel absorbs the colour order and the scaling of the pixels."""
    model = schema.ModelT.InitFromPackedBuf(fetch(original), 0)
    graph = model.subgraphs[0]
    constants = {
        index: np.frombuffer(bytes(data), _TYPES[tensor.type]).reshape(tensor.shape)
        for index, tensor in enumerate(graph.tensors)
        if (data := model.buffers[tensor.buffer].data) is not None and len(data)
    }
    steps = []
    for operator in graph.operators:
        code, options = model.operatorCodes[operator.opcodeIndex], operator.builtinOptions
        name = _OPERATOR_NAMES[max(code.builtinCode, code.deprecatedBuiltinCode)]
        inputs, output = operator.inputs.tolist(), int(operator.outputs[0])
        if name == "DEQUANTIZE":
            constants[output] = constants.pop(inputs[0]).astype(np.float32)
        else:
            strides = getattr(options, "strideH", 1), getattr(options, "strideW", 1)
            relu6 = getattr(options, "fusedActivationFunction", None) == schema.ActivationFunctionType.RELU6
            steps.append(Step(name, inputs, output, strides, relu6))
    first_kernel = steps[0].inputs[1]
    constants[first_kernel] = constants[first_kernel][..., ::-1] / 255
    return Replay(steps, constants, dict(original.outputs), original.side)
