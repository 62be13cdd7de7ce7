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
_SURE_TRACKER, _PRESENT_WIPED = 0.99, 0.5  # nine in ten of the tune signers' hands under henna reach each
_AROUND = 2.5  # crop widths


class HandNetworks(NamedTuple):
    palms: PalmFinder
    landmarks: LandmarkFinder
    """The classifier was trained on its hands."""
    tracker: LandmarkFinder
    """Quicker and rougher, or `landmarks` itself in a bundle that has no other."""

    def look_closely(self, pixels: Image, tracked: Hand, at: Region | None = None) -> Hand | None:
        """The landmark network's hand, from `at` if that is a better crop than the tracker's.

        Henna blinds that network. The tracker's hand is then the best there is, but since it may take an arm
        or a shirt for one, the landmark network must at least see a hand once the henna is wiped off.
        """
        if not self.has_tracker:
            return tracked
        if hand := self._measured(pixels, tracked, at):
            return hand
        if tracked.presence < _SURE_TRACKER:
            return None
        return (
            tracked if self.landmarks.presence_when_wiped(pixels, tracked.region) >= _PRESENT_WIPED else None
        )

    def is_hand(self, pixels: Image, tracked: Hand) -> bool:
        """Whether another network sees it at all. The quicker one is asked first."""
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
