"""The networks that find, follow and measure a hand."""

from typing import NamedTuple

from harf.core.arrays import Image
from harf.core.hand import Hand
from harf.models.bundle import Bundle
from harf.models.runtime import Runtime
from harf.recognition.hands.landmarks import LandmarkFinder, mean_shift
from harf.recognition.hands.palms import PalmFinder

_SURE = 0.8
_SAME_HAND = 0.08  # crop widths between the two networks' joints, on average


class HandNetworks(NamedTuple):
    palms: PalmFinder
    landmarks: LandmarkFinder
    """The classifier was trained on its hands."""
    tracker: LandmarkFinder
    """Quicker and rougher, or `landmarks` itself in a bundle that has no other."""

    def look_closely(self, pixels: Image, tracked: Hand) -> Hand | None:
        """None where the landmark network cannot see what the tracker does, as under henna."""
        hand = self.landmarks.find(pixels, tracked.region)
        return hand if hand.presence >= _SURE and mean_shift(hand, tracked) < _SAME_HAND else None

    def at_best(self, pixels: Image, tracked: Hand) -> Hand:
        return (self.look_closely(pixels, tracked) if self.has_tracker else None) or tracked

    @property
    def has_tracker(self) -> bool:
        return self.tracker is not self.landmarks


def load_hand_networks(bundle: Bundle, runtime: Runtime) -> HandNetworks:
    palms, landmarks = (
        PalmFinder(runtime.load(bundle, "palm")),
        LandmarkFinder(runtime.load(bundle, "landmarks")),
    )
    has_tracker = "tracker.tflite" in bundle.checksums
    return HandNetworks(
        palms, landmarks, LandmarkFinder(runtime.load(bundle, "tracker")) if has_tracker else landmarks
    )
