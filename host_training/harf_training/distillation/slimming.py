"""Rewrites of the landmark network that save time and leave its answers as they are."""

import numpy as np

from harf.core.arrays import Floats
from harf_training.distillation.replay import Replay

_NO_WEIGHT = 1e-6
_VECTOR = 16  # a processor computes this many channels at once, so dropping fewer saves nothing


def remove_dead_channels(network: Replay) -> Floats:
    """Training left a fifth of the last blocks with no weights. Returns the pooled channels that remain."""
    constants, pooled = network.constants, np.zeros(0, int)
    for depthwise in network.steps:
        if depthwise.name != "DEPTHWISE_CONV_2D":
            continue
        source, kernel, bias = depthwise.inputs
        is_dead = np.abs(constants[kernel]).max(axis=(0, 1, 2)) < _NO_WEIGHT
        dead = np.flatnonzero(is_dead)[: is_dead.sum() // _VECTOR * _VECTOR]
        levels = constants[bias][dead].clip(0, 6)  # all that such a channel ever gives
        for index in network.maker(source).inputs[1:]:
            constants[index] = np.delete(constants[index], dead, axis=0)
        for index in (kernel, bias):
            constants[index] = np.delete(constants[index], dead, axis=-1)
        (following,) = readers = network.readers(depthwise.output)
        if following.name == "MEAN":
            pooled = np.delete(np.arange(len(is_dead)), dead)
            readers = network.readers(following.output)
        for reader in readers:
            _, weights, offsets = reader.inputs
            constants[offsets] = constants[offsets] + (constants[weights][..., dead] @ levels).ravel()
            constants[weights] = np.delete(constants[weights], dead, axis=-1)
    return pooled


def pair_input_pixels(network: Replay) -> None:
    """Int8 kernels pad a pixel's 3 values to 8, so the network takes two pixels as one of 6."""
    first = network.steps[0]
    kernel = np.pad(network.constants[first.inputs[1]], ((0, 0), (0, 0), (0, 1), (0, 0)))
    network.constants[first.inputs[1]] = kernel.reshape(len(kernel), 3, 2, 6)
    first.strides = (2, 1)
