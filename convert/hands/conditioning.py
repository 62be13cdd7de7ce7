"""Adjustments that make a float network survive int8, measured on real pictures."""

import numpy as np

from convert.hands.replay import OPERATORS, Replay, ends_in_relu6
from edge.arrays import Floats

_CONVOLUTIONS = ("CONV_2D", "DEPTHWISE_CONV_2D")
_SCALE_PRESERVING = ("ADD", "PRELU", "MAX_POOL_2D", "PAD", "RESIZE_BILINEAR")
_HEADROOM = 1.15
_MAX_GAIN = 32


def condition_for_int8(network: Replay, pictures: Floats) -> None:
    _spread_faint_channels(network, pictures)
    _round_kernels(network, pictures)


def _spread_faint_channels(network: Replay, pictures: Floats) -> None:
    """A tensor has one int8 scale, so a faint channel gets few levels: amplify it, and undo that next."""
    gains, constants = _channel_gains(network, pictures), network.constants
    for name, operator in network.steps:
        if name in (*_CONVOLUTIONS, "HEAD"):
            source, kernel, bias = operator.inputs
            gain = gains.get(operator.outputs[0], np.ones_like(constants[bias]))
            along_outputs = gain if name == "DEPTHWISE_CONV_2D" else gain[:, None, None, None]
            constants[kernel] = constants[kernel] * along_outputs / gains.get(source, 1)
            constants[bias] = constants[bias] * gain


def _channel_gains(network: Replay, pictures: Floats) -> dict[int, Floats]:
    tensors = network.tensors(pictures)
    capped = {operator.outputs[0] for _, operator in network.steps if ends_in_relu6(operator)}
    pooled = {operator.inputs[0] for name, operator in network.steps if name == "MEAN"}
    gains = {}
    for group in _tied_tensors(network):
        peaks = {index: np.abs(tensors[index]).max(axis=(0, 1, 2)) + 1e-6 for index in group}
        if group & pooled:
            continue
        if group & capped:
            # ReLU6 would cut off anything amplified past 6, and no longer cut what was weakened.
            (peak,) = peaks.values()
            gain = np.clip(6 / (peak * _HEADROOM), 1, _MAX_GAIN)
        else:
            loudness = np.zeros(max(map(len, peaks.values())), np.float32)
            for peak in peaks.values():
                loudness[: len(peak)] = np.maximum(loudness[: len(peak)], peak / np.median(peak))
            gain = np.minimum(1 / loudness, _MAX_GAIN)
        gains |= {index: gain[: len(peak)] for index, peak in peaks.items()}
    return gains


def _tied_tensors(network: Replay) -> list[set[int]]:
    """Tensors that must share their gains, because no kernel stands between them."""
    groups: list[set[int]] = []
    for name, operator in network.steps:
        if name in _CONVOLUTIONS:
            groups.append({operator.outputs[0]})
        elif name in _SCALE_PRESERVING:
            joined = [group for group in groups if group & set(operator.inputs)]
            groups = [group for group in groups if group not in joined]
            groups.append({operator.outputs[0]}.union(*joined))
    return groups


def _round_kernels(network: Replay, pictures: Floats) -> None:
    """Rounds as the converter will, and takes the mean error that this causes out of each bias."""
    tensors, constants = network.tensors(pictures), network.constants
    for name, operator in network.steps:
        if name in _CONVOLUTIONS:
            source, kernel, bias = operator.inputs
            within_channel = (1, 2, 3) if name == "CONV_2D" else (0, 1, 2)
            step = np.abs(constants[kernel]).max(axis=within_channel, keepdims=True) / 127 + 1e-20
            rounded = np.rint(constants[kernel] / step) * step
            error = OPERATORS[name](operator.builtinOptions, tensors[source], rounded - constants[kernel], 0)
            constants[kernel] = rounded
            constants[bias] = constants[bias] - np.mean(error, axis=(0, 1, 2))
