"""The hand in a single picture, where there is time to look harder and no earlier frame to start from."""

import math
from collections.abc import Iterator

from edge.arrays import Image
from edge.bundle import Bundle
from edge.runtimes import Runtime
from edge.tracking.hand import Hand
from edge.tracking.landmarks import LandmarkFinder
from edge.tracking.palms import PalmFinder
from edge.tracking.regions import Region

_PRESENT = 0.6
_PRESENT_WITHOUT_PALM = 0.9
_LARGEST_TIGHT_CROP = 320  # pixels; anything larger is a photo, where the palm network does not fail
_REFINEMENTS = 2


class StillFinder:
    def __init__(self, bundle: Bundle, runtime: Runtime) -> None:
        self._palms = PalmFinder(runtime.load(bundle, "palm"))
        self._landmarks = LandmarkFinder(runtime.load(bundle, "landmarks"))

    def find(self, pixels: Image) -> Hand | None:
        """The most prominent hand: raised before hanging, then the nearest."""
        height, width = pixels.shape[:2]
        is_tight = max(height, width) <= _LARGEST_TIGHT_CROP
        hanging = None
        for windows in _windows(width, height, zoom=not is_tight):
            palms = [palm for window in windows for palm in self._palms.find(pixels, window)]
            hands = [self._settle(pixels, palm.region) for palm in palms]
            hands = [hand for hand in hands if hand.presence >= _PRESENT]
            best = max(hands, key=lambda hand: (not hand.is_hanging, hand.region.size), default=None)
            if best and not best.is_hanging:
                return best
            hanging = hanging or best
        return hanging or self._from_centre(pixels)

    def _from_centre(self, pixels: Image) -> Hand | None:
        """A hand that fills the picture defeats the palm network, but needs no finding."""
        height, width = pixels.shape[:2]
        for angle in (0, -math.pi / 3, math.pi / 3):
            hand = self._settle(pixels, Region(width / 2, height / 2, (width + height) / 2, angle))
            if hand.presence >= _PRESENT_WITHOUT_PALM and hand.region.size > min(width, height) / 3:
                return hand
        return None

    def _settle(self, pixels: Image, region: Region) -> Hand:
        """Repeats what tracking does from frame to frame, so that photos and videos give the same hand."""
        hand = self._landmarks.find(pixels, region)
        for _ in range(_REFINEMENTS):
            hand = self._landmarks.find(pixels, hand.region)
        return hand


def _windows(width: int, height: int, *, zoom: bool) -> Iterator[list[Region]]:
    """The whole picture; then with a margin, for close hands; then overlapping parts, for small ones."""
    longer = max(width, height)
    yield [Region(width / 2, height / 2, longer)]
    yield [Region(width / 2, height / 2, 1.7 * longer)]
    if zoom:
        size = 0.4 * longer
        yield [Region(x, y, size) for x in _centres(width, size) for y in _centres(height, size)]


def _centres(length: int, size: float) -> list[float]:
    gaps = math.ceil((length - size) / (0.75 * size))
    return (
        [size / 2 + (length - size) * step / gaps for step in range(gaps + 1)] if gaps > 0 else [length / 2]
    )
