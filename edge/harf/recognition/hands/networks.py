"""The two networks that find and measure a hand."""

from typing import NamedTuple

from harf.models.bundle import Bundle
from harf.models.runtime import Runtime
from harf.recognition.hands.landmarks import LandmarkFinder
from harf.recognition.hands.palms import PalmFinder


class HandNetworks(NamedTuple):
    palms: PalmFinder
    landmarks: LandmarkFinder


def load_hand_networks(bundle: Bundle, runtime: Runtime) -> HandNetworks:
    return HandNetworks(
        PalmFinder(runtime.load(bundle, "palm")), LandmarkFinder(runtime.load(bundle, "landmarks"))
    )
