"""Google's two networks to int8 TFLite and FP16 ONNX, calibrated and checked on real pictures."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np

from convert.export import Graph, OnnxNetwork, to_onnx, to_tflite
from convert.hands import HandNetworks
from convert.hands.checks import check
from convert.hands.conditioning import condition_for_int8
from convert.hands.originals import CREDIT, ORIGINALS, Original, fetch
from convert.hands.replay import Replay
from edge.arrays import Image
from edge.errors import InputError
from edge.runtimes import Network
from edge.runtimes.tflite import TFLiteNetwork
from edge.tracking.landmarks import LandmarkFinder
from edge.tracking.palms import PalmFinder
from edge.tracking.regions import Region, lit_crop

# XNNPACK has no fast int8 PReLU, and int8 outputs would move landmarks in steps of over a pixel.
_FLOAT_OPERATORS = ("PRELU", "FULLY_CONNECTED", "LOGISTIC", "RESHAPE", "CONCATENATION")
_FEWEST_HANDS = 20
_CONDITIONING_PICTURES = 64  # every tensor of these is held in memory at once


def build_hand_networks(pictures: Iterable[Image], cache: Path) -> HandNetworks:
    """Half of what the networks see in `pictures` calibrates them, and the other half checks them."""
    replays = {name: Replay(fetch(original, cache)) for name, original in ORIGINALS.items()}
    graphs = {name: _graph(replays[name], original) for name, original in ORIGINALS.items()}
    shapes = {name: (original.side, original.side, 3) for name, original in ORIGINALS.items()}
    floats = {name: TFLiteNetwork(to_tflite(graphs[name], shapes[name])) for name in ORIGINALS}
    files, parity = {}, {}
    for name, inputs in _network_inputs(pictures, floats["palm"], floats["landmarks"]).items():
        calibration, unseen = inputs[::2], inputs[1::2]
        onnx = files[f"{name}.onnx"] = to_onnx(graphs[name], shapes[name])
        some = calibration[:: -(-len(calibration) // _CONDITIONING_PICTURES)]
        condition_for_int8(replays[name], np.array(some, np.float32))
        tflite = files[f"{name}.tflite"] = to_tflite(
            graphs[name], shapes[name], samples=calibration, pixels=True, float_operators=_FLOAT_OPERATORS
        )
        converted: dict[str, Network] = {
            f"{name}.onnx": OnnxNetwork(onnx),
            f"{name}.tflite": TFLiteNetwork(tflite),
        }
        parity |= {file: check(file, network, floats[name], unseen) for file, network in converted.items()}
    return HandNetworks(files, parity, (CREDIT,))


def _graph(replay: Replay, original: Original) -> Graph:
    def graph(pictures: Any) -> dict[str, Any]:
        tensors = replay.tensors(pictures)
        return {name: tensors[index] for name, index in original.outputs.items()}

    return graph


def _network_inputs(pictures: Iterable[Image], palm: Network, landmarks: Network) -> dict[str, list[Image]]:
    windows, crops = [], []
    palms, hands = PalmFinder(palm), LandmarkFinder(landmarks)
    for pixels in pictures:
        height, width = pixels.shape[:2]
        window = Region(width / 2, height / 2, max(height, width))
        windows.append(palms.network_input(pixels, window))
        for found in palms.find(pixels, window):
            crops.append(lit_crop(pixels, hands.find(pixels, found.region).region, landmarks.input_shape[0]))
    if len(crops) < _FEWEST_HANDS:
        raise InputError(
            f"The pictures show {len(crops)} hands; give at least {_FEWEST_HANDS} to calibrate on."
        )
    return {"palm": windows, "landmarks": crops}
