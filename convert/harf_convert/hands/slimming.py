"""Rewrites of the landmark network that save time and leave its answers as they are."""

import numpy as np

from harf.core.arrays import Floats
from harf_convert.hands.replay import Replay

_NO_WEIGHT = 1e-6
_VECTOR = 16  # a processor computes this many channels at once, so dropping fewer saves nothing


def remove_dead_channels(network: Replay) -> Floats:
    """Training left a fifth of the last blocks with no weights. Returns the pooled channels that remain."""
    constants, pooled = network.constants, np.zeros(0, int)
    makers = {operator.outputs[0]: operator for _, operator in network.steps}
    for name, depthwise in network.steps:
        if name != "DEPTHWISE_CONV_2D":
            continue
        source, kernel, bias = depthwise.inputs
        is_dead = np.abs(constants[kernel]).max(axis=(0, 1, 2)) < _NO_WEIGHT
        dead = np.flatnonzero(is_dead)[: is_dead.sum() // _VECTOR * _VECTOR]
        levels = constants[bias][dead].clip(0, 6)  # all that such a channel ever gives
        for index in makers[source].inputs[1:]:
            constants[index] = np.delete(constants[index], dead, axis=0)
        for index in (kernel, bias):
            constants[index] = np.delete(constants[index], dead, axis=-1)
        ((next_name, following),) = readers = network.readers(depthwise.outputs[0])
        if next_name == "MEAN":
            pooled = np.delete(np.arange(len(is_dead)), dead)
            readers = network.readers(following.outputs[0])
        for _, reader in readers:
            _, weights, offsets = reader.inputs
            constants[offsets] = constants[offsets] + (constants[weights][..., dead] @ levels).ravel()
            constants[weights] = np.delete(constants[weights], dead, axis=-1)
    return pooled


def pair_input_pixels(network: Replay) -> None:
    """Int8 kernels pad a pixel's 3 values to 8, so the network takes two pixels as one of 6."""
    _, first = network.steps[0]
    kernel = np.pad(network.constants[first.inputs[1]], ((0, 0), (0, 0), (0, 1), (0, 0)))
    network.constants[first.inputs[1]] = kernel.reshape(len(kernel), 3, 2, 6)
    first.builtinOptions.strideW = 1
