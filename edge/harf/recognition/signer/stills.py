"""The hand in a single picture, where there is time to look harder and no earlier frame to start from."""

import math
from collections.abc import Iterator

from harf.core.arrays import Image
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.hands.landmarks import mean_of
from harf.recognition.hands.networks import HandNetworks

_PRESENT, _SURE = 0.6, 0.9
_LARGEST_TIGHT_CROP = 320  # pixels; anything larger is taken for a photo of a scene
_REFINEMENTS = 2


class StillFinder:
    def __init__(self, networks: HandNetworks) -> None:
        self._networks, self._palms, self._tracker = networks, networks.palms, networks.tracker

    def find(self, pixels: Image) -> Hand | None:
        """With a second look, in a mirror. A video has the frames of a hold to average instead."""
        if (hand := self.find_at_one_look(pixels)) is None:
            return None
        network = self._tracker if hand.is_rough else self._networks.landmarks
        mirrored = network.find(pixels, hand.region, in_mirror=True)
        return mean_of(hand, mirrored) if mirrored.presence >= _PRESENT else hand

    def find_at_one_look(self, pixels: Image) -> Hand | None:
        """The most prominent hand: raised before hanging, sure before doubtful, then the nearest."""
        hands: list[Hand] = []
        for found in self._attempts(pixels):
            seen = (self._networks.look_closely(pixels, hand) for hand in found if hand.presence >= _PRESENT)
            hands += filter(None, seen)
            if any(hand.presence >= _SURE and not hand.is_hanging for hand in hands):
                break
        return max(
            hands,
            key=lambda hand: (not hand.is_hanging, min(hand.presence, _SURE), hand.region.size),
            default=None,
        )

    def _attempts(self, pixels: Image) -> Iterator[list[Hand]]:
        height, width = pixels.shape[:2]
        is_tight = max(height, width) <= _LARGEST_TIGHT_CROP
        if is_tight:
            yield from self._from_centre(pixels)
        for windows in _windows(width, height, zoom=not is_tight):
            palms = [palm for window in windows for palm in self._palms.find(pixels, window)]
            yield [self._settle(pixels, palm.region) for palm in palms]
        if not is_tight:
            yield from self._from_centre(pixels)

    def _from_centre(self, pixels: Image) -> Iterator[list[Hand]]:
        """A hand that fills the picture misleads the palm network, but needs no finding."""
        height, width = pixels.shape[:2]
        for angle in (0, -math.pi / 3, math.pi / 3):
            hand = self._settle(pixels, Region(width / 2, height / 2, (width + height) / 2, angle))
            if hand.presence >= _SURE and hand.region.size > min(width, height) / 3:
                yield [hand]

    def _settle(self, pixels: Image, region: Region) -> Hand:
        """Repeats what tracking does from frame to frame, so that photos and videos give the same hand."""
        hand = self._tracker.find(pixels, region)
        for _ in range(_REFINEMENTS):
            hand = self._tracker.find(pixels, hand.region)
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
