"""A head start for a student: each layer in turn is solved to give what its original gives."""

from dataclasses import replace

import cv2
import numpy as np
from keras import ops

from harf.core.arrays import Floats, Image
from harf_training.distillation.replay import INPUT, LINEAR, Replay, Step

_RIDGE, _LEAST_RIDGE = 2e-3, 2e-4  # of an input's own variance, and of its layer's mean
_PART = 16  # pictures at a time


def matched(student: Replay, original: Replay, pictures: Image) -> Replay:
    """The student has the original's steps, and sees fewer pixels through smaller kernels."""
    ours, theirs = ({INPUT: _resized(pictures.astype(np.float32), net.side)} for net in (student, original))
    for step in original.steps:
        sums = _run(original, replace(step, relu6=False), theirs)
        theirs[step.output] = sums.clip(0, 6) if step.relu6 else sums
        if step.name in LINEAR:
            inputs = ours[step.inputs[0]]
            wanted = _resized(sums, -(-inputs.shape[1] // step.strides[0])) + _arrears(
                student, step, ours, theirs
            )
            student = student.with_weights(student.unpacked(step, _solved(student, step, inputs, wanted)))
        ours[step.output] = _run(student, step, ours)
        for index in [i for i in ours if all(reader.output <= step.output for reader in student.readers(i))]:
            del ours[index], theirs[index]
    return student


def _arrears(
    network: Replay, step: Step, ours: dict[int, Floats], theirs: dict[int, Floats]
) -> Floats | float:
    """What is missing from the tensor that this step's output is added to. The step makes up for it."""
    for addition in (reader for reader in network.readers(step.output) if reader.name == "ADD"):
        (other,) = {*addition.inputs} - {step.output}
        if other in ours:
            return _resized(theirs[other], ours[other].shape[1]) - ours[other]
    return 0.0


def _run(network: Replay, step: Step, tensors: dict[int, Floats]) -> Floats:
    return ops.convert_to_numpy(step(*((network.constants | tensors)[index] for index in step.inputs)))


def _resized(maps: Floats, side: int) -> Floats:
    if maps.ndim < 4 or (old := maps.shape[1]) == side:
        return maps
    way = cv2.INTER_AREA if side < old else cv2.INTER_LINEAR
    shares = cv2.resize(np.eye(old, dtype=np.float32), (old, side), interpolation=way)
    return shares @ (shares @ maps.reshape(len(maps), old, -1)).reshape(len(maps), side, old, -1)


def _solved(network: Replay, step: Step, inputs: Floats, wanted: Floats) -> Floats:
    """The step's matrix, by ridge regression. A depthwise step is a small problem for each channel."""
    size = network.constants[step.inputs[1]].shape[1]
    gram: Floats = np.zeros((1, 1, 1))
    cross: Floats = np.zeros((1, 1, 1))
    for first in range(0, len(inputs), _PART):
        x, y = inputs[first : first + _PART], wanted[first : first + _PART].reshape(-1, wanted.shape[-1])
        x = _patches(x, size, step.strides[0]) if x.ndim == 4 else x
        if step.name == "DEPTHWISE_CONV_2D":
            x, y = x.reshape(len(y), -1, y.shape[1]).transpose(2, 0, 1), y.T[..., None]
        else:
            x, y = x.reshape(1, len(y), -1), y[None]
        x = np.concatenate([x, np.ones_like(x[..., :1])], axis=2)
        gram, cross = gram + x.swapaxes(1, 2) @ x, cross + x.swapaxes(1, 2) @ y
    variance = (np.einsum("cii->ci", gram) - gram[:, -1] ** 2 / gram[0, -1, -1]).clip(0)
    ridge = _RIDGE * variance + _LEAST_RIDGE * variance.mean()
    ridge[:, -1] = 0
    solved = np.linalg.solve(gram + np.eye(gram.shape[1]) * ridge[:, None], cross)
    return solved.swapaxes(1, 2).reshape(wanted.shape[-1], -1).astype(np.float32)


def _patches(maps: Floats, size: int, stride: int) -> Floats:
    """What a kernel covers at each place, with "same" padding."""
    margin = size - 1 - (maps.shape[1] - 1) % stride
    edges = (margin // 2, margin - margin // 2)
    padded = np.pad(maps, ((0, 0), edges, edges, (0, 0)))
    windows = np.lib.stride_tricks.sliding_window_view(padded, (size, size), axis=(1, 2))
    return windows[:, ::stride, ::stride].transpose(0, 1, 2, 4, 5, 3)
