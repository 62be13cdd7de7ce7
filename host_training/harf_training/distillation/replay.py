"""A float network as a list of steps, which Keras replays on any back end to train or convert it."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any
from zipfile import BadZipFile

import numpy as np
from keras import ops

from harf.core.arrays import Floats
from harf.core.errors import InputError

INPUT = 0
"""The pictures' place among the tensors. They are BGR in 0..255."""


@dataclass
class Step:
    name: str
    """TFLite's, as is the layout of the kernels."""
    inputs: list[int]
    output: int
    strides: tuple[int, int] = (1, 1)
    relu6: bool = False

    def __call__(self, *inputs: Any, is_training: bool = False) -> Any:
        result = (_TO_TRAIN if is_training else OPERATORS)[self.name](self, *inputs)
        return ops.relu6(result) if self.relu6 else result


def _convolve(step: Step, x: Any, kernel: Any, bias: Any) -> Any:
    return ops.conv(x, ops.transpose(kernel, (1, 2, 3, 0)), tuple(step.strides), "same") + bias


def _mix(step: Step, x: Any, kernel: Any, bias: Any) -> Any:
    if kernel.shape[1] > 1:
        return _convolve(step, x, kernel, bias)
    mixed = (
        ops.reshape(x, (-1, x.shape[-1])) @ ops.transpose(ops.reshape(kernel, (kernel.shape[0], -1))) + bias
    )
    return ops.reshape(mixed, (-1, *x.shape[1:3], kernel.shape[0]))


def _convolve_depthwise(step: Step, x: Any, kernel: Any, bias: Any) -> Any:
    return ops.depthwise_conv(x, ops.transpose(kernel, (1, 2, 3, 0)), tuple(step.strides), "same") + bias


OPERATORS: dict[str, Callable[..., Any]] = {
    "ADD": lambda _, a, b: a + b,
    "CONCATENATION": lambda _, *parts: ops.concatenate(parts, axis=1),
    "CONV_2D": _convolve,
    "DEPTHWISE_CONV_2D": _convolve_depthwise,
    "FULLY_CONNECTED": lambda _, x, weights, bias: x @ ops.transpose(weights) + bias,
    "LOGISTIC": lambda _, x: ops.sigmoid(x),
    "MAX_POOL_2D": lambda _, x: ops.max_pool(x, 2, 2, "same"),
    "MEAN": lambda _, x, axes: ops.mean(x, axes.tolist()),
    "PAD": lambda _, x, widths: ops.pad(x, widths.tolist()),
    "PRELU": lambda _, x, slopes: ops.relu(x) + -slopes * ops.relu(-x),
    # These two drop the stored sizes, so that the palm network takes any multiple of 32 pixels.
    "RESHAPE": lambda _, x, shape: ops.reshape(x, (ops.shape(x)[0], -1, int(shape[-1]))),
    "RESIZE_BILINEAR": lambda _, x, __: ops.image.resize(x, (2 * x.shape[1], 2 * x.shape[2])),
}
# The same sums in forms whose gradients a CPU finds sooner, and which a converter would not recognise.
_TO_TRAIN: dict[str, Callable[..., Any]] = OPERATORS | {
    "CONV_2D": _mix,
    "PRELU": lambda _, x, slopes: x * slopes + ops.relu(x) * (1 - slopes),
}
LINEAR = ("CONV_2D", "DEPTHWISE_CONV_2D", "FULLY_CONNECTED")
"""Their inputs are a tensor, a kernel and a bias."""
_HEADS = ("MEAN", "FULLY_CONNECTED", "LOGISTIC")  # 16 bits would place a landmark to half a pixel


@dataclass
class Replay:
    steps: list[Step]
    constants: dict[int, Floats]
    outputs: dict[str, int]
    """Tensors, by the names that the device uses."""
    side: int

    def readers(self, tensor: int) -> list[Step]:
        return [step for step in self.steps if tensor in step.inputs]

    def maker(self, tensor: int) -> Step:
        return next(step for step in self.steps if step.output == tensor)

    def matrix(self, step: Step) -> Floats:
        """A linear step's weights: a row for each output channel, which ends in its bias."""
        kernel, bias = (self.constants[index] for index in step.inputs[1:])
        rows = kernel.reshape(-1, len(bias)).T if step.name == "DEPTHWISE_CONV_2D" else kernel
        return np.column_stack([rows.reshape(len(bias), -1), bias])

    def unpacked(self, step: Step, matrix: Any) -> dict[int, Any]:
        """The constants that such a matrix stands for."""
        _, kernel, bias = step.inputs
        rows = ops.transpose(matrix[:, :-1]) if step.name == "DEPTHWISE_CONV_2D" else matrix[:, :-1]
        return {kernel: ops.reshape(rows, self.constants[kernel].shape), bias: matrix[:, -1]}

    def with_weights(self, weights: Mapping[int, Any]) -> "Replay":
        arrays = {index: ops.convert_to_numpy(values) for index, values in weights.items()}
        return replace(self, constants=self.constants | arrays)

    def tensors(
        self, pictures: Any, weights: Mapping[int, Any] | None = None, dtype: str = "float32"
    ) -> dict[int, Any]:
        """Every tensor, by its index. `weights` stand in for constants, and `dtype` is the convolutions'."""
        tensors = {**self.constants, **(weights or {}), INPUT: pictures}
        for step in self.steps:
            kind = "float32" if step.name in _HEADS else dtype
            inputs = (x if _is_shape(x := tensors[index]) else ops.cast(x, kind) for index in step.inputs)
            tensors[step.output] = step(*inputs, is_training=bool(weights))
        return tensors

    def __call__(self, pictures: Any) -> dict[str, Any]:
        tensors = self.tensors(pictures)
        return {name: tensors[index] for name, index in self.outputs.items()}

    @property
    def weights(self) -> dict[int, Floats]:
        return {index: values for index, values in sorted(self.constants.items()) if not _is_shape(values)}

    @property
    def digest(self) -> str:
        """Of the weights as they are saved."""
        halves = (values.astype("<f2").tobytes() for values in self.weights.values())
        return hashlib.sha256(b"".join(halves)).hexdigest()

    def save(self, path: Path) -> None:
        """Weights take 16 bits, as Google's do."""
        graph = {"steps": [asdict(step) for step in self.steps], "outputs": self.outputs, "side": self.side}
        halves = {index: values.astype(np.float16) for index, values in self.weights.items()}
        arrays = {str(index): values for index, values in (self.constants | halves).items()}
        partial = path.with_suffix(".partial.npz")
        np.savez_compressed(partial, allow_pickle=False, graph=json.dumps(graph), **arrays)
        partial.replace(path)


def load_replay(path: Path) -> Replay:
    try:
        with np.load(path) as file:
            arrays = dict(file)
        graph = json.loads(arrays.pop("graph").item())
    except (OSError, EOFError, ValueError, KeyError, BadZipFile) as error:
        raise InputError(f"{path} holds no network ({error}); give a student's .npz file.") from error
    constants = {int(key): x if _is_shape(x) else x.astype(np.float32) for key, x in arrays.items()}
    return Replay([Step(**step) for step in graph["steps"]], constants, graph["outputs"], graph["side"])


def _is_shape(values: Any) -> bool:
    return isinstance(values, np.ndarray) and values.dtype.kind == "i"
