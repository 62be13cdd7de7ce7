"""When a followed hand is worth the landmark network's time: as it comes to rest, and then seldom."""

import math
from dataclasses import replace

import cv2
import numpy as np

from harf.core.arrays import Floats
from harf.core.frame import Frame
from harf.core.hand import Hand
from harf.core.regions import Region
from harf.recognition.hands.networks import HandNetworks

_MOVED = 0.08  # crop widths, by the palm or by any joint against it
_RESTING_SECONDS = 0.05
_SHORTEST_PAUSE, _LONGEST_PAUSE = 0.13, 0.5
_MOST_MISSES = 2


class CloseLooks:
    """Follows one stream. A look stands for the hand as it slides, until its shape changes."""

    def __init__(self, networks: HandNetworks) -> None:
        self._networks = networks
        self._shape: Hand | None = None
        self.latest: Hand | None = None
        """What the last look found, as it was then. The same object for as long as it stands."""
        self._place = 0j
        self._shaped_at = self._rested_at = self._due_at = -math.inf
        self._misses = 0

    def measure(self, frame: Frame, tracked: Hand, *, is_held: bool = False) -> Hand | None:
        """The tracked hand, as well as it is known. None once it has turned out to be no hand.

        A hand that `is_held`, by the reader's measure, need not rest by this one.
        """
        if not self._networks.has_tracker:
            self.latest = tracked
            return tracked
        time, region = frame.time, tracked.region
        if self._shape is None or not _is_like(tracked, self._shape):
            self._shape, self._place, self.latest = tracked, region.centre, None
            self._shaped_at = self._rested_at = self._due_at = time
        elif abs(region.centre - self._place) > _MOVED * region.size:
            self._place, self._rested_at = region.centre, time
        if time >= self._due_at and (is_held or time - self._rested_at >= _RESTING_SECONDS):
            # Each look starts from the last one's crop, as if the landmark network were tracking.
            at = self.latest.region.moved(_travel(tracked, self._shape)) if self.latest else None
            self._shape = tracked
            self._look(frame, tracked, at)
        if self._misses == _MOST_MISSES:
            self.forget()
            return None
        if self.latest is None or self.latest.is_rough:
            return tracked
        return _moved(self.latest, _travel(tracked, self._shape))

    def forget(self) -> None:
        self._shape, self.latest, self._misses = None, None, 0

    def _look(self, frame: Frame, tracked: Hand, at: Region | None) -> None:
        time, seen = frame.time, self._networks.look_closely(frame.pixels, tracked, at)
        self.latest, self._misses = seen, 0 if seen else self._misses + 1
        pause = min(max(time - self._shaped_at, _SHORTEST_PAUSE), _LONGEST_PAUSE)
        self._due_at = time + (pause if seen else _RESTING_SECONDS)


def _travel(hand: Hand, earlier: Hand) -> complex:
    return hand.region.centre - earlier.region.centre


def _is_like(hand: Hand, earlier: Hand) -> bool:
    """One that is a whole crop away may be another pupil's."""
    travel, size = _travel(hand, earlier), earlier.region.size
    reshaping = cv2.norm(hand.points, _shifted(earlier.points, travel), cv2.NORM_INF)
    return abs(travel) < size and reshaping < _MOVED * size


def _moved(hand: Hand, by: complex) -> Hand:
    return replace(hand, points=_shifted(hand.points, by), region=hand.region.moved(by))


def _shifted(points: Floats, by: complex) -> Floats:
    return points + np.array((by.real, by.imag), np.float32)
