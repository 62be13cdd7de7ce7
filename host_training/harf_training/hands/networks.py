"""The files of a hand network, as they pass from one bundle to another."""

from collections.abc import Mapping
from typing import NamedTuple

from harf.models.bundle import Bundle, HandNetwork

_FILES = ("palm.tflite", "palm.onnx", "landmarks.tflite", "landmarks.onnx")


class HandFiles(NamedTuple):
    network: HandNetwork
    files: Mapping[str, bytes]
    parity: Mapping[str, Mapping[str, float]]


def read_hand_files(bundle: Bundle) -> HandFiles:
    parity = {name: figures for name, figures in bundle.manifest.parity.items() if name in _FILES}
    return HandFiles(bundle.hand_network, {name: bundle.read(name) for name in _FILES}, parity)
