"""The networks that find, follow and measure a hand."""

from typing import NamedTuple

from harf.core.arrays import Image
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.models.bundle import Bundle
from harf.models.runtime import Runtime
from harf.recognition.hands.landmarks import LandmarkFinder
from harf.recognition.hands.palms import PalmFinder

_SURE = 0.8
_AROUND = 2.5  # crop widths


class HandNetworks(NamedTuple):
    palms: PalmFinder
    landmarks: LandmarkFinder
    """The classifier was trained on its hands."""
    tracker: LandmarkFinder
    """Quicker and rougher, or `landmarks` itself in a bundle that has no other."""

    def look_closely(self, pixels: Image, tracked: Hand, at: Region | None = None) -> Hand | None:
        """The tracker may take an arm or a shirt for a hand, so one of the others must see it too.

        Where only the palm network does, as under henna, the tracker's own hand is the best there is.
        `at` is a better crop than the tracker's.
        """
        if not self.has_tracker:
            return tracked
        return self._measured(pixels, tracked, at) or (tracked if self._has_palm(pixels, tracked) else None)

    def is_hand(self, pixels: Image, tracked: Hand) -> bool:
        """Whether a close look would find it. The quicker network is asked first."""
        return (
            not self.has_tracker or self._has_palm(pixels, tracked) or bool(self._measured(pixels, tracked))
        )

    def _measured(self, pixels: Image, tracked: Hand, at: Region | None = None) -> Hand | None:
        hand = self.landmarks.find(pixels, at or tracked.region)
        return hand if hand.presence >= _SURE and hand.region.is_same(tracked.region) else None

    def _has_palm(self, pixels: Image, tracked: Hand) -> bool:
        region = tracked.region
        palms = self.palms.find(pixels, Region(region.x, region.y, _AROUND * region.size))
        return any(palm.region.is_same(region) for palm in palms)

    @property
    def has_tracker(self) -> bool:
        return self.tracker is not self.landmarks


def load_hand_networks(bundle: Bundle, runtime: Runtime) -> HandNetworks:
    landmarks = tracker = LandmarkFinder(runtime.load(bundle, "landmarks"))
    if "tracker.tflite" in bundle.checksums:
        tracker = LandmarkFinder(runtime.load(bundle, "tracker"))
    return HandNetworks(PalmFinder(runtime.load(bundle, "palm")), landmarks, tracker)
