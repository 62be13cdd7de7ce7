"""Replays as trainable layers, and what each kind is marked on."""

from collections.abc import Mapping
from typing import Any, ClassVar

import keras
import numpy as np
from keras import ops

from harf.alphabets.vocabulary import load_vocabulary
from harf.core.hand import BONES
from harf.recognition.hands.palms import anchor_centres
from harf_training.distillation.replay import LINEAR, Replay, Step
from harf_training.distillation.windows import SIDE as WINDOW

_TO_BONES = np.array([np.eye(21)[end] - np.eye(21)[start] for start, end in BONES], np.float32)
# One fingertip, most often the thumb's, tells a letter from its neighbour.
_WORTH = np.array([0.8, 0.6, 0.8, 1.5, 3, *[0.7, 0.8, 1, 1.8] * 4], np.float32)[:, None]
_IS_PLACE = np.array([[1], [0], [1], [1]], np.float32)  # of a palm's four pairs, the second is its size
_NEAR = 9  # pixels: a little over the finest anchors' spacing


class Student(keras.layers.Layer):
    """Called on a batch, it gives its losses by name. `WEIGHTS` says what each counts for."""

    WEIGHTS: ClassVar[Mapping[str, float]]

    def __init__(self, start: Replay, precision: str) -> None:
        super().__init__()
        # Keras would wrap the replay's own containers, to look for weights in them.
        self._start, self._precision = (lambda: start), precision
        # Each row starts at unit size, since the optimiser's steps are of one size. An empty row stays empty.
        matrices = [start.matrix(step) for step in _trained_steps(start)]
        units = [np.sqrt(np.mean(matrix[:, :-1] ** 2, axis=1, keepdims=True)) + 1e-6 for matrix in matrices]
        self._units = lambda: units
        self.matrices = [self.add_weight(shape=matrix.shape, initializer="zeros") for matrix in matrices]
        for variable, matrix, unit in zip(self.matrices, matrices, units, strict=True):
            variable.assign(matrix / unit)
        self.built = True

    def trained(self) -> Replay:
        return self._start().with_weights(self._weights())

    def _weights(self) -> dict[int, Any]:
        start = self._start()
        weights: dict[int, Any] = {}
        for step, matrix, unit in zip(_trained_steps(start), self.matrices, self._units(), strict=True):
            weights |= start.unpacked(step, matrix * unit)
        return weights

    def _tensors(self, pictures: Any) -> dict[int, Any]:
        start = self._start()
        pictures = ops.cast(pictures, "float32")
        if pictures.shape[1] != start.side:
            pictures = ops.image.resize(pictures, (start.side, start.side))
        return start.tensors(pictures, self._weights(), self._precision)


class LandmarkStudent(Student):
    WEIGHTS: ClassVar = {
        "points": 10,
        "bones": 10,
        "depth": 1,
        "world": 15,
        "presence": 0.5,
        "rightness": 0.15,
        "sign": 0.05,
    }

    def __init__(self, start: Replay, precision: str) -> None:
        super().__init__(start, precision)
        # This head is thrown away. It makes the embedding tell letters apart, which the classifier uses.
        features = start.constants[start.maker(start.outputs["world"]).inputs[1]].shape[1] + 2
        signs = len(load_vocabulary("arabic").signs)
        self.signs = self.add_weight(shape=(signs, features), initializer="zeros")

    def call(self, batch: dict[str, Any]) -> dict[str, Any]:
        start, tensors = self._start(), self._tensors(batch["pictures"])
        points, world = (
            ops.reshape(tensors[start.outputs[name]], (-1, 21, 3)) for name in ("points", "world")
        )
        errors = points / start.side - batch["points"]
        presence, rightness = (
            keras.ops.binary_crossentropy(
                batch[name], tensors[start.maker(start.outputs[name]).inputs[0]][:, 0], from_logits=True
            )
            for name in ("presence", "rightness")
        )
        features = ops.concatenate([tensors[start.outputs["embedding"]], 4 * batch["tilt"]], axis=1)
        logits = features @ ops.transpose(self.signs)
        letters = ops.one_hot(ops.cast(batch["sign"], "int32"), logits.shape[1])
        letters = 0.9 * letters + 0.1 * ops.mean(letters, axis=1, keepdims=True)
        of_hands = {
            "points": _mean_length(errors[..., :2] * _WORTH),
            "bones": _mean_length(ops.einsum("bp,npc->nbc", _TO_BONES, errors[..., :2])),
            "depth": _mean_length(errors[..., 2:]),
            "world": _mean_length(world - batch["world"]),
            "rightness": rightness,
        }
        # A letter's label is the publisher's, and holds also where the teacher's landmarks are doubtful.
        sign = {"sign": -ops.sum(letters * ops.log_softmax(logits), axis=1)}
        losses = _weighted(of_hands, batch["weight"]) | _weighted(sign, batch["presence"])
        # A doubtful hand counts for little, so that the network is not taught to see hands in a blur.
        return {**losses, "presence": ops.mean(presence * (batch["weight"] + 1.5 * (1 - batch["presence"])))}


