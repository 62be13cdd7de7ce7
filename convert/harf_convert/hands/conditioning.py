"""Adjustments that make a float network survive int8, measured on pictures of hands."""

import numpy as np

from harf.core.arrays import Floats
from harf_training.distillation.replay import OPERATORS, Replay

_HEADROOM = 1.15
_MAX_GAIN = 32


def condition_for_int8(network: Replay, pictures: Floats) -> None:
    _spread_faint_channels(network, pictures)
    _round_kernels(network, pictures)


def _spread_faint_channels(network: Replay, pictures: Floats) -> None:
    """A tensor has one int8 scale, so a faint channel gets few levels: amplify it, and undo that next."""
    tensors, constants = network.tensors(pictures), network.constants
    for step in network.steps:
        if step.name == "CONV_2D" and step.relu6:
            peaks = np.max(tensors[step.output], axis=(0, 1, 2))
            gains = np.clip(6 / (peaks * _HEADROOM + 1e-6), 1, _MAX_GAIN)
            _, kernel, bias = step.inputs
            (depthwise,) = network.readers(step.output)
            following = depthwise.inputs[1]
            constants[kernel] = constants[kernel] * gains[:, None, None, None]
            constants[bias] = constants[bias] * gains
            constants[following] = constants[following] / gains


def _round_kernels(network: Replay, pictures: Floats) -> None:
    """Rounds as the converter will, and takes the mean error that this causes out of each bias."""
    tensors, constants = network.tensors(pictures), network.constants
    for step in network.steps:
        if step.name in ("CONV_2D", "DEPTHWISE_CONV_2D"):
            source, kernel, bias = step.inputs
            within_channel = (1, 2, 3) if step.name == "CONV_2D" else (0, 1, 2)
            level = np.abs(constants[kernel]).max(axis=within_channel, keepdims=True) / 127 + 1e-20
            rounded = np.rint(constants[kernel] / level) * level
            error = OPERATORS[step.name](step, tensors[source], rounded - constants[kernel], 0)
            constants[kernel] = rounded
            constants[bias] = constants[bias] - np.mean(error, axis=(0, 1, 2))
