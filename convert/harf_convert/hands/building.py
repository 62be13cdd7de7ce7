"""The hand networks to TFLite and FP16 ONNX, calibrated and checked on pictures of hands."""

from collections.abc import Callable, Iterable, Mapping
from copy import deepcopy
from functools import partial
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

Outputs = dict[str, Any]
Finish = Callable[[Outputs], Outputs]


def build_hand_networks(
    weights: HandWeights, pictures: Iterable[Image], *, as_float: bool = False
) -> HandFiles:
    """Half of what the networks see in `pictures` calibrates them, and the other half checks them."""
    replays = {"landmarks": deepcopy(weights.landmarks)}
    if weights.tracker:
        replays["tracker"] = deepcopy(weights.tracker)
    lives = {name: remove_dead_channels(replay) for name, replay in replays.items()}
    # No classifier reads a tracker's embedding.
    outputs: dict[str, Finish] = {
        "landmarks": partial(_padded, live=lives["landmarks"]),
        "tracker": _without_embedding,
    }
    graphs = {name: _graph(replay, outputs[name]) for name, replay in replays.items()}
    graphs["palm"] = lambda pictures: weights.palm(pictures)
    shapes = {name: (net.side, net.side, 3) for name, net in (replays | {"palm": weights.palm}).items()}
    originals = {name: to_tflite(graph, shapes[name]) for name, graph in graphs.items()}
    floats = {name: TFLiteNetwork(content) for name, content in originals.items()}
    inputs = _network_inputs(pictures, floats)
    files = {f"{name}.onnx": to_onnx(graph, shapes[name]) for name, graph in graphs.items()}
    files |= {f"{name}.tflite": content for name, content in originals.items()}
    if not as_float:
        files["palm.tflite"] = quantise_wide_convolutions(originals["palm"])
        for name, replay in replays.items():
            files[f"{name}.tflite"] = _int8_landmarks(deepcopy(replay), outputs[name], inputs[name][::2])
        busiest = "tracker" if weights.tracker else "landmarks"
        files[f"{busiest}.float.tflite"] = to_tflite(graphs[busiest], shapes[busiest], half=True)
    parity = {}
    for file, content in files.items():
        name = file.partition(".")[0]
        converted = OnnxNetwork(content) if file.endswith(".onnx") else TFLiteNetwork(content)
        parity[file] = check(file, converted, floats[name], inputs[name][1::2])
    return HandFiles(weights.network, files, parity)


def _graph(replay: Replay, outputs: Finish) -> Graph:
    return lambda pictures: outputs(replay(pictures))


def _padded(outputs: Outputs, live: Floats) -> Outputs:
    """Classifiers read the embedding by place, so zeros stand where the network has no channel."""
    places = np.full(EMBEDDING_SIZE, len(live))
    places[live] = np.arange(len(live))
    padded = tf.pad(outputs["embedding"], ((0, 0), (0, EMBEDDING_SIZE - len(live))))
    has_gaps = live[-1] >= len(live)
    return {**outputs, "embedding": tf.gather(padded, places, axis=1) if has_gaps else padded}


def _without_embedding(outputs: Outputs) -> Outputs:
    return {name: output for name, output in outputs.items() if name != "embedding"}


def _int8_landmarks(replay: Replay, outputs: Finish, crops: list[Image]) -> bytes:
    samples = np.array([*crops, *map(_as_from_afar, crops)])
    condition_for_int8(replay, samples[:: -(-len(samples) // _CONDITIONING_PICTURES)].astype(np.float32))
    pair_input_pixels(replay)

    def paired(pictures: Any) -> dict[str, Any]:
        return outputs(replay(tf.reshape(pictures, (1, replay.side, -1, 6))))

    return to_tflite(paired, samples.shape[1:], samples=samples, pixels=True, float_operators=_FLOAT_HEADS)


def _as_from_afar(crop: Image) -> Image:
    """The other hand, at the few pixels that a kiosk's camera has for it."""
    small = cv2.resize(cv2.flip(crop, 1), None, fx=0.4, fy=0.4, interpolation=cv2.INTER_AREA)
    return cv2.resize(small, crop.shape[:2])


def _network_inputs(pictures: Iterable[Image], networks: Mapping[str, Network]) -> dict[str, list[Image]]:
    inputs: dict[str, list[Image]] = {name: [] for name in networks}
    palms, hands = PalmFinder(networks["palm"]), LandmarkFinder(networks["landmarks"])
    for pixels in pictures:
        height, width = pixels.shape[:2]
        window = Region(width / 2, height / 2, max(height, width))
        inputs["palm"].append(palms.network_input(pixels, window))
        for found in palms.find(pixels, window):
            region = hands.find(pixels, found.region).region
            for name in networks.keys() - {"palm"}:
                inputs[name].append(lit_crop(pixels, region, networks[name].input_shape[0]))
    if (count := len(inputs["landmarks"])) < _FEWEST_HANDS:
        raise InputError(f"The pictures show {count} hands; give at least {_FEWEST_HANDS} to calibrate on.")
    return inputs
