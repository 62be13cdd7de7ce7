"""The two hand networks to TFLite and FP16 ONNX, calibrated and checked on pictures of hands."""

from collections.abc import Iterable
from copy import deepcopy
from typing import Any

import cv2
import numpy as np
import tensorflow as tf

from harf.core.arrays import Floats, Image
from harf.core.errors import InputError
from harf.core.regions import Region
from harf.models.runtime import Network
from harf.models.tflite import TFLiteNetwork
from harf.recognition.hands.crops import lit_crop
from harf.recognition.hands.landmarks import LandmarkFinder
from harf.recognition.hands.palms import PalmFinder
from harf.recognition.signs.landmarks import EMBEDDING_SIZE
from harf_convert.export import Graph, OnnxNetwork, to_onnx, to_tflite
from harf_convert.hands.checks import check
from harf_convert.hands.conditioning import condition_for_int8
from harf_convert.hands.dynamic_range import quantise_wide_convolutions
from harf_training.distillation.replay import Replay
from harf_training.distillation.slimming import pair_input_pixels, remove_dead_channels
from harf_training.distillation.weights import HandWeights
from harf_training.hands.networks import HandFiles

_FLOAT_HEADS = ("FULLY_CONNECTED", "LOGISTIC")  # int8 outputs would move landmarks in steps of over a pixel
_FEWEST_HANDS = 20
_CONDITIONING_PICTURES = 64  # every tensor of these is held in memory at once


def build_hand_networks(
    weights: HandWeights, pictures: Iterable[Image], *, as_float: bool = False
) -> HandFiles:
    """Half of what the networks see in `pictures` calibrates them, and the other half checks them."""
    landmarks = deepcopy(weights.landmarks)
    live = remove_dead_channels(landmarks)
    graphs: dict[str, Graph] = {"palm": lambda x: weights.palm(x), "landmarks": _graph(landmarks, live)}
    shapes = {
        "palm": (weights.palm.side, weights.palm.side, 3),
        "landmarks": (landmarks.side, landmarks.side, 3),
    }
    originals = {name: to_tflite(graph, shapes[name]) for name, graph in graphs.items()}
    floats = {name: TFLiteNetwork(content) for name, content in originals.items()}
    inputs = _network_inputs(pictures, floats["palm"], floats["landmarks"])
    files = {f"{name}.onnx": to_onnx(graph, shapes[name]) for name, graph in graphs.items()}
    files |= {f"{name}.tflite": content for name, content in originals.items()}
    if not as_float:
        files["palm.tflite"] = quantise_wide_convolutions(originals["palm"])
        files["landmarks.float.tflite"] = to_tflite(graphs["landmarks"], shapes["landmarks"], half=True)
        files["landmarks.tflite"] = _int8_landmarks(deepcopy(landmarks), live, inputs["landmarks"][::2])
    parity = {}
    for file, content in files.items():
        name = file.partition(".")[0]
        converted = OnnxNetwork(content) if file.endswith(".onnx") else TFLiteNetwork(content)
        parity[file] = check(file, converted, floats[name], inputs[name][1::2])
    return HandFiles(weights.network, files, parity)


def _graph(landmarks: Replay, live: Floats) -> Graph:
    """Classifiers read the embedding by place, so zeros stand where the network has no channel."""
    places = np.full(EMBEDDING_SIZE, len(live))
    places[live] = np.arange(len(live))

    def graph(pictures: Any) -> dict[str, Any]:
        outputs = landmarks(pictures)
        padded = tf.pad(outputs["embedding"], ((0, 0), (0, EMBEDDING_SIZE - len(live))))
        has_gaps = live[-1] >= len(live)
        return {**outputs, "embedding": tf.gather(padded, places, axis=1) if has_gaps else padded}

    return graph


def _int8_landmarks(replay: Replay, live: Floats, crops: list[Image]) -> bytes:
    samples = np.array([*crops, *map(_as_from_afar, crops)])
    condition_for_int8(replay, samples[:: -(-len(samples) // _CONDITIONING_PICTURES)].astype(np.float32))
    pair_input_pixels(replay)

    def paired(pictures: Any) -> dict[str, Any]:
        return _graph(replay, live)(tf.reshape(pictures, (1, replay.side, -1, 6)))

    return to_tflite(paired, samples.shape[1:], samples=samples, pixels=True, float_operators=_FLOAT_HEADS)


def _as_from_afar(crop: Image) -> Image:
    """The other hand, at the few pixels that a kiosk's camera has for it."""
    small = cv2.resize(cv2.flip(crop, 1), None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    return cv2.resize(small, crop.shape[:2])


def _network_inputs(pictures: Iterable[Image], palm: Network, landmarks: Network) -> dict[str, list[Image]]:
    windows, crops = [], []
    palms, hands = PalmFinder(palm), LandmarkFinder(landmarks)
    for pixels in pictures:
        height, width = pixels.shape[:2]
        window = Region(width / 2, height / 2, max(height, width))
        windows.append(palms.network_input(pixels, window))
        for found in palms.find(pixels, window):
            region, side = hands.find(pixels, found.region).region, landmarks.input_shape[0]
            crops.append(lit_crop(pixels, region, side))
    if len(crops) < _FEWEST_HANDS:
        raise InputError(
            f"The pictures show {len(crops)} hands; give at least {_FEWEST_HANDS} to calibrate on."
        )
    return {"palm": windows, "landmarks": crops}
