"""Replays as trainable layers, and what each kind is marked on."""

from collections.abc import Mapping
from typing import Any, ClassVar

import keras
import numpy as np
from keras import ops

from harf.alphabets.vocabulary import load_vocabulary
from harf.core.hand import BONES
from harf_training.distillation.replay import LINEAR, Replay

_TO_BONES = np.array([np.eye(21)[end] - np.eye(21)[start] for start, end in BONES], np.float32)


class Student(keras.layers.Layer):
    """Called on a batch, it gives its losses by name. `WEIGHTS` says what each counts for."""

    WEIGHTS: ClassVar[Mapping[str, float]]

    def __init__(self, start: Replay, precision: str) -> None:
        super().__init__()
        # Keras would wrap the replay's own containers, to look for weights in them.
        self._start, self._precision = (lambda: start), precision
        # Each row starts at unit size, since the optimiser's steps are of one size. An empty row stays empty.
        matrices = [start.matrix(step) for step in start.steps if step.name in LINEAR]
        units = [np.sqrt(np.mean(matrix[:, :-1] ** 2, axis=1, keepdims=True)) + 1e-6 for matrix in matrices]
        self._units = lambda: units
        self.matrices = [self.add_weight(shape=matrix.shape, initializer="zeros") for matrix in matrices]
        for variable, matrix, unit in zip(self.matrices, matrices, units, strict=True):
            variable.assign(matrix / unit)
        self.built = True

    def trained(self) -> Replay:
        return self._start().with_weights(self._weights())

    def _weights(self) -> dict[int, Any]:
        start, weights = self._start(), {}
        steps = (step for step in start.steps if step.name in LINEAR)
        for step, matrix, unit in zip(steps, self.matrices, self._units(), strict=True):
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
        "depth": 2,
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
            "points": _mean_length(errors[..., :2]),
            "bones": _mean_length(ops.einsum("bp,npc->nbc", _TO_BONES, errors[..., :2])),
            "depth": _mean_length(errors[..., 2:]),
            "world": _mean_length(world - batch["world"]),
            "rightness": rightness,
            "sign": -ops.sum(letters * ops.log_softmax(logits), axis=1),
        }
        total = ops.sum(batch["weight"]) + 1e-6
        losses = {name: ops.sum(loss * batch["weight"]) / total for name, loss in of_hands.items()}
        # A doubtful hand counts for little, so that the network is not taught to see hands in a blur.
        return {**losses, "presence": ops.mean(presence * (batch["weight"] + 1.5 * (1 - batch["presence"])))}


class PalmStudent(Student):
    WEIGHTS: ClassVar = {"scores": 0.2, "boxes": 3, "features": 2}

    def call(self, batch: dict[str, Any]) -> dict[str, Any]:
        got = palm_answers(self._start(), self._tensors(batch["pictures"]))
        chances = ops.sigmoid(batch["logits"])
        entropy, least = (
            ops.binary_crossentropy(chances, x["logits"], from_logits=True) for x in (got, batch)
        )
        hits = ops.relu(chances[..., 0] - 0.2)
        misplaced = ops.mean(ops.abs(got["boxes"] - batch["boxes"]), axis=2) / ops.maximum(
            batch["boxes"][..., 2], 6
        )
        unlike = (
            ops.mean((got[key] - batch[key]) ** 2) / ops.mean(batch[key] ** 2) for key in ("fine", "coarse")
        )
        return {
            "scores": ops.mean(ops.sum(entropy - least, axis=(1, 2))),
            "boxes": ops.sum(misplaced * hits) / (ops.sum(hits) + 1e-6),
            "features": sum(unlike),
        }


def palm_answers(network: Replay, tensors: dict[int, Any]) -> dict[str, Any]:
    """Its outputs, and the two feature maps that they are read from."""
    heads = (
        network.maker(network.maker(part).inputs[0])
        for part in network.maker(network.outputs["logits"]).inputs
    )
    places = network.outputs | {
        name: head.inputs[0] for name, head in zip(("fine", "coarse"), heads, strict=True)
    }
    return {name: ops.cast(tensors[index], "float32") for name, index in places.items()}


def _mean_length(vectors: Any) -> Any:
    return ops.mean(ops.sqrt(ops.sum(vectors**2, axis=2) + 1e-8), axis=1)