class PalmStudent(Student):
    """Any anchor near a palm may find it, so the anchors go on sharing the work as Google's did."""

    WEIGHTS: ClassVar = {"missed": 1, "false": 2, "boxes": 5}

    def call(self, batch: dict[str, Any]) -> dict[str, Any]:
        start, tensors = self._start(), self._tensors(batch["pictures"])
        logits, boxes = (ops.cast(tensors[start.outputs[name]], "float32") for name in ("logits", "boxes"))
        anchors = anchor_centres(start.side).astype(np.float32)
        # Axes from here on: picture, palm, anchor.
        logits, palms = logits[:, None, :, 0], batch["palms"][:, :, None] * (start.side / WINDOW)
        sizes = ops.abs(palms[..., 1, 0])
        distances = ops.max(ops.abs(palms[..., 0, :] - anchors), axis=3)
        is_near, is_close = (distances < ops.maximum(reach * palms[..., 1, 0], _NEAR) for reach in (0.5, 0.7))
        near_logits = ops.where(is_near, logits, -30.0)
        is_clear = ~ops.any(is_close, axis=1, keepdims=True)
        places = ops.reshape(boxes, (-1, 1, len(anchors), 9, 2))
        got = ops.take(places, [0, 1, 2, 4], axis=3) + anchors[:, None] * _IS_PLACE
        misplaced = ops.mean(ops.abs(got - palms), axis=(3, 4)) / sizes
        # Any anchor that may fire must place the palm well, or the device takes it for a second hand.
        firing = ops.where(is_close, ops.sigmoid(logits + 1), 0.0)
        shares = ops.stop_gradient(ops.softmax(near_logits, axis=2) + firing)
        of_palms = {
            "missed": ops.softplus(-ops.max(near_logits, axis=2)),
            "boxes": ops.sum(misplaced * shares, axis=2) / ops.sum(shares, axis=2),
        }
        # The landmark network is asked about a place, however many anchors point to it: count the worst.
        worst = ops.top_k(ops.where(is_clear, logits, -30.0)[:, 0], 3)[0]
        return {**_weighted(of_palms, batch["weight"]), "false": ops.mean(ops.softplus(worst))}


def _trained_steps(network: Replay) -> list[Step]:
    """Not 5x5 depthwise ones: on a CPU, their gradients would take a third of all the time."""
    return [
        step
        for step in network.steps
        if step.name in LINEAR
        and (step.name != "DEPTHWISE_CONV_2D" or network.constants[step.inputs[1]].shape[1] <= 3)
    ]


def _weighted(losses: dict[str, Any], weights: Any) -> dict[str, Any]:
    return {name: ops.sum(loss * weights) / (ops.sum(weights) + 1e-6) for name, loss in losses.items()}


def _mean_length(vectors: Any) -> Any:
    return ops.mean(ops.sqrt(ops.sum(vectors**2, axis=2) + 1e-8), axis=1)
