"""Google's palm and landmark networks, converted once and then shared by every bundle."""

from collections.abc import Mapping
from typing import NamedTuple

from harf.models.bundle import open_bundle
from harf_convert.hands.originals import CREDIT, ORIGINALS


class HandNetworks(NamedTuple):
    files: Mapping[str, bytes]
    parity: Mapping[str, Mapping[str, float]]
    credits: tuple[str, ...]


def shipped_hand_networks() -> HandNetworks:
    """The default bundle's checked networks: the ones that found the hands in any training pictures."""
    bundle = open_bundle()
    names = [f"{network}.{kind}" for network in ORIGINALS for kind in ("tflite", "onnx")]
    parity = {name: bundle.manifest.parity[name] for name in names}
    return HandNetworks({name: bundle.read(name) for name in names}, parity, (CREDIT,))
