"""Int8 weights for a float file's wide convolutions, whose inputs the runtime then quantises on each call.

The palm network needs this: with fixed ranges it misses hands. The file is edited here, since TensorFlow's
option for this cannot pick convolutions by their width.
"""

import flatbuffers
import numpy as np
from ai_edge_litert import schema_py_generated as schema

_LEAST_CHANNELS = 64  # below this, quantising the input takes longer than int8 saves
_PER_CHANNEL_HYBRID = 5  # the version of CONV_2D that has this form


def quantise_wide_convolutions(content: bytes) -> bytes:
    model = schema.ModelT.InitFromPackedBuf(content, 0)
    graph = model.subgraphs[0]
    for operator in graph.operators:
        code = model.operatorCodes[operator.opcodeIndex]
        if code.builtinCode != schema.BuiltinOperator.CONV_2D:
            continue
        kernel = graph.tensors[operator.inputs[1]]
        if min(kernel.shape[0], kernel.shape[-1]) < _LEAST_CHANNELS:
            continue
        buffer = model.buffers[kernel.buffer]
        weights = np.frombuffer(bytes(buffer.data), np.float32).reshape(kernel.shape[0], -1)
        scales = np.abs(weights).max(axis=1) / 127 + 1e-12
        buffer.data = np.rint(weights / scales[:, None]).astype(np.int8).view(np.uint8).ravel()
        kernel.type, kernel.quantization = schema.TensorType.INT8, schema.QuantizationParametersT()
        kernel.quantization.scale, kernel.quantization.zeroPoint = scales, np.zeros(len(scales), np.int64)
        code.version = _PER_CHANNEL_HYBRID
    builder = flatbuffers.Builder()
    builder.Finish(model.Pack(builder), file_identifier=b"TFL3")
    return bytes(builder.Output())
